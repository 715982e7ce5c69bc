// Every call of a run passes here on its way to the ledger. One that would act outside the workspace goes on only if
// a person has approved that very act, whatever the model says or believes.

import { isDeepStrictEqual } from 'node:util';
import { type Redact, redactAll } from '../config/secrets.ts';
import type { Step } from '../contracts/executor.ts';
import type { Action, Effect, ToolResult } from '../contracts/tool.ts';
import type { Act, Db } from '../store/schema.ts';
import type { Call } from '../tools/call.ts';
import { type Ask, asksOfTask, Parked } from './asks.ts';
import type { Lease } from './lease.ts';
import { outcomesOf, record } from './ledger.ts';
import { firstRunOf } from './runs.ts';
import { covers, standingApprovals } from './standing.ts';

const MOST_GRANTS_ASKED = 3;
const MOST_ACTS_LISTED = 10;

const NOT_DONE = {
  advice: 'Not done: this task is advice only, and may change nothing outside its workspace.',
  denied: 'Not done: the approver denied it. Do not try it another way. Report what was and was not done.',
  withdrawn:
    "Not done: the person said more before it was approved. Read their words, and call again if it's still wanted.",
  sequence: 'Not done: an earlier step of the approved sequence failed.',
};

export class RiskGate {
  constructor(
    private readonly db: Db,
    private readonly lease: Lease,
    private readonly redact: Redact,
    private readonly adviceOnly: boolean,
  ) {}

  /** Throws `Parked` where a person must decide first. `later` gives the calls that are to follow this one. */
  async pass(call: Call, later: () => Promise<Call[]>): Promise<ToolResult> {
    const { step, effect, action } = call;
    const known = action && (await outcomesOf(this.db, this.lease.run)).get(step.id);
    if (known) return known;

    const refusal = action && (await this.judge({ step: step.id, action }, later));
    if (refusal) return this.record(step, effect, async () => ({ ok: false, text: refusal, refused: true }));

    const { need, ...result } = await record(this.lease, this.redact, step, effect, call.make);
    if (need && (await this.mayAskFor(need))) throw new Parked({ for: 'grant', step: step.id, need });
    return result;
  }

  private record(step: Step, effect: Effect, work: Call['make']): Promise<ToolResult> {
    return record(this.lease, this.redact, step, effect, work);
  }

  /** Why the act may not be done, or nothing if it may. */
  private async judge(raw: Act, later: () => Promise<Call[]>): Promise<string | undefined> {
    if (this.adviceOnly) return NOT_DONE.advice;

    const act = redactAll(raw, this.redact);
    const asks = await this.asks();
    const own = asks.find(
      (ask) => ask.run === this.lease.run.id && actsOf(ask).some((asked) => isDeepStrictEqual(asked, act)),
    );
    const denied = asks.find(
      (ask) =>
        ask.state === 'denied' && actsOf(ask).some(({ action }) => isDeepStrictEqual(action, act.action)),
    );

    if (own?.state === 'approved') return (await this.brokeBefore(own, act)) ? NOT_DONE.sequence : undefined;
    if (own?.state === 'withdrawn') return NOT_DONE.withdrawn;
    if (denied) return denied.reason ? `${NOT_DONE.denied} They said: ${denied.reason}` : NOT_DONE.denied;

    const isStanding = await this.standing();
    if (isStanding(act.action)) return undefined;

    const following = (await later()).flatMap(({ step, action }) =>
      action && !isStanding(action) ? { step: step.id, action } : [],
    );
    throw new Parked({
      for: 'approval',
      acts: redactAll([act, ...following].slice(0, MOST_ACTS_LISTED), this.redact),
    });
  }

  /** A rework may be about to repeat what its first attempt did, so there a person always looks. */
  private async standing(): Promise<(action: Action) => boolean> {
    const { expert, reworks } = this.lease.run;
    const approvals = expert && reworks === 0 ? await standingApprovals(this.db, expert) : [];
    return (action) => approvals.some((approval) => covers(approval, action));
  }

  private async brokeBefore(ask: Ask, act: Act): Promise<boolean> {
    const steps = actsOf(ask).map(({ step }) => step);
    const outcomes = await outcomesOf(this.db, this.lease.run);
    return steps.slice(0, steps.indexOf(act.step)).some((step) => outcomes.get(step)?.ok === false);
  }

  private async mayAskFor(need: unknown): Promise<boolean> {
    const needs = (await this.asks()).flatMap(({ request }) =>
      request.for === 'grant' ? [request.need] : [],
    );
    const isNew = !needs.some((asked) => isDeepStrictEqual(asked, need));
    return isNew && needs.length < MOST_GRANTS_ASKED && !this.lease.run.step;
  }

  /** Those of this request: of the run, and of the attempts that it reworks. */
  private async asks(): Promise<Ask[]> {
    const first = await firstRunOf(this.db, this.lease.run);
    return (await asksOfTask(this.db, this.lease.run.task)).filter(({ run }) => run >= first);
  }
}

function actsOf({ request }: Ask): Act[] {
  return request.for === 'approval' ? request.acts : [];
}
