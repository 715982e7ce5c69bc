// What came before a mention: the issue or pull request, and the comments of its thread.

import type { Heard, Inbound } from '../../src/contracts/adapter.ts';
import { MOST_REPLIES } from '../look-up.ts';
import { type Api, PAGE_SIZE } from './api.ts';
import { anonymous, attachmentsIn } from './attachments.ts';
import { unmarked } from './marker.ts';
import { idOf, nameIn, type Place, placeIn } from './names.ts';
import { comment, type Issue, issue, reviewComment } from './shapes.ts';
import { fromComment, fromIssue, fromReviewComment, isByMember, type Writing } from './writing.ts';

const HUNK_LINES = 12;

export async function threadBefore(
  api: Api,
  { address, sentAt = Infinity }: Inbound,
  site: string,
): Promise<Heard[]> {
  const place = placeIn(address.chat);
  const thread = nameIn(address.thread);
  const opening = await api.get(`/repos/${place.repo}/issues/${place.number}`, issue);

  const { code = [], replies } =
    thread?.kind === 'review-comment'
      ? await reviewThread(api, place, thread.id)
      : { replies: await latestComments(api, place, opening) };

  const isEarlier = ({ name, at }: Writing) => at <= sentAt && idOf(name) !== address.message;
  const earlier = [
    ...[fromIssue(place.repo, opening)].filter(isEarlier),
    ...replies.filter(isEarlier).slice(-MOST_REPLIES),
  ];

  const kind = opening.pull_request ? 'pull request' : 'issue';
  const facts = [
    `This is ${kind} ${place.number} of ${place.repo}: ${opening.title}\n${opening.html_url}`,
    ...code,
  ];

  return [
    ...facts.map((text): Heard => ({ from: 'thread', sender: 'GitHub', text, attachments: [] })),
    ...earlier.map((writing) => toHeard(writing, site)),
  ];
}

function toHeard(writing: Writing, site: string): Heard {
  const { user, body } = writing.source;
  const uploads = attachmentsIn(body, site);
  const attachments = isByMember(writing) ? uploads : uploads.map(anonymous);

  return { from: 'thread', sender: user.login, text: unmarked(body), attachments };
}

/** They are listed oldest first, so a long thread is entered near its end. */
async function latestComments(api: Api, { repo, number }: Place, { comments }: Issue): Promise<Writing[]> {
  if (comments === 0) return [];

  const page = Math.floor(Math.max(comments - MOST_REPLIES - 1, 0) / PAGE_SIZE) + 1;
  const found = await api.all(`/repos/${repo}/issues/${number}/comments`, comment, { page });
  return found.map((each) => fromComment(repo, each));
}

async function reviewThread(api: Api, { repo, number }: Place, root: number) {
  const all = await api.all(`/repos/${repo}/pulls/${number}/comments`, reviewComment);
  const thread = all.filter(({ id, in_reply_to_id }) => (in_reply_to_id ?? id) === root);

  // A hunk ends at the line that was commented on.
  const code = thread.slice(0, 1).map(({ path, line, diff_hunk }) => {
    const lines = diff_hunk.split('\n').slice(-HUNK_LINES);
    return [`The thread is about ${path}${line ? `, line ${line}` : ''}:`, ...lines].join('\n');
  });
  return { code, replies: thread.map((each) => fromReviewComment(repo, each)) };
}
