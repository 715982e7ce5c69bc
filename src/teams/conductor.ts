// Runs plans. Whenever a step moves, it looks at the whole plan once: hears the person, starts what is due, and ends the
// plan if nothing is left. Between two looks a plan is only its rows.

import type { Teamwork } from '../contracts/plan.ts';
import type { AskModel, Models } from '../models/models.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import type { Version } from '../roster/version.ts';
import { toJson } from '../store/json.ts';
import type { Job, PutOff, Worker } from '../store/queue.ts';
import type { Tx } from '../store/schema.ts';
import { inScopeOf } from '../store/scope.ts';
import type { Store } from '../store/store.ts';
import type { Waits } from '../tasks/asks/waits.ts';
import { plansAbove } from '../tasks/family.ts';
import { storeResultFiles } from '../tasks/files.ts';
import { Lease } from '../tasks/runner/lease.ts';
import { loadRun, previousRun, type Run } from '../tasks/runs.ts';
import { isWorking } from '../tasks/states.ts';
import { unheardBy } from '../tasks/steering.ts';
import type { Tasks } from '../tasks/tasks.ts';
import { boundReached, clockOf } from './bounds.ts';
import { castOf, withAbsences } from './cast.ts';
import { conclude } from './conclusion.ts';
import { decisionsSoFar } from './decisions.ts';
import { adviceFor } from './evolution/evolver.ts';
import { hear, wishInFollowUp } from './hearing.ts';
import { merge } from './merge.ts';
import { progressOf } from './progress.ts';
import { type Stage, stageOf } from './stage.ts';
import { startPart } from './starting.ts';
import type { Due } from './step-brief.ts';
import type { Compiler } from './swarm/compile.ts';

interface Parts {
  store: Store;
  tasks: Tasks;
  waits: Waits;
  roster: Roster;
  models: Models;
  compiler: Compiler;
}

/** How many plans may stand one inside another. */
const MOST_DEPTH = 3;

export class Conductor implements Worker {
  readonly lane = 'plan';
  readonly concurrency = 8;
  private readonly upSince = Date.now();

  constructor(private readonly parts: Parts) {}

  /** Has a plan looked at when its time may be up. */
  get alarm(): Worker {
    const { store, tasks } = this.parts;

    return {
      lane: 'alarm',
      concurrency: 1,
      abandon: async () => {},
      handle: ({ subject }) =>
        inScopeOf(store, 'runs', subject, async (tx) => {
          const run = await loadRun(tx, subject);
          if (run && isWorking(run.state)) await tasks.enqueue(tx, run);
          return undefined;
        }),
    };
  }

  async handle({ subject, signal }: Job): Promise<PutOff | undefined> {
    const { store } = this.parts;
    const found = await loadRun(store.db, subject);
    if (!found || !isWorking(found.state)) return undefined;

    await this.parts.roster.refresh();

    let lease = new Lease(store, found);
    try {
      const team = await this.parts.roster.version(found.pack);
      if (found.state === 'queued') lease = new Lease(store, await this.begin(lease, team, signal));

      await hear(store.db, this.parts.tasks, lease, this.askFor(found, signal));
      const ended = await lease.write((tx, run) => this.advance(tx, run, team));
      if (ended) await this.finish(lease, ended, signal);
    } catch (error) {
      if (lease.lost.aborted) return undefined;
      if (signal.aborted) return { retryInMs: 0 };
      if (!(error instanceof Refusal)) throw error;

      await lease.write((tx, run) => this.fail(tx, run, error.phrase(WORDS[run.origin.language])));
    }
    return undefined;
  }

  abandon(id: number): Promise<void> {
    return inScopeOf(this.parts.store, 'runs', id, async (tx) => {
      const run = await loadRun(tx, id);
      if (run && isWorking(run.state)) await this.fail(tx, run, WORDS[run.origin.language].failure.internal);
    });
  }

  /** Settles the plan and its cast and, for a follow-up, whom the words are for. */
  private async begin(lease: Lease, team: Version | undefined, signal: AbortSignal): Promise<Run> {
    const { store, tasks, roster, compiler } = this.parts;
    const { run } = lease;
    const { origin } = run;

    if ((await plansAbove(store.db, run)).length >= MOST_DEPTH)
      throw new Refusal((w) => w.plan.flaw.tooDeep(MOST_DEPTH));

    const { plan, problem } = team
      ? await compiler.planOf(team, signal)
      : { plan: run.team?.plan, problem: undefined };
    if (!plan) throw new Refusal((w) => w.failure.expertGone(run.expert ?? ''));

    const cast = castOf(plan, team, roster, origin);
    const advice = team ? await adviceFor(store.db, team, origin.scope) : [];
    const before = await previousRun(store.db, run);
    const decisions = before && (await decisionsSoFar(store.db, run.task));
    const teamwork: Teamwork = { plan, cast, advice, decisions, wishes: [], workedMs: 0 };

    if (before) {
      const stage = await stageOf(store.db, { ...run, team: teamwork });
      teamwork.wishes.push(await wishInFollowUp(store.db, stage, before, this.askFor(run, signal)));
    }

    return lease.write(async (tx, now) => {
      if (problem && !before && !origin.unattended?.quiet)
        await tasks.notify(tx, now, WORDS[origin.language].plan.inTurn(problem[origin.language]));

      return tasks.move(tx, now, 'start', { team: toJson(teamwork), started_at: Date.now() });
    });
  }

  /** Returns the plan as it stands, once there is nothing more to wait for. */
  private async advance(tx: Tx, run: Run, team: Version | undefined): Promise<Stage | undefined> {
    const { store, tasks, waits, roster } = this.parts;
    const w = WORDS[run.origin.language];
    if (!run.parent) await waits.bringUpNext(tx, run.task);

    const stage = await stageOf(tx, withAbsences(run, roster));
    const { plan, board, teamwork } = stage;
    const { clock, alarmInMs } = await clockOf(tx, stage, Date.now(), this.upSince);
    if (alarmInMs) await store.queue.enqueue(tx, { lane: 'alarm', subject: run.id, delayMs: alarmInMs });

    const bound = run.ending ? undefined : await boundReached(tx, stage, clock.workedMs);
    if (bound) {
      await tasks.halt(tx, run, bound(w));
      return undefined;
    }

    const working = board.filter(({ standing }) => standing.is === 'working').length;
    const due = run.ending ? [] : board.filter((place): place is Due => place.standing.is === 'due');
    const starting = due.slice(0, Math.max(plan.bounds.parallel - working, 0));
    for (const place of starting) await startPart(tx, this.parts, place, { ...stage, team });

    const now = starting.length > 0 ? await stageOf(tx, stage.run) : stage;
    const progress = progressOf(now.board, plan, teamwork.cast, w);
    await tasks.update(tx, run, { progress, team: toJson({ ...teamwork, ...clock }) });

    return working + starting.length === 0 ? stage : undefined;
  }

  private async finish(
    lease: Lease,
    { run, plan, teamwork, board }: Stage,
    signal: AbortSignal,
  ): Promise<void> {
    const { store, tasks } = this.parts;
    const w = WORDS[run.origin.language];

    const merged = merge(run, plan, teamwork.cast, board, w);
    if (merged.results.length === 0) {
      const ending = w.plan.nothing(merged.gaps.map((gap) => `- ${gap}`).join('\n'));
      return lease.write((tx, now) => this.fail(tx, now, ending));
    }

    const { report, files, checks, verdict } = await conclude(
      store.db,
      run,
      merged,
      this.askFor(run, signal),
    );

    await lease.write(async (tx, now) => {
      // The person has said more meanwhile, and the next look hears it.
      if (!now.ending && (await unheardBy(tx, now)).length > 0) return;

      await storeResultFiles(tx, now, report, files);
      await store.queue.enqueue(tx, { lane: 'evolution', subject: now.id });
      await tasks.move(tx, now, 'judge', {
        team: toJson({
          ...(now.team ?? teamwork),
          decisions: [...(teamwork.decisions ?? []), ...merged.decisions],
        }),
        report: toJson(report),
        checks: toJson(checks),
        verdict,
        ending: null,
      });
    });
  }

  private async fail(tx: Tx, run: Run, ending: string): Promise<void> {
    await this.parts.tasks.move(tx, run, 'fail', { ending });
    await this.parts.store.queue.enqueue(tx, { lane: 'evolution', subject: run.id });
  }

  private askFor({ id, root, origin, expert }: Run, signal: AbortSignal): AskModel | undefined {
    const { models } = this.parts;
    const whose = { owner: origin, run: id, task: root, expert: expert ?? undefined };

    return models.available()
      ? (prompt) => models.ask({ ...prompt, ...whose, purpose: 'review', signal })
      : undefined;
  }
}
