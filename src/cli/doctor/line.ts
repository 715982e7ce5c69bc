// A way to hear a live test's events, and to answer them.

import { randomInt } from 'node:crypto';
import { Hono } from 'hono';
import { loadChatPlatform } from '../../app/adapters.ts';
import type { Setting } from '../../config/setting.ts';
import type { Adapter, Inbound } from '../../contracts/adapter.ts';
import { listen } from '../../server/server.ts';
import { fromJson } from '../../store/json.ts';
import { tryLock } from '../../store/lock.ts';
import type { Db } from '../../store/schema.ts';
import type { ChatPlatform } from './platforms.ts';

export interface Line {
  platform: ChatPlatform;
  code: string;
  adapter: Adapter;
  /** It hears through a running gateway, and has no connection of its own. */
  borrowed: boolean;
  heard(): Promise<Inbound[]>;
  close(): Promise<void>;
}

/** A running gateway acts on the test's button too, so it does something harmless. */
export const BUTTON_COMMAND = '/help help';

const isOfTest = ({ via, text }: Inbound, code: string) =>
  via === 'click' ? text === BUTTON_COMMAND : text.includes(code);
const newCode = () => String(randomInt(100_000, 1_000_000));

/** A second connection would take a share of a running gateway's events, so this reads its inbox. */
export async function borrowedLine(platform: ChatPlatform, { config, log }: Setting, db: Db): Promise<Line> {
  const code = newCode();
  const since = Date.now();

  async function heard(): Promise<Inbound[]> {
    const rows = await db
      .selectFrom('inbox')
      .select('event')
      .where('platform', '=', platform)
      .where('created_at', '>=', since)
      .execute();
    return rows.map(({ event }) => fromJson(event)).filter((event) => isOfTest(event, code));
  }

  const adapter = await loadChatPlatform(platform, config, log);
  return { platform, code, adapter, borrowed: true, heard, close: async () => {} };
}

/** For when no gateway runs. It holds the home's lock, so that none connects beside it. */
export async function ownLine(platform: ChatPlatform, { home, config, log }: Setting): Promise<Line> {
  const code = newCode();
  const events: Inbound[] = [];
  const adapter = await loadChatPlatform(platform, config, log);

  const { webhook } = adapter;
  const server =
    webhook &&
    (await listen(
      new Hono().post(`/${platform}/events`, (c) => webhook(c.req.raw)),
      config.server,
    ));
  const unlock = tryLock(home.lock);

  // Anything else goes unacknowledged, so that the platform offers it again to the gateway.
  adapter.start(async (event) => {
    if (event.via === 'amendment' || !isOfTest(event, code)) throw new Error('it is not part of the test');
    events.push(event);
  });

  async function close(): Promise<void> {
    adapter.stop();
    await server?.close();
    unlock?.();
  }
  return { platform, code, adapter, borrowed: false, heard: async () => events, close };
}
