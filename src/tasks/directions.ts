// What a person can tell a task that exists: more words, to try again, to check, or to go on from a budget.

import type { Report } from '../contracts/report.ts';
import type { Origin, StoredFile } from '../contracts/task.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import { toJson } from '../store/json.ts';
import type { Tx } from '../store/schema.ts';
import { followUpDraft } from './brief.ts';
import { writeOffUnknown } from './ledger/cut-off.ts';
import { receipt } from './messages.ts';
import { currentRun, previousRun, type Run, stepInFront } from './runs.ts';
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

  // Free words in a team's thread may be for any of its steps, so the plan passes them on.
  const hearer = run.parent && !chosen && origin.address ? await currentRun(tx, task) : run;
  await steer(tx, hearer, origin, chosen ?? words, files);

  // A question shows by itself that it has been answered.
  if (run.state !== 'waiting' || run.wait?.for !== 'answer')
    await tasks.reply(tx, run, origin, receipt(run, WORDS[origin.language]));

  await (hearer.team ? tasks.enqueue(tx, hearer) : wake(tx, tasks, run));
  return currentRun(tx, task);
}

/** Has a run that waits for a person go on with what it has been told. Words raise no budget. */
export async function wake(tx: Tx, tasks: Tasks, run: Run): Promise<void> {
  if (run.state === 'waiting' && !isPaused(run)) await tasks.move(tx, run, 'resume', { wait: null });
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
  await tasks.move(tx, run, 'resume', { ending: null, progress: null, recoveries: 0 });
  return currentRun(tx, task);
}

/** Has an interrupted run's expert find out what became of its step. A program can only be run again. */
export async function check(tx: Tx, tasks: Tasks, task: number, origin: Origin): Promise<Run> {
  const run = await addressed(tx, task);
  if (!mayBeChecked(run)) throw new Refusal((w) => w.task.notInterrupted(task));

  await writeOffUnknown(tx, run, false);
  await tasks.reply(tx, run, origin, WORDS[origin.language].task.checking(task));
  return tasks.move(tx, run, 'resume', { ending: null, progress: null, recoveries: 0 });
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
  else
    await tasks.move(
      tx,
      run,
      'resume',
      soFar ? { report: toJson(await keptOf(tx, run, soFar)) } : { wait: null },
    );
  return currentRun(tx, task);
}

/** A rework has more to show than its files: the report that was sent back, which the person has not seen. */
async function keptOf(tx: Tx, run: Run, soFar: Report): Promise<Report> {
  const earlier = run.reworks > 0 ? (await previousRun(tx, run))?.report : undefined;
  return earlier ? { ...earlier, files: [...new Set([...earlier.files, ...soFar.files])] } : soFar;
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
