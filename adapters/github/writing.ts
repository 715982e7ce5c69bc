// The four kinds of text that people write on GitHub, in one shape, and as an event.

import type { Inbound } from '../../src/contracts/adapter.ts';
import { type Body, readBody } from './body.ts';
import { chatOf, idOf, type Name, type Place } from './names.ts';
import type { Authored, Comment, Issue, Review, ReviewComment } from './shapes.ts';

export interface Writing extends Place {
  name: Name;
  thread: Name;
  source: Authored & { title?: string };
  /** When others could first see it. */
  at: number;
}

/** Anyone whose commit was once merged is a CONTRIBUTOR, which is no reason to trust them. */
const MEMBERS = ['OWNER', 'MEMBER', 'COLLABORATOR'];

function inConversation(repo: string, number: number, name: Name, source: Authored, at: number): Writing {
  return { repo, number, name, thread: { kind: 'issue', id: number }, source, at };
}

export function fromIssue(repo: string, issue: Issue): Writing {
  return inConversation(repo, issue.number, { kind: 'issue', id: issue.number }, issue, issue.created_at);
}

export function fromComment(repo: string, comment: Comment): Writing {
  return inConversation(
    repo,
    comment.issue_url,
    { kind: 'comment', id: comment.id },
    comment,
    comment.created_at,
  );
}

export function fromReview({ repo, number }: Place, review: Review): Writing {
  return inConversation(repo, number, { kind: 'review', id: review.id }, review, review.submitted_at ?? 0);
}

/** One that was drafted in a review stays hidden until that is submitted, which may be days later. */
export function fromReviewComment(repo: string, comment: ReviewComment, submittedAt = 0): Writing {
  return {
    repo,
    number: comment.pull_request_url,
    name: { kind: 'review-comment', id: comment.id },
    thread: { kind: 'review-comment', id: comment.in_reply_to_id ?? comment.id },
    source: comment,
    at: Math.max(comment.created_at, submittedAt),
  };
}

export function isByMember({ source }: Writing): boolean {
  return MEMBERS.includes(source.author_association);
}

export function isByPerson({ source: { user } }: Writing, bot: string): boolean {
  return user.type === 'User' && user.login !== bot;
}

/** An issue's title is part of the request where it calls the bot, or where the body does nothing else. */
export function wordsOf({ source: { title, body } }: Writing, bot: string, site: string): Body {
  const words = readBody(body, bot, site);
  if (!title) return words;

  const heading = readBody(title, bot, site);
  if (!heading.addressed && !(words.addressed && !words.text)) return words;
  return { ...words, addressed: true, text: `${heading.text}\n\n${words.text}`.trim() };
}

/** Undefined where it says nothing, as with a review that only holds comments. */
export function toInbound(writing: Writing, bot: string, site: string): Inbound | undefined {
  const { name, thread, source, at } = writing;
  const { quotes, ...body } = wordsOf(writing, bot, site);
  if (!body.addressed && !body.text && body.attachments.length === 0) return undefined;

  const chat = chatOf(writing);
  const user = source.user.login;

  return {
    id: `${chat}:${idOf(name)}`,
    via: 'message',
    // A private repository may be opened up at any time, with all its comments.
    address: {
      platform: 'github',
      chat,
      direct: false,
      public: true,
      user,
      message: idOf(name),
      thread: idOf(thread),
    },
    ...body,
    sentAt: at,
    sender: user,
    context: quotes.map((text) => ({ from: 'quote', sender: 'someone', text, attachments: [] })),
  };
}
