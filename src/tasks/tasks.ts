// Every change to a task. Each method works inside its caller's transaction, and writes the messages that
// the change causes in the same one.

import type { Updateable } from 'kysely';
import type { Logger } from 'pino';
import type { Check, Verdict } from '../contracts/report.ts';
import type { Origin, StoredFile } from '../contracts/task.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import { mayUse, type Roster } from '../roster/roster.ts';
import { toJson } from '../store/json.ts';
import type { Queue } from '../store/queue.ts';
import type { RunsTable, Tx } from '../store/schema.ts';
import { placesInLine } from './agent-line.ts';
import { leaveAsk } from './asks/asks.ts';
import { type Draft, followUpDraft } from './brief.ts';
import type { Crew } from './crew/crew.ts';
import { learnFromResult } from './examples.ts';
import { plansAbove, runsUnder } from './family.ts';
import { resultFiles } from './files.ts';
import { withCutOff } from './ledger/cut-off.ts';
import { announcement, outcome, progress, titleOf } from './messages.ts';
import { insertRework, insertRun, insertTask, isPlan, type Order } from './new-runs.ts';
import { OUTAGE_MINUTES } from './outage.ts';
import { rememberResult } from './remember.ts';
import { currentRun, inLog, loadRun, parkedSteps, queuedRuns, type Run, runsOfPlan } from './runs.ts';
import { staysSilent } from './schedules/unattended.ts';
import { isOpen, isWorking, type RunEvent, transition } from './states.ts';
import { takeSteering } from './steering.ts';

export const MOST_REWORKS = 2;

export class Tasks {
  constructor(
    private readonly queue: Queue,
    private readonly outbox: Outbox,
    private readonly roster: Roster,
    private readonly crew: Crew,
    private readonly mostQueued: number,
    private readonly log: Logger,
  ) {}

  async open(tx: Tx, order: Order): Promise<Run> {
    return this.addRun(tx, await insertTask(tx, order), 1, order);
  }

  /** Gives a task that has ended its next run. */
  reopen(tx: Tx, last: Run, order: Order): Promise<Run> {
    return this.addRun(tx, last.task, last.number + 1, order);
  }

  /** The next run, by the expert or the plan of the last. */
  async continue(tx: Tx, last: Run, origin: Origin, draft: Draft, files: StoredFile[]): Promise<Run> {
    const { part, duty, team } = last;
    const [run] = await plansAbove(tx, last);

    return this.reopen(tx, last, {
      ...(last.expert ? { expert: this.roster.usable(last.expert, origin.author) } : { plan: team?.plan }),
      under: run && part && duty && { run, part, duty: { ...duty, cause: 'follow-up' } },
      origin,
      by: 'follow-up',
      reason: '',
      draft,
      files,
    });
  }

  /** Refuses someone who may not use the run's expert, or one of its team. */
  admit({ expert, team }: Run, person: string): void {
    for (const id of [expert, ...Object.values(team?.cast ?? {}).map((member) => member.expert)]) {
      const found = this.roster.get(id);
      if (found && !mayUse(found, person)) throw new Refusal((w) => w.roster.notForYou(found.card.id));
    }
  }

  /** Has a plan end with what it has: its experts are stopped, and it begins nothing more. */
  async halt(tx: Tx, plan: Run, ending: string): Promise<void> {
    for (const run of [plan, ...(await runsUnder(tx, plan))].filter(({ state }) => isOpen(state))) {
      await (run.team
        ? this.enqueue(tx, await this.update(tx, run, { ending }))
        : this.stop(tx, run.task, ''));
    }
  }

  /** The runner notices from the row, and ends whatever the run started. */
  async stop(tx: Tx, task: number, ending: string): Promise<Run> {
    const run = await currentRun(tx, task);
    if (!isOpen(run.state)) throw new Refusal((w) => w.task.alreadyEnded(task));
    return this.move(tx, run, 'stop', { ending: await withCutOff(tx, run, ending) });
  }

  /** Ends a run that review sends back, in silence, and gives its expert a new one under the same announcement. */
  async rework(tx: Tx, run: Run, verdict: Verdict, checks: Check[]): Promise<void> {
    const id = await insertRework(tx, run, checks);
    await this.outbox.passOn(tx, run.id, id);
    await this.move(tx, run, 'rework', { verdict, checks: toJson(checks) });

    const progress = WORDS[run.origin.language].task.sentBack(run.reworks + 1, MOST_REWORKS);
    await this.enqueue(tx, await this.update(tx, await mustLoad(tx, id), { progress }));
  }

  /** Puts a run back in the queue while no model responds, and tells its thread the first time. */
  async sitOut(tx: Tx, run: Run, since: number, reason: string): Promise<void> {
    const { origin, task } = run;
    const w = WORDS[origin.language].task;
    await this.move(tx, run, 'release', { outage: toJson({ since }), progress: w.waitingForModel });

    // A plan's announcement shows it, and several steps would each say the same.
    if (!run.outage && !run.parent) await this.notify(tx, run, w.outage(task, reason, OUTAGE_MINUTES));
  }

  async move(tx: Tx, before: Run, event: RunEvent, changes: Updateable<RunsTable> = {}): Promise<Run> {
    const state = transition(before.state, event);
    if (!state) throw new Error(`run ${before.id} is ${before.state}, and cannot ${event}`);

    // Handing in a report is the one move after which the same runner goes on.
    const epoch = before.epoch + (event === 'report' ? 0 : 1);
    const run = await this.update(tx, before, {
      untold: null,
      ...changes,
      state,
      epoch,
      ended_at: isOpen(state) ? null : Date.now(),
    });

    // A run that waits for a folder starts and is released twice a second.
    const level = event === 'release' || (event === 'start' && before.startedAt) ? 'debug' : 'info';
    this.log[level]({ ...inLog(run), verdict: run.verdict ?? undefined }, state);

    if (event === 'rework') return run;
    if (before.state === 'waiting') await leaveAsk(tx, this.outbox, before, event === 'resume');
    if (event === 'resume') await this.enqueue(tx, run);
    else if (run.needsAgent) await this.showPlaces(tx);
    if (!isWorking(state) && !staysSilent(run))
      await (run.parent ? this.bringUp(tx, run) : this.tell(tx, run, run.origin));
    await this.keepPlanInStep(tx, run);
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
    const w = WORDS[origin.language];

    await this.outbox.post(tx, {
      origin,
      run,
      ask: wait?.ask,
      purpose: isOpen(run.state) ? 'question' : 'result',
      message: outcome(run, titleOf(run, this.roster, w), w),
      files: wait?.files ?? (await resultFiles(tx, run)),
    });
  }

  /** A step's result goes to its plan. Its thread hears of it only where it needs a person, and of one step at a time. */
  private async bringUp(tx: Tx, run: Run): Promise<void> {
    if (!isOpen(run.state) || run.untold) return;

    const hasToWait = (await parkedSteps(tx, run.root)).some(({ id, untold }) => id !== run.id && !untold);
    await (hasToWait ? this.update(tx, run, { untold: toJson({}) }) : this.tell(tx, run, run.origin));
  }

  /** The plans above a run look at it again, and no step outlives its plan. */
  private async keepPlanInStep(tx: Tx, run: Run): Promise<void> {
    for (const plan of await plansAbove(tx, run)) if (isOpen(plan.state)) await this.enqueue(tx, plan);

    for (const step of run.team && !isOpen(run.state) ? await runsOfPlan(tx, run.id) : [])
      if (isOpen(step.state)) await this.stop(tx, step.task, '');
  }

  reply(tx: Tx, run: Run, origin: Origin, text: string): Promise<void> {
    return this.outbox.post(tx, { origin, purpose: 'reply', run, message: { text, threaded: true } });
  }

  /** Words that came too late for a run, or that its executor cannot hear, become the next run. */
  private async continueUnheard(tx: Tx, run: Run): Promise<void> {
    const unheard = await takeSteering(tx, run);
    const origin = unheard.at(-1)?.origin;
    if (!origin) return;

    const words = unheard.map(({ text }) => text).join('\n');
    try {
      // A step's next result replaces its last, so it keeps its goal and its inputs, and stays its plan's.
      await (run.parent
        ? this.continue(tx, run, run.origin, { ...run.brief, request: `${run.brief.request}\n${words}` }, [])
        : this.continue(tx, run, origin, followUpDraft(run, words), []));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.reply(tx, run, origin, error.phrase(WORDS[origin.language]));
    }
  }

  private async addRun(tx: Tx, task: number, number: number, order: Order): Promise<Run> {
    const { origin, expert, shortcut, under } = order;
    const isAnnounced = !shortcut && !under && !origin.unattended;
    if (isAnnounced && (await queuedRuns(tx)) >= this.mostQueued)
      throw new Refusal((w) => w.limit.queue(this.mostQueued));

    const needsAgent = expert !== undefined && !shortcut && !isPlan(order) && this.crew.usesAgent(expert);
    const id = await insertRun(tx, task, number, order, needsAgent);
    const queued = await mustLoad(tx, id);
    await this.enqueue(tx, queued);

    // One that needs an agent has just been given its place in line.
    const run = needsAgent ? await mustLoad(tx, id) : queued;
    this.log.info({ ...inLog(run), by: run.routedBy }, run.state);

    const w = WORDS[origin.language];
    const message = announcement(run, expert?.card.title[w.language] ?? w.plan.title);
    if (isAnnounced) await this.outbox.post(tx, { origin, purpose: 'announcement', run, message });
    return run;
  }

  /** A task's runs share a workspace, so they go one at a time. Shortcuts keep their conversation's order. */
  async enqueue(tx: Tx, { id, task, shortcut, team, origin, needsAgent, worker }: Run): Promise<void> {
    if (shortcut) return this.queue.enqueue(tx, { lane: 'shortcut', subject: id, key: origin.conversation });

    const lane = team ? 'plan' : needsAgent ? 'agent' : 'run';
    await this.queue.enqueue(tx, { lane, subject: id, key: `task:${task}`, label: worker ?? undefined });
    if (!needsAgent) return;

    await tx.updateTable('runs').set({ in_line_since: Date.now() }).where('id', '=', id).execute();
    await this.showPlaces(tx);
  }

  private async showPlaces(tx: Tx): Promise<void> {
    for (const { id, place } of await placesInLine(tx, this.crew.concurrentAgents)) {
      const run = await mustLoad(tx, id);
      const inLine = WORDS[run.origin.language].task.inLine(place);
      if (run.progress === inLine) continue;

      // It may be another scope's, and have started since the line was read.
      const stillQueued = tx
        .updateTable('runs')
        .set({ progress: inLine })
        .where('id', '=', id)
        .where('state', '=', 'queued');
      if (await stillQueued.returning('id').executeTakeFirst())
        await this.outbox.revise(tx, id, progress({ ...run, progress: inLine }));
    }
  }
}

async function mustLoad(tx: Tx, id: number): Promise<Run> {
  const run = await loadRun(tx, id);
  if (!run) throw new Error(`run ${id} is missing`);
  return run;
}
