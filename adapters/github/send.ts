import { z } from 'zod';
import type { Address, Attempt, Outgoing, Post } from '../../src/contracts/adapter.ts';
import { type Api, timestamp } from './api.ts';
import { statusOf } from './errors.ts';
import { findMarked, marked } from './marker.ts';
import { idOf, nameIn, type Place, pathOf, placeIn } from './names.ts';
import { renderFile, renderMessage } from './render.ts';
import { comment, created, reviewComment } from './shapes.ts';

const EMOJI = { thinking: 'eyes', thanks: '+1', withheld: 'confused' };
const CLOCK_SKEW_MS = 60_000;

export async function send(
  api: Api,
  to: Address,
  post: Post,
  attempt: Attempt,
  approvers: string[] = [],
): Promise<string | undefined> {
  const place = placeIn(to.chat);
  const render = async (message: Outgoing) => renderMessage(message, to, await api.self(), approvers);

  switch (post.kind) {
    case 'message':
      // There is nowhere private to say it, and a reaction at least shows that the person was heard.
      if (post.message.private) return react(api, place, to, 'withheld');
      return say(api, place, to, await render(post.message), attempt);

    case 'file':
      return say(api, place, to, renderFile(post.name, post.bytes), attempt);

    case 'edit': {
      const path = pathTo(place, post.id);
      const body = marked(await render(post.message), attempt.key);

      if (path) await api.write('PATCH', path, { body }, created);
      return undefined;
    }

    case 'reaction':
      return react(api, place, to, post.reaction);
  }
}

async function react(api: Api, place: Place, to: Address, reaction: keyof typeof EMOJI): Promise<undefined> {
  const path = pathTo(place, to.message);
  if (path) await api.write('POST', `${path}/reactions`, { content: EMOJI[reaction] }, z.unknown());
}

function pathTo({ repo }: Place, id: string | undefined): string | undefined {
  const name = nameIn(id);
  return name && pathOf(repo, name);
}

async function say(api: Api, place: Place, to: Address, text: string, attempt: Attempt): Promise<string> {
  const { repo, number } = place;
  const thread = nameIn(to.thread);
  const root = thread?.kind === 'review-comment' ? thread.id : undefined;

  const earlier = await findSent(api, place, root !== undefined, attempt);
  if (earlier) return earlier;

  const post = async (path: string) =>
    (await api.write('POST', `/repos/${repo}/${path}`, { body: marked(text, attempt.key) }, created)).id;

  try {
    if (root)
      return idOf({ kind: 'review-comment', id: await post(`pulls/${number}/comments/${root}/replies`) });
  } catch (error) {
    // The thread's first comment has been deleted, so the answer goes to the conversation.
    if (statusOf(error) !== 404 && statusOf(error) !== 422) throw error;
  }
  return idOf({ kind: 'comment', id: await post(`issues/${number}/comments`) });
}

async function findSent(
  api: Api,
  { repo, number }: Place,
  inReview: boolean,
  { key, unsureSince }: Attempt,
): Promise<string | undefined> {
  if (!unsureSince) return undefined;

  const bot = await api.self();
  const query = { since: timestamp(unsureSince + (api.now() - Date.now()) - CLOCK_SKEW_MS) };

  const reply =
    inReview &&
    (await findMarked(api.each(`/repos/${repo}/pulls/${number}/comments`, reviewComment, query), key, bot));
  if (reply) return idOf({ kind: 'review-comment', id: reply.id });

  const found = await findMarked(
    api.each(`/repos/${repo}/issues/${number}/comments`, comment, query),
    key,
    bot,
  );
  return found && idOf({ kind: 'comment', id: found.id });
}
