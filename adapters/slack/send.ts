import {
  type Address,
  type Attempt,
  DeliveryError,
  type Outgoing,
  type Post,
} from '../../src/contracts/adapter.ts';
import { flatten } from '../markdown/flatten.ts';
import { is } from './errors.ts';
import type { Spot } from './history.ts';
import { findSent, metadataOf } from './reconcile.ts';
import { type Rendering, renderings, withBlocks } from './render.ts';
import { TIMEOUT_MS, type WebClient } from './sdk.ts';
import type { Uploads } from './upload.ts';

const EMOJI = { thinking: 'eyes', thanks: '+1' };

export class Sender {
  constructor(
    private readonly client: WebClient,
    private readonly uploads: Uploads,
  ) {}

  async send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    try {
      return await this.sendTo(to.chat === to.user ? await this.directTo(to) : to, post, attempt);
    } catch (error) {
      if (!is(error, 'notMember') || !to.hints?.responseUrl) throw error;
      return this.sendAround(to, post, attempt);
    }
  }

  async retract(from: Address, ts: string): Promise<void> {
    const { chat } = from.chat === from.user ? await this.directTo(from) : from;
    await this.client.chat.delete({ channel: chat, ts });
  }

  private async sendTo(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    // In a group every answer is in a thread. In a DM it stays wherever the person wrote.
    const spot = { channel: to.chat, thread_ts: to.direct ? to.thread : (to.thread ?? to.message) };

    switch (post.kind) {
      case 'message':
        return post.message.private && !to.direct
          ? this.whisper(to, post.message)
          : this.say(to, spot, post.message, attempt);

      case 'file':
        return this.uploads.send(spot, post.name, post.bytes, attempt);

      case 'edit':
        await this.client.chat.update({ channel: to.chat, ts: post.id, ...withBlocks(post.message, to) });
        return undefined;

      case 'reaction':
        if (!to.message) return undefined;
        await this.client.reactions
          .add({ channel: to.chat, timestamp: to.message, name: EMOJI[post.reaction] })
          .catch((error) => {
            if (!is(error, 'alreadyDone')) throw error;
          });
        return undefined;
    }
  }

  /** A slash command works where the bot is no member. Its response URL lasts five uses; after that, a DM. */
  private async sendAround(to: Address, post: Post, attempt: Attempt): Promise<undefined> {
    if (post.kind === 'message' && (await respond(to, post.message, to.direct ? 'ephemeral' : 'in_channel')))
      return;

    await this.sendTo(await this.directTo(to), post, attempt);
  }

  private async directTo({ platform, user }: Address): Promise<Address> {
    const { channel } = await this.client.conversations.open({ users: user });
    return { platform, chat: channel?.id ?? '', direct: true, user };
  }

  private async say(
    to: Address,
    spot: Spot,
    message: Outgoing,
    attempt: Attempt,
  ): Promise<string | undefined> {
    const { key, unsureSince } = attempt;
    const earlier =
      unsureSince &&
      (await findSent(this.client, spot, unsureSince, ({ metadata }) => metadata?.event_payload.id === key));
    if (earlier) return earlier.ts;

    const options = { ...spot, metadata: metadataOf(attempt.key), unfurl_links: false, unfurl_media: false };
    for (const rendering of renderings(message, to)) {
      try {
        return (await this.client.chat.postMessage({ ...options, ...rendering })).ts;
      } catch (error) {
        if (!is(error, 'badFormat')) throw error;
      }
    }
    return this.uploads.send(spot, 'message.txt', Buffer.from(flatten(message)), attempt);
  }

  private async whisper(to: Address, message: Outgoing): Promise<undefined> {
    if (await respond(to, message, 'ephemeral')) return;
    await this.client.chat.postEphemeral({
      channel: to.chat,
      user: to.user,
      thread_ts: to.thread,
      ...best(message, to),
    });
  }
}

function best(message: Outgoing, to: Address): Rendering {
  return renderings(message, to)[0] ?? withBlocks(message, to);
}

/** Answers through a slash command's response URL. False if there is none, or it is used up. */
async function respond(
  to: Address,
  message: Outgoing,
  response_type: 'ephemeral' | 'in_channel',
): Promise<boolean> {
  if (!to.hints?.responseUrl) return false;

  const response = await fetch(to.hints.responseUrl, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ response_type, ...best(message, to) }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  await response.body?.cancel();

  if (response.status === 429 || response.status >= 500)
    throw new DeliveryError('later', `Slack answered ${response.status}.`);
  return response.ok;
}
