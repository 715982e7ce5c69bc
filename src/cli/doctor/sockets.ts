// Each event goes to only one of an app's sockets, so one that is not the gateway's loses messages without a trace.

import type { Config } from '../../contracts/config.ts';
import { messageOf } from '../../contracts/text.ts';
import { type Check, fail, ok, type Patient, type Result, warn } from './check.ts';
import { holdsSocket } from './gateway.ts';
import { CHAT_PLATFORMS, type ChatPlatform } from './platforms.ts';

/** Undefined where events do not come by socket. */
const COUNT: Record<ChatPlatform, (config: Config) => Promise<number | undefined>> = {
  feishu: async ({ feishu }) =>
    feishu?.mode === 'websocket'
      ? (await import('../../../adapters/feishu/examine.ts')).countSockets(feishu)
      : undefined,
  slack: async ({ slack }) =>
    slack?.mode === 'socket'
      ? (await import('../../../adapters/slack/examine.ts')).countSockets(slack)
      : undefined,
};

export const checkSockets: Check = async (patient) => {
  const results = CHAT_PLATFORMS.map((platform) =>
    socketsOf(platform, patient).catch((error) => [
      warn(patient.w.doctor.sockets.uncounted(platform, messageOf(error))),
    ]),
  );
  return (await Promise.all(results)).flat();
};

async function socketsOf(platform: ChatPlatform, { home, config, w }: Patient): Promise<Result[]> {
  const say = w.doctor.sockets;
  const open = await COUNT[platform](config);
  if (open === undefined) return [];

  const others = open - Number(await holdsSocket(home, platform));
  if (others <= 0) return [ok(say.alone(platform))];

  // Gateways that share a store hold a socket each, and any of them may take an event.
  if (config.database) return [ok(say.shared(platform, open))];
  return [fail(`${say.rivals(platform, others)}\n${say.evict[platform]}`)];
}
