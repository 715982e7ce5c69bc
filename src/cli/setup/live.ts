// A platform's last step: a real message and a click. Whoever sends the message becomes an admin.

import { pino } from 'pino';
import { loadConfig } from '../../config/load.ts';
import { ok, warn } from '../doctor/check.ts';
import { isServed } from '../doctor/gateway.ts';
import { ownLine } from '../doctor/line.ts';
import { checkLive, failureToConnect } from '../doctor/live.ts';
import type { ChatPlatform } from '../doctor/platforms.ts';
import { Draft } from './draft.ts';
import { putAdmin } from './edits.ts';
import type { Guide } from './step.ts';

const WAIT_SECONDS = 120;

/** `instructions` are for what must be done while the connection is up. */
export async function tryLive(
  { home, ask, w }: Guide,
  platform: ChatPlatform,
  instructions?: string,
): Promise<void> {
  const say = w.setup.platform;
  if (isServed(home)) return ask.show(warn(say.served));

  const config = loadConfig(home, process.env);
  const line = await ownLine(platform, {
    home,
    config,
    log: pino({ level: 'silent' }),
    language: w.language,
  });

  try {
    const unconnected = await ask.whileTesting(() => failureToConnect(line, w));
    if (unconnected) return ask.show(unconnected);
    if (instructions && !line.adapter.webhook) ask.instruct(instructions);

    while (await ask.confirm(say.tryLive, true)) {
      const { sender, ...result } = await checkLive(line, WAIT_SECONDS, ask.tell, w);
      ask.show(result);

      if (sender) {
        const draft = new Draft(home, process.env);
        putAdmin(draft, sender);
        draft.save();
        ask.show(ok(say.admin(sender)));
      }
      if (result.status === 'ok') return;
    }
  } finally {
    await line.close();
  }
}
