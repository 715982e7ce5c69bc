// What a person can tell a task that exists: more words, to try again, to check, or to go on from a budget.

import type { Report } from '../contracts/report.ts';
import type { Origin, StoredFile } from '../contracts/task.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import { toJson } from '../store/json.ts';
import type { Tx } from '../store/schema.ts';
import { followUpDraft } from './brief.ts';
import { writeOffUnknown } from './cut-off.ts';
import { receipt } from './messages.ts';
import { currentRun, type Run, stepInFront } from './runs.ts';
import { isOpen, isPaused, mayBeChecked } from './states.ts';
import { requestSoFar, steer } from './steering.ts';
import type { Tasks } from './tasks.ts';

/** More words for a task: they answer its question, steer it while it works, or continue it once it has ended. */
export async function follow(
  tx: Tx,
  tasks: Tasks,
  task: number,
  origin: Origin,
  words: string,
  files: StoredFile[] = [],
): Promise<Run> {
  const run = await addressed(tx, task);
  if (!isOpen(run.state)) return tasks.continue(tx, run, origin, followUpDraft(run, words), files);

  tasks.admit(run, origin.author);

  const chosen = /^\d$/.test(words) ? run.wait?.options[Number(words) - 1] : undefined;
  await steer(tx, run, origin, chosen ?? words, files);
  await tasks.reply(tx, run, origin, receipt(run, WORDS[origin.language]));

  if (run.team) await tasks.enqueue(tx, run);
  if (run.state === 'waiting' && !isPaused(run)) await tasks.move(tx, run, 'resume', { wait: null });
  return currentRun(tx, task);
}

/** Does again what was interrupted, failed or stopped. */
export async function retry(tx: Tx, tasks: Tasks, task: number, origin: Origin): Promise<Run> {
  const run = await addressed(tx, task);
  if (!isOpen(run.state)) {
    const request = await requestSoFar(tx, run, 'all');
    return tasks.continue(tx, run, origin, { ...run.brief, request }, []);
  }
  if (run.state !== 'interrupted') throw new Refusal((w) => w.task.stillOpen(task));

  await writeOffUnknown(tx, run, true);
  await tasks.reply(tx, run, origin, WORDS[origin.language].task.retrying(task));
  await tasks.move(tx, run, 'resume', { ending: null, recoveries: 0 });
  return currentRun(tx, task);
}

/** Has an interrupted run's expert find out what became of its step. A program can only be run again. */
export async function check(tx: Tx, tasks: Tasks, task: number, origin: Origin): Promise<Run> {
  const run = await addressed(tx, task);
  if (!mayBeChecked(run)) throw new Refusal((w) => w.task.notInterrupted(task));

  await writeOffUnknown(tx, run, false);
  await tasks.reply(tx, run, origin, WORDS[origin.language].task.checking(task));
  return tasks.move(tx, run, 'resume', { ending: null, recoveries: 0 });
}

/** Lets a run that paused at a budget go on or, given what it has so far, go straight to review with that. */
export async function unpause(tx: Tx, tasks: Tasks, task: number, soFar?: Report): Promise<Run> {
  const run = await addressed(tx, task);
  if (!isPaused(run)) throw new Refusal((w) => w.budget.notPaused(task));

  if (!soFar && run.wait?.for === 'task budget') {
    await tx
      .updateTable('tasks')
      .set((row) => ({ top_ups: row('top_ups', '+', 1) }))
      .where('id', '=', task)
      .execute();
  }

  if (soFar && run.parent)
    await tasks.halt(tx, await currentRun(tx, task), WORDS[run.origin.language].plan.bound.kept);
  else await tasks.move(tx, run, 'resume', soFar ? { report: toJson(soFar) } : { wait: null });
  return currentRun(tx, task);
}

/** A step takes its directions from its plan. */
export function refuseStep({ parent, task, root }: Run): void {
  if (parent) throw new Refusal((w) => w.plan.isStep(task, root));
}

/** The run that words for a task are meant for: its latest or, in a plan, the step that waits for them. */
async function addressed(tx: Tx, task: number): Promise<Run> {
  const run = await currentRun(tx, task);
  if (run.shortcut) throw new Refusal((w) => w.task.shortcutEnds(task));
  refuseStep(run);
  return (run.team && (await stepInFront(tx, task))) ?? run;
}
