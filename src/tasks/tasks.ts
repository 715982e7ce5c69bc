// Every change to a task. Each method works inside its caller's transaction, and writes the messages that
// the change causes in the same one.

import type { Updateable } from 'kysely';
import type { Check, Report } from '../contracts/report.ts';
import type { Origin, StoredFile } from '../contracts/task.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import { mayUse, type Roster } from '../roster/roster.ts';
import type { Version } from '../roster/version.ts';
import { toJson } from '../store/json.ts';
import type { Queue } from '../store/queue.ts';
import type { RunsTable, Tx } from '../store/schema.ts';
import { placesInLine } from './agent-line.ts';
import { leaveAsk } from './asks.ts';
import { type Draft, followUpDraft } from './brief.ts';
import { withCutOff, writeOffUnknown } from './cut-off.ts';
import { addFiles, nameInputs } from './inputs.ts';
import { learnFromResult } from './lessons.ts';
import { announcement, outcome, progress, receipt } from './messages.ts';
import { insertRework, insertRun, insertTask, type Order } from './new-runs.ts';
import { OUTAGE_MINUTES } from './outage.ts';
import { rememberResult } from './remember.ts';
import { latestRun, loadRun, queuedRuns, type Run, resultFiles } from './runs.ts';
import { isOpen, isPaused, isWorking, mayBeChecked, type RunEvent, transition } from './states.ts';
import { addSteering, requestSoFar, takeSteering } from './steering.ts';

export const MOST_REWORKS = 2;

export class Tasks {
  constructor(
    private readonly queue: Queue,
    private readonly outbox: Outbox,
    private readonly roster: Roster,
    private readonly limits: { queuedRuns: number; concurrentAgents: number },
    private readonly usesAgent: (expert: Version) => boolean,
  ) {}

  async open(tx: Tx, order: Order): Promise<Run> {
    return this.addRun(tx, await insertTask(tx, order), 1, order);
  }

  /** More words for a task: they answer its question, steer it while it works, or continue it once it has ended. */
  async follow(tx: Tx, task: number, origin: Origin, words: string, files: StoredFile[] = []): Promise<Run> {
    const run = await this.latest(tx, task);

    if (run.step) throw new Refusal((w) => w.task.shortcutEnds(task));
    if (!isOpen(run.state)) return this.continue(tx, run, origin, followUpDraft(run, words), files);

    const expert = this.roster.get(run.expert);
    if (expert && !mayUse(expert, origin.author))
      throw new Refusal((w) => w.roster.notForYou(expert.card.id));

    const inputs = await nameInputs(tx, task, files);
    const chosen = /^\d$/.test(words) ? run.wait?.options[Number(words) - 1] : undefined;
    const lines = [chosen ?? words, ...inputs.map(({ name }) => `[attached: ${name}]`)];

    await addFiles(tx, run, 'input', inputs);
    await addSteering(tx, run, origin, lines.join('\n'));

    const paused = isPaused(run);
    const text = receipt(run, WORDS[origin.language]);
    await this.outbox.post(tx, { origin, purpose: 'reply', run, message: { text, threaded: true } });
    return run.state === 'waiting' && !paused ? this.move(tx, run, 'resume', { wait: null }) : run;
  }

  /** Does again what was interrupted, failed or stopped. */
  async retry(tx: Tx, task: number, origin: Origin): Promise<Run> {
    const run = await this.latest(tx, task);
    if (run.step) throw new Refusal((w) => w.task.shortcutEnds(task));
    if (!isOpen(run.state)) {
      return this.continue(
        tx,
        run,
        origin,
        { ...run.brief, request: await requestSoFar(tx, run, 'all') },
        [],
      );
    }
    if (run.state !== 'interrupted') throw new Refusal((w) => w.task.stillOpen(task));

    const message = { text: WORDS[origin.language].task.retrying(task), threaded: true };
    await writeOffUnknown(tx, run, true);
    await this.outbox.post(tx, { origin, purpose: 'reply', run, message });
    return this.move(tx, run, 'resume', { ending: null, recoveries: 0 });
  }

  /** Has an interrupted run's expert find out what became of its step. A program can only be run again. */
  async check(tx: Tx, task: number, origin: Origin): Promise<Run> {
    const run = await this.latest(tx, task);
    if (!mayBeChecked(run)) throw new Refusal((w) => w.task.notInterrupted(task));

    const message = { text: WORDS[origin.language].task.checking(task), threaded: true };
    await writeOffUnknown(tx, run, false);
    await this.outbox.post(tx, { origin, purpose: 'reply', run, message });
    return this.move(tx, run, 'resume', { ending: null, recoveries: 0 });
  }

  /** Lets a run that paused at a budget go on or, given what it has so far, go straight to review with that. */
  async unpause(tx: Tx, task: number, soFar?: Report): Promise<Run> {
    const run = await this.latest(tx, task);
    if (!isPaused(run)) throw new Refusal((w) => w.budget.notPaused(task));
    if (soFar) return this.move(tx, run, 'resume', { report: toJson(soFar) });

    if (run.wait?.for === 'own budget') {
      await tx
        .updateTable('tasks')
        .set((row) => ({ top_ups: row('top_ups', '+', 1) }))
        .where('id', '=', task)
        .execute();
    }
    return this.move(tx, run, 'resume', { wait: null });
  }

  /** The runner notices from the row, and ends whatever the run started. */
  async stop(tx: Tx, task: number, ending: string): Promise<Run> {
    const run = await this.latest(tx, task);
    if (!isOpen(run.state)) throw new Refusal((w) => w.task.alreadyEnded(task));
    return this.move(tx, run, 'stop', { ending: await withCutOff(tx, run, ending) });
  }

  /** Ends a rejected run in silence, and gives its expert a new one under the same announcement. */
  async rework(tx: Tx, run: Run, checks: Check[]): Promise<void> {
    const id = await insertRework(tx, run, checks);
    await this.outbox.passOn(tx, run.id, id);
    await this.move(tx, run, 'rework', { verdict: 'rejected', checks: toJson(checks) });

    const progress = WORDS[run.origin.language].task.sentBack(run.reworks + 1, MOST_REWORKS);
    await this.enqueue(tx, await this.update(tx, await mustLoad(tx, id), { progress }));
  }

  /** Puts a run back in the queue while no model responds, and tells its thread the first time. */
  async sitOut(tx: Tx, run: Run, since: number, reason: string): Promise<void> {
    const { origin, task } = run;
    const w = WORDS[origin.language].task;
    await this.move(tx, run, 'release', { outage: toJson({ since }), progress: w.waitingForModel });

    const message = { text: w.outage(task, reason, OUTAGE_MINUTES), threaded: true };
    if (!run.outage) await this.outbox.post(tx, { origin, purpose: 'notice', run, message });
  }

  async move(tx: Tx, before: Run, event: RunEvent, changes: Updateable<RunsTable> = {}): Promise<Run> {
    const state = transition(before.state, event);
    if (!state) throw new Error(`run ${before.id} is ${before.state}, and cannot ${event}`);

    // Handing in a report is the one move after which the same runner goes on.
    const epoch = before.epoch + (event === 'report' ? 0 : 1);
    const run = await this.update(tx, before, {
      ...changes,
      state,
      epoch,
      ended_at: isOpen(state) ? null : Date.now(),
    });

    if (event === 'rework') return run;
    if (before.state === 'waiting') await leaveAsk(tx, this.outbox, before, event === 'resume');
    if (event === 'resume') await this.enqueue(tx, run);
    else if (run.needsAgent) await this.showPlaces(tx);
    if (!isWorking(state)) await this.tell(tx, run, run.origin);
    await learnFromResult(tx, run);
    if (state === 'done') await rememberResult(tx, this.queue, run, this.roster.get(run.expert)?.card);
    if (state === 'done' || state === 'failed') await this.continueUnheard(tx, run);
    return run;
  }

  /** Changes a run's row, and its announcement to match. */
  async update(tx: Tx, { id }: Run, changes: Updateable<RunsTable>): Promise<Run> {
    await tx.updateTable('runs').set(changes).where('id', '=', id).execute();

    const run = await mustLoad(tx, id);
    await this.outbox.revise(tx, id, progress(run));
    return run;
  }

  notify(tx: Tx, run: Run, text: string): Promise<void> {
    return this.outbox.post(tx, {
      origin: run.origin,
      purpose: 'notice',
      run,
      message: { text, threaded: true },
    });
  }

  /** Posts the outcome of a run that has stopped working, with its files. */
  async tell(tx: Tx, run: Run, origin: Origin): Promise<void> {
    const wait = run.state === 'waiting' ? run.wait : undefined;

    await this.outbox.post(tx, {
      origin,
      run,
      ask: wait?.ask,
      purpose: isOpen(run.state) ? 'question' : 'result',
      message: outcome(run, this.roster.title(run.expert, origin.language), WORDS[origin.language]),
      files: wait?.files ?? (await resultFiles(tx, run)),
    });
  }

  /** Words that came too late for a run, or that its executor cannot hear, become the next run. */
  private async continueUnheard(tx: Tx, run: Run): Promise<void> {
    const unheard = await takeSteering(tx, run);
    const origin = unheard.at(-1)?.origin;
    if (!origin) return;

    const draft = followUpDraft(run, unheard.map(({ text }) => text).join('\n'));
    try {
      await this.continue(tx, run, origin, draft, []);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message = { text: error.phrase(WORDS[origin.language]), threaded: true };
      await this.outbox.post(tx, { origin, purpose: 'reply', run, message });
    }
  }

  private continue(tx: Tx, last: Run, origin: Origin, draft: Draft, files: StoredFile[]): Promise<Run> {
    const expert = this.roster.usable(last.expert ?? '', origin.author);
    return this.addRun(tx, last.task, last.number + 1, {
      origin,
      expert,
      by: 'follow-up',
      reason: '',
      draft,
      files,
    });
  }

  private async addRun(tx: Tx, task: number, number: number, order: Order): Promise<Run> {
    const { origin, expert, step } = order;
    if (!step && (await queuedRuns(tx)) >= this.limits.queuedRuns)
      throw new Refusal((w) => w.limit.queue(this.limits.queuedRuns));

    const id = await insertRun(tx, task, number, order, !step && this.usesAgent(expert));
    await this.enqueue(tx, await mustLoad(tx, id));

    const run = await mustLoad(tx, id);
    const message = announcement(run, expert.card.title[origin.language]);
    if (!step) await this.outbox.post(tx, { origin, purpose: 'announcement', run, message });
    return run;
  }

  /** A task's runs share a workspace, so they go one at a time. Shortcuts keep their conversation's order. */
  private async enqueue(tx: Tx, { id, task, step, origin, needsAgent }: Run): Promise<void> {
    if (step) return this.queue.enqueue(tx, { lane: 'shortcut', subject: id, key: origin.conversation });

    await this.queue.enqueue(tx, { lane: needsAgent ? 'agent' : 'run', subject: id, key: `task:${task}` });
    if (!needsAgent) return;

    await tx.updateTable('runs').set({ in_line_since: Date.now() }).where('id', '=', id).execute();
    await this.showPlaces(tx);
  }

  private async showPlaces(tx: Tx): Promise<void> {
    for (const { id, place } of await placesInLine(tx, this.limits.concurrentAgents)) {
      const run = await mustLoad(tx, id);
      await this.update(tx, run, { progress: WORDS[run.origin.language].task.inLine(place) });
    }
  }

  private async latest(tx: Tx, id: number): Promise<Run> {
    const run = await latestRun(tx, { id });
    if (!run) throw new Refusal((w) => w.task.unknown(id));
    return run;
  }
}

async function mustLoad(tx: Tx, id: number): Promise<Run> {
  const run = await loadRun(tx, id);
  if (!run) throw new Error(`run ${id} is missing`);
  return run;
}
