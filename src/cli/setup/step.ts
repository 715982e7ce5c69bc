// The shape of every guided step: ask, test with doctor's check, and save or go round again.

import type { Home } from '../../config/home.ts';
import { redactor } from '../../config/secrets.ts';
import { InputError } from '../../config/yaml.ts';
import type { Config } from '../../contracts/config.ts';
import { Refusal, type Words } from '../../outbox/wording.ts';
import { fail, passed, type Result } from '../doctor/check.ts';
import { Draft } from './draft.ts';
import type { Flags } from './flags.ts';
import type { Prompts } from './prompts.ts';

export interface Guide {
  home: Home;
  flags: Flags;
  ask: Prompts;
  w: Words;
}

/** Asks, and writes the answers into the draft. False if the person would skip the step. */
type Enter = (draft: Draft) => Promise<boolean>;
type Test = (subject: { config: Config; w: Words }) => Promise<Result[]>;

/** Whether it was saved, and works. */
export async function runStep(guide: Guide, enter: Enter, test: Test): Promise<boolean> {
  const { home, ask, w } = guide;

  for (;;) {
    const draft = new Draft(home, process.env);
    try {
      const outcome = (await enter(draft)) ? await settle(guide, draft.config, test) : 'skip';
      if (outcome === 'works' || outcome === 'keep') draft.save();
      if (outcome !== 'reenter') return outcome === 'works';
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof InputError)) throw error;
      ask.show(fail(error instanceof Refusal ? error.phrase(w) : error.message));
      return false;
    }
  }
}

async function settle({ ask, w }: Guide, config: Config, test: Test) {
  const redact = redactor(config);

  for (;;) {
    const results = await ask.whileTesting(() => test({ config, w }));
    ask.show(...results.map((result) => ({ ...result, message: redact(result.message) })));
    if (passed(results)) return 'works';

    const next = await ask.choose(w.setup.whatNow, [
      ['reenter', w.setup.reenter],
      ['retest', w.setup.retest],
      ['keep', w.setup.keepAnyway],
      ['skip', w.setup.skip],
    ]);
    if (next !== 'retest') return next;
  }
}
