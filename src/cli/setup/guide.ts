// The guided flow. Each step is saved as it ends, so it can be left and run again at any time.

import { intro, outro } from '@clack/prompts';
import type { Home } from '../../config/home.ts';
import { loadConfig } from '../../config/load.ts';
import type { Words } from '../../outbox/wording.ts';
import { isServed } from '../doctor/gateway.ts';
import { setUpFeishu } from './feishu.ts';
import type { Flags } from './flags.ts';
import { setUpModel } from './model.ts';
import { Prompts } from './prompts.ts';
import { install, serviceFor } from './service.ts';
import { setUpSlack } from './slack.ts';
import type { Guide } from './step.ts';

const PLATFORM_STEPS = { feishu: setUpFeishu, slack: setUpSlack };

export async function guide(flags: Flags, home: Home, w: Words): Promise<void> {
  const { models } = loadConfig(home, process.env);
  const steps = { home, flags, w, ask: new Prompts(w.setup) };

  intro(w.setup.intro(home.root));
  await setUpModel(steps, models);
  await setUpPlatforms(steps);
  outro((await finish(steps)).replaceAll('\n', '\n   '));
}

async function setUpPlatforms(steps: Guide): Promise<void> {
  const say = steps.w.setup.platform;

  for (;;) {
    const { feishu, slack } = loadConfig(steps.home, process.env);
    const choice = await steps.ask.choose(say.which, [
      ['feishu', say.feishu, feishu && say.configured],
      ['slack', 'Slack', slack && say.configured],
      ['none', feishu || slack ? say.finished : steps.w.setup.skip],
    ]);
    if (choice === 'none') return;
    await PLATFORM_STEPS[choice](steps);
  }
}

/** Offers the service, and gives what is left to do. */
async function finish({ home, ask, w }: Guide): Promise<string> {
  if (isServed(home)) return w.setup.restart;

  const service = serviceFor(process.platform, home);
  if (!(await ask.confirm(w.setup.service.offer(service.name), false))) return w.setup.start;

  const result = install(service, home, w);
  ask.show(result);
  return result.status === 'ok' ? w.setup.done : w.setup.start;
}
