// Every call of a run passes here on its way to the ledger. One that would act outside the workspace goes on only if
// a person has approved that very act, whatever the model says or believes.

import { isDeepStrictEqual } from 'node:util';
import { type Redact, redactAll } from '../config/secrets.ts';
import type { Need, ToolResult } from '../contracts/tool.ts';
import type { Act, Db } from '../store/schema.ts';
import type { Call } from '../tools/call.ts';
import { type Ask, asksOfTask, Parked } from './asks.ts';
import type { Lease } from './lease.ts';
import { leftUnknown, outcomesOf, record } from './ledger.ts';
import { firstRunOf } from './runs.ts';
import { covers, standingApprovals } from './standing.ts';
import { hasUnheard } from './steering.ts';

const MOST_GRANTS_ASKED = 3;
const MOST_ACTS_LISTED = 10;

const NOT_DONE = {
  advice: 'Not done: this task is advice only, and may change nothing outside its workspace.',
  denied: 'Not done: the approver denied it. Do not try it another way, unless they asked for that.',
  unheard: "Not done: the person has said more. Read their words, and call again if it's still wanted.",
  sequence: 'Not done: an earlier step of the sequence was not done.',
};

export class RiskGate {
  constructor(
    private readonly db: Db,
    private readonly lease: Lease,
    private readonly redact: Redact,
    private readonly adviceOnly: boolean,
  ) {}

  /** Throws `Parked` where a person must decide first. `sequence` gives all the calls that this is one of. */
  async pass(call: Call, sequence: () => Promise<Call[]>): Promise<ToolResult> {
    const { step, effect, action } = call;
    const known = action && (await outcomesOf(this.db, this.lease.run)).get(step.id);
    if (known) return known;

    const others = action ? await sequence() : [];
    const calls =
      others.length > 0 ? others.map((other) => (other.step.id === step.id ? call : other)) : [call];
    const refusal = action && (await this.judge(step.id, calls));
    const work = refusal ? async () => ({ ok: false, text: refusal, refused: true }) : call.make;

    const { need, ...result } = await record(this.lease, this.redact, step, effect, work);
    if (need && (await this.mayAskFor(need))) throw new Parked({ for: 'grant', step: step.id, need });
    return result;
  }

  /** Why that step of the sequence may not be done, or nothing if it may. */
  private async judge(step: string, sequence: Call[]): Promise<string | undefined> {
    const {
      db,
      lease: { run },
    } = this;
    if (this.adviceOnly) return NOT_DONE.advice;
    if (await hasUnheard(db, run)) return NOT_DONE.unheard;

    const all = redactAll(
      sequence.flatMap(({ step, action }) => (action ? { step: step.id, action } : [])),
      this.redact,
    );
    const at = all.findIndex((act) => act.step === step);
    const outcomes = await outcomesOf(db, run);
    if (all.slice(0, at).some((earlier) => outcomes.get(earlier.step)?.ok === false))
      return NOT_DONE.sequence;

    const standing = await this.standing();
    const acts = all
      .slice(at)
      .filter(({ action }) => !standing.some((approval) => covers(approval, action)))
      .slice(0, MOST_ACTS_LISTED);
    const asks = await this.asks();

    const denied = asks.find((ask) => ask.state === 'denied' && isSame(actsOf(ask), acts));
    if (denied) return denied.reason ? `${NOT_DONE.denied} They said: ${denied.reason}` : NOT_DONE.denied;

    const approved = asks.filter((ask) => ask.state === 'approved' && ask.run === run.id).flatMap(actsOf);
    if (at >= 0 && (acts[0]?.step !== step || approved.some((act) => isDeepStrictEqual(act, acts[0]))))
      return undefined;
    throw new Parked({ for: 'approval', acts });
  }

  /** After a rework or a step that was cut off, an act may be a repeat, so a person always looks. */
  private async standing() {
    const {
      db,
      lease: { run },
    } = this;
    const mayRepeat = run.reworks > 0 || (await leftUnknown(db, run));
    return run.expert && !mayRepeat ? standingApprovals(db, run.expert) : [];
  }

  private async mayAskFor(need: Need): Promise<boolean> {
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

function isSame(...lists: [Act[], Act[]]): boolean {
  const [a, b] = lists.map((acts) => acts.map(({ action }) => action));
  return isDeepStrictEqual(a, b);
}
