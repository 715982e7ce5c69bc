// No API tells whether events and callbacks are subscribed. A real message and a real click do.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Inbound } from '../../contracts/adapter.ts';
import { messageOf } from '../../contracts/text.ts';
import type { Words } from '../../outbox/wording.ts';
import { fail, ok, type Result } from './check.ts';
import { BUTTON_COMMAND, type Line } from './line.ts';

const LOOK_EVERY_MS = 200;
const CONNECT_SECONDS = 20;

/** Undefined once it is connected. */
export async function failureToConnect({ adapter, borrowed }: Line, w: Words): Promise<Result | undefined> {
  const connected = borrowed || (await waitFor(CONNECT_SECONDS, async () => adapter.status().connected));
  return connected ? undefined : fail(w.doctor.live.unconnected(adapter.status().problem ?? ''));
}

/** `sender` is whoever sent the code, and so has seen this terminal. */
export async function checkLive(
  { platform, code, adapter, borrowed, heard }: Line,
  seconds: number,
  tell: (text: string) => void,
  w: Words,
): Promise<Result & { sender?: string }> {
  const say = w.doctor.live;
  const next = (via: Inbound['via']) =>
    waitFor(seconds, async () => (await heard()).find((event) => event.via === via));

  tell(say.ask(platform, `ping ${code}`));
  const request = await next('message');
  if (!request)
    return fail([say.noMessage[platform], say.rival, ...(borrowed ? [say.stranger] : [])].join('\n'));

  const sender = `${platform}:${request.address.user}`;
  const message = { text: say.card, buttons: [{ label: say.button, command: BUTTON_COMMAND }] };
  try {
    await adapter.send(request.address, { kind: 'message', message }, { key: randomUUID() });
  } catch (error) {
    return { ...fail(say.unsent(messageOf(error))), sender };
  }

  tell(say.askClick);
  return { ...((await next('click')) ? ok(say.ok) : fail(say.noClick[platform])), sender };
}

async function waitFor<T>(seconds: number, look: () => Promise<T>): Promise<T | undefined> {
  // Each look comes after a pause, in which an event that was just heard gets its acknowledgement.
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; ) {
    await sleep(LOOK_EVERY_MS);
    const found = await look();
    if (found) return found;
  }
  return undefined;
}
