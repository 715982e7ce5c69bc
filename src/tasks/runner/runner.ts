// Takes a run from the queue to its outcome. Wherever a crash cuts this short, the stored state says what is left.

import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { redactAll } from '../../config/secrets.ts';
import type { Check, Report } from '../../contracts/report.ts';
import { MINUTE_MS } from '../../contracts/units.ts';
import { Refusal, WORDS } from '../../outbox/wording.ts';
import type { Review } from '../../review/review.ts';
import { verdictOf } from '../../review/verdict.ts';
import { StoreDown } from '../../store/down.ts';
import { toJson } from '../../store/json.ts';
import type { Job, PutOff, Worker } from '../../store/queue.ts';
import type { Request, Tx } from '../../store/schema.ts';
import { inScopeOf } from '../../store/scope.ts';
import type { Store } from '../../store/store.ts';
import { Parked } from '../asks/asks.ts';
import type { Waits } from '../asks/waits.ts';
import { addFiles, resultFiles, storeResultFiles } from '../files.ts';
import { nameOfStep, unknownEffects, withCutOff } from '../ledger/cut-off.ts';
import { hasBegun, outcomesOf } from '../ledger/ledger.ts';
import { nextTry } from '../outage.ts';
import { inLog, loadRun, previousRun, type Run } from '../runs.ts';
import { isWorking, transition } from '../states.ts';
import { takeSteering } from '../steering.ts';
import { MOST_REWORKS, type Tasks } from '../tasks.ts';
import { checkLeases, Lease } from './lease.ts';
import { PutBack } from './put-back.ts';
import { Watch } from './watch.ts';
import { type Equipment, openWorksite } from './worksite.ts';

const MOST_RECOVERIES = 3;

export class Runner {
  private readonly watch: Watch;

  constructor(
    private readonly store: Store,
    private readonly tasks: Tasks,
    private readonly waits: Waits,
    private readonly equipment: Equipment,
    private readonly runMinutes: number,
    private readonly log: Logger,
  ) {
    this.watch = new Watch(store.db, tasks, log);
  }

  worker(lane: 'run' | 'agent' | 'shortcut', concurrency: number): Worker {
    return { lane, concurrency, handle: (job) => this.handle(job), abandon: (run) => this.abandon(run) };
  }

  private async handle(job: Job): Promise<PutOff | undefined> {
    // Its announcement was queued with it, and a person is waiting for that.
    await nextTurn();

    const run = await inScopeOf(this.store, 'runs', job.subject, (tx) => this.claim(tx, job));
    if (run?.state !== 'running') return undefined;

    const w = WORDS[run.origin.language];
    const lease = new Lease(this.store, run);
    const watcher = this.watch.over(lease);
    const overtime = new AbortController();
    const minutes = Math.min(this.runMinutes, run.duty?.minutes ?? Number.POSITIVE_INFINITY);
    const timer = setTimeout(() => overtime.abort(), minutes * MINUTE_MS);

    try {
      const signal = AbortSignal.any([job.signal, lease.lost, overtime.signal]);
      return await this.work(lease, signal, (text) => watcher.progress(this.equipment.redact(text)));
    } catch (err) {
      await checkLeases(this.store.db, [lease]);
      if (lease.lost.aborted) return undefined;

      if (err instanceof Parked) return await this.park(lease, err.request);

      if (err instanceof PutBack) {
        const progress = err.why?.(w);
        await lease.write((tx, now) => this.tasks.move(tx, now, 'release', { progress }));
        return err.putOff;
      }
      if (job.signal.aborted || err instanceof StoreDown) {
        await lease.write((tx, now) => this.tasks.move(tx, now, 'release'));
        return { retryInMs: 0 };
      }

      if (overtime.signal.aborted) await this.fail(lease, w.failure.overtime(minutes));
      else if (err instanceof Refusal) await this.fail(lease, err.phrase(w));
      else {
        this.log.error({ ...inLog(run), err }, 'a run failed inside the gateway');
        await this.fail(lease, w.failure.internal);
      }
    } finally {
      clearTimeout(timer);
      watcher.end();
    }
    return undefined;
  }

  private abandon(id: number): Promise<void> {
    return inScopeOf(this.store, 'runs', id, async (tx) => {
      const run = await loadRun(tx, id);
      if (!run || !isWorking(run.state)) return;
      await this.tasks.move(tx, run, 'fail', { ending: WORDS[run.origin.language].failure.internal });
    });
  }

  /** Starts the run, unless it has ended, has crashed too often, or may have left something half done outside. */
  private async claim(tx: Tx, job: Job): Promise<Run | undefined> {
    // A worker that froze with the job in its hands must not take the run back from the one that has it now.
    await job.hold(tx);

    const run = await loadRun(tx, job.subject);
    if (!run || !isWorking(run.state)) return undefined;

    const w = WORDS[run.origin.language].failure;
    const [unknown] = await unknownEffects(tx, run);
    if (unknown) return this.tasks.move(tx, run, 'interrupt', { ending: nameOfStep(unknown) });

    const recoveries = run.recoveries + (run.state === 'queued' ? 0 : 1);
    if (recoveries > MOST_RECOVERIES) return this.giveUp(tx, run, w.crashedOften(recoveries));

    // What was said before it began is simply part of the request.
    const added = (await hasBegun(tx, run)) ? [] : await takeSteering(tx, run);
    const request = [run.brief.request, ...added.map(({ text }) => text)].join('\n');

    // A place in the line for an agent may have covered what the announcement said before.
    const { sentBack } = WORDS[run.origin.language].task;
    const outOfLine = run.reworks > 0 ? sentBack(run.reworks, MOST_REWORKS) : null;

    return this.tasks.move(tx, run, 'start', {
      recoveries,
      progress: run.needsAgent ? outOfLine : run.progress,
      brief: toJson({ ...run.brief, request }),
      started_at: run.startedAt ?? Date.now(),
    });
  }

  private async work(
    lease: Lease,
    signal: AbortSignal,
    progress: (text: string) => void,
  ): Promise<PutOff | undefined> {
    const { run } = lease;
    const tell = (text: string) => lease.write((tx, now) => this.tasks.notify(tx, now, text));
    const site = await openWorksite(this.equipment, lease, { signal, progress, tell });

    const w = WORDS[run.origin.language];
    if (run.progress === w.crew.waiting) progress(w.runState.running);

    const outcome = run.report
      ? ({ kind: 'report', report: run.report } as const)
      : redactAll(await site.execute(), this.equipment.redact);

    switch (outcome.kind) {
      case 'failure':
        return this.fail(lease, outcome.reason);

      case 'outage':
        return this.sitOut(lease, outcome.reason, outcome.retryInMs);

      case 'wait': {
        const { wait } = outcome;
        if (wait.for === 'answer') return this.park(lease, { ...wait, for: wait.for });

        const files = await this.equipment.workspaces.written((await loadRun(this.store.db, run.id)) ?? run);
        const footer = files.length > 0 ? w.task.writtenSoFar(files) : undefined;
        await lease.write((tx, now) =>
          this.tasks.move(tx, now, 'wait', { wait: toJson({ ...wait, footer }) }),
        );
        return undefined;
      }

      case 'report': {
        // A shortcut's text comes from the host's own tool, so there is no claim to review.
        const report = toJson(outcome.report);
        await lease.write((tx, now) =>
          this.tasks.move(tx, now, run.shortcut ? 'judge' : 'report', { report }),
        );
        if (run.shortcut) return undefined;

        progress(w.runState.reviewing);
        const review = await site
          .review(outcome.report)
          .catch((err) => this.unreviewed(run, outcome.report, signal, err));
        return this.deliver(
          lease,
          run.wait && run.reworks > 0 ? await this.keptInRework(run, review) : review,
        );
      }
    }
  }

  private async park(lease: Lease, request: Request): Promise<undefined> {
    await lease.write((tx, run) => this.waits.park(tx, run, request));
  }

  /** Work that was done is not lost because its review broke. */
  private unreviewed(run: Run, report: Report, signal: AbortSignal, err: unknown): Review {
    if (signal.aborted || err instanceof StoreDown) throw err;
    this.log.error({ ...inLog(run), err }, 'a review failed inside the gateway');

    const text = WORDS[run.origin.language].check.reviewBroke;
    return { report, verdict: 'unchecked', checks: [{ by: 'code', status: 'unconfirmed', text }], files: [] };
  }

  /** Code has checked the work as it now is. With no budget left for a model, what it found before still stands. */
  private async keptInRework(run: Run, review: Review): Promise<Review> {
    const before = (await previousRun(this.store.db, run))?.checks ?? [];
    const checks: Check[] = [
      ...review.checks.filter(({ by }) => by !== 'model'),
      ...before.filter(({ by }) => by === 'model'),
      { by: 'code', status: 'unconfirmed', text: WORDS[run.origin.language].task.keptInRework },
    ];
    return { ...review, checks, verdict: verdictOf(checks) };
  }

  private async deliver(lease: Lease, review: Review): Promise<undefined> {
    const { report, verdict, checks, files } = review;
    const grounds = redactAll(checks, this.equipment.redact);

    await lease.write(async (tx, now) => {
      const run = await this.tasks.update(tx, now, { report: toJson(report) });
      await storeResultFiles(tx, run, report, files);

      // Work that was kept at a budget is known to be unfinished, and a program would repeat its acts outside unasked.
      const mayRepeat =
        !run.wait && ![...(await outcomesOf(tx, run)).keys()].some((id) => id.endsWith('command'));
      // A team has its own rule for a step that is in doubt.
      const recheck = review.isWorthRecheck && run.reworks === 0 && !run.parent;
      const again = (verdict === 'rejected' || recheck) && run.reworks < MOST_REWORKS && mayRepeat;
      await (again
        ? this.tasks.rework(tx, run, verdict, grounds)
        : this.tasks.move(tx, run, 'judge', { verdict, checks: toJson(grounds), wait: null }));
    });
  }

  private sitOut(lease: Lease, reason: string, suggestedMs: number): Promise<PutOff | undefined> {
    return lease.write(async (tx, run) => {
      const since = run.outage?.since ?? Date.now();
      const retryInMs = nextTry(since, suggestedMs, Date.now());

      await (retryInMs ? this.tasks.sitOut(tx, run, since, reason) : this.giveUp(tx, run, reason));
      return retryInMs ? { retryInMs } : undefined;
    });
  }

  private async fail(lease: Lease, ending: string): Promise<undefined> {
    await lease.write((tx, run) => this.giveUp(tx, run, ending));
  }

  /** Where a rework fails, the person still gets the attempt before it, with its verdict. */
  private async giveUp(tx: Tx, run: Run, ending: string): Promise<Run> {
    const before = run.reworks > 0 && transition(run.state, 'judge') ? await previousRun(tx, run) : undefined;
    if (!before?.report)
      return this.tasks.move(tx, run, 'fail', { ending: await withCutOff(tx, run, ending) });

    const status = before.verdict === 'rejected' ? 'failed' : 'unconfirmed';
    const checks: Check[] = [
      ...before.checks,
      { by: 'code', status, text: WORDS[run.origin.language].check.reworkFailed(ending) },
    ];
    await addFiles(tx, run, 'result', await resultFiles(tx, before));
    return this.tasks.move(tx, run, 'judge', {
      report: toJson(before.report),
      verdict: before.verdict,
      checks: toJson(checks),
    });
  }
}
