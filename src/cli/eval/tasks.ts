// Wires `skillmoe eval tasks`.

import type { Core } from '../../app/core.ts';
import { withScratch } from '../../app/scratch.ts';
import type { Setting } from '../../config/setting.ts';
import { readTaskCases, type TaskCase } from '../../eval/cases.ts';
import { confined } from '../../eval/confine.ts';
import { naiveAgent } from '../../eval/naive-agent.ts';
import type { Report } from '../../eval/report.ts';
import { serveOnly } from '../../eval/seed.ts';
import { type TaskAttempt, taskFigures, taskSummary } from '../../eval/task-figures.ts';
import { runTasks, type Venue } from '../../eval/tasks.ts';
import type { Pack } from '../../roster/pack.ts';
import { Client } from '../client.ts';
import { progress } from '../output.ts';

interface Options {
  model: boolean;
  repeat: number;
  naive?: boolean;
}

export async function evaluateTasks(setting: Setting, file: string, options: Options): Promise<Report> {
  const { cases, model, agent } = await withScratch(setting, options, async ({ roster, store, models }) => ({
    cases: readTaskCases(
      file,
      roster.cards.map(({ id }) => id),
    ),
    model: models.available(),
    agent: options.naive ? await naiveAgent(store.db, roster.active) : undefined,
  }));

  const summary = taskSummary(await runPasses(setting, cases, options));
  const report: Report = { evaluation: 'tasks', model, repeats: options.repeat, ...summary };
  if (!agent) return report;

  const figures = model ? taskFigures(await runPasses(setting, cases, options, agent.pack)) : {};
  return { ...report, naive: { ...figures, promptTokens: agent.promptTokens } };
}

/** Each pass has a home of its own, so that none finds the notes of the one before. */
async function runPasses(setting: Setting, cases: TaskCase[], options: Options, only?: Pack) {
  const attempts: TaskAttempt[] = [];
  const tell = progress((done) => `${only ? 'naive' : 'tasks'}: ${done} of ${cases.length * options.repeat}`);
  let done = 0;

  for (let pass = 0; pass < options.repeat; pass++) {
    await withScratch(setting, options, async (core, scratch) => {
      const client = new Client(await prepare(core, scratch, setting.home.root, only), true);
      const venue: Venue = { db: core.store.db, request: (path, body) => client.request(path, body, false) };

      try {
        attempts.push(...(await runTasks(cases, venue, () => tell(++done), only?.card.id)));
      } finally {
        await client.close();
      }
    });
  }
  return attempts;
}

async function prepare(
  { store, roster }: Core,
  scratch: Setting,
  home: string,
  only?: Pack,
): Promise<Setting> {
  const config = confined(scratch.config, only ? [only.card] : roster.cards, home);

  // Added grants would override the configuration, which now has what is left of them.
  await store.db.updateTable('packs').set({ added: null }).execute();
  if (only) await serveOnly(store, [only]);

  return { ...scratch, config };
}
