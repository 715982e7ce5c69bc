import {
  type Address,
  type Attempt,
  DeliveryError,
  type Outgoing,
  type Post,
} from '../../src/contracts/adapter.ts';
import { Cache } from '../cache.ts';
import { flatten } from '../markdown/flatten.ts';
import { is } from './errors.ts';
import type { Spot } from './history.ts';
import { findSent, metadataOf } from './reconcile.ts';
import { type Rendering, renderings, withBlocks } from './render.ts';
import { TIMEOUT_MS, type WebClient } from './sdk.ts';
import type { Uploads } from './upload.ts';

const EMOJI = { thinking: 'eyes', thanks: '+1' };

export class Sender {
  private readonly directChats = new Cache<string>();

  constructor(
    private readonly client: WebClient,
    private readonly uploads: Uploads,
    private readonly slashCommand: string,
  ) {}

  async send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    try {
      return await this.sendTo(to.chat === to.user ? await this.directTo(to) : to, post, attempt);
    } catch (error) {
      if (is(error, 'cannotThread'))
        return this.sendTo({ ...to, thread: undefined, message: undefined }, post, attempt);
      if (!is(error, 'notMember') || !to.hints?.responseUrl) throw error;
      return this.sendAround(to, to.hints.responseUrl, post, attempt);
    }
  }

  /** The bot's own DM with a person. */
  async chatWith(user: string): Promise<string> {
    const known = this.directChats.get(user);
    if (known) return known;

    const { id = '' } = (await this.client.conversations.open({ users: user })).channel ?? {};
    this.directChats.set(user, id);
    return id;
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
  private async sendAround(to: Address, url: string, post: Post, attempt: Attempt): Promise<undefined> {
    if (post.kind === 'message') {
      const formats = renderings(post.message, to, `${this.slashCommand} `);
      if (await respond(url, formats, post.message.private || to.direct)) return;
    }
    await this.sendTo(await this.directTo(to), post, attempt);
  }

  private async directTo({ platform, user }: Address): Promise<Address> {
    return { platform, chat: await this.chatWith(user), direct: true, user };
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
    const post = (rendering: Rendering) => this.client.chat.postMessage({ ...options, ...rendering });

    try {
      return (await firstTaken(renderings(message, to), post)).ts;
    } catch (error) {
      if (!is(error, 'badFormat')) throw error;
      return this.uploads.send(spot, 'message.txt', Buffer.from(flatten(message)), attempt);
    }
  }

  private async whisper(to: Address, message: Outgoing): Promise<undefined> {
    const where = { channel: to.chat, user: to.user, thread_ts: to.thread };

    await firstTaken(renderings(message, to), (rendering) =>
      this.client.chat.postEphemeral({ ...where, ...rendering }),
    );
  }
}

/** Sends each format in turn until one is taken. Rejects with the last refusal. */
async function firstTaken<Sent>(
  formats: Rendering[],
  send: (format: Rendering) => Promise<Sent>,
): Promise<Sent> {
  let refusal: unknown;

  for (const format of formats) {
    try {
      return await send(format);
    } catch (error) {
      if (!is(error, 'badFormat')) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** Answers through a slash command's response URL. False if that is used up, or takes none of the formats. */
async function respond(url: string, formats: Rendering[], isPrivate: boolean): Promise<boolean> {
  for (const format of formats) {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ response_type: isPrivate ? 'ephemeral' : 'in_channel', ...format }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();

    // Slack's hooks are known to answer a Markdown block with 500, so that is no reason to wait.
    if (response.ok) return true;
    if (response.status === 429) throw new DeliveryError('later', 'Slack answered 429.');
  }
  return false;
}
