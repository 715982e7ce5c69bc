// Every call of a run passes here on its way to the ledger. One that would act outside the workspace goes on only if
// a person has approved that very act, whatever the model says or believes.

import { isDeepStrictEqual } from 'node:util';
import { type Redact, redactAll } from '../../config/secrets.ts';
import type { Need, ToolResult } from '../../contracts/tool.ts';
import type { Act, Db } from '../../store/schema.ts';
import type { Call } from '../../tools/call.ts';
import { leftUnknown } from '../ledger/cut-off.ts';
import { outcomesOf, record } from '../ledger/ledger.ts';
import type { Lease } from '../runner/lease.ts';
import { unheardBy } from '../steering.ts';
import { asksOfRequest, Parked } from './asks.ts';
import { type Clearance, clearanceOf } from './clearance.ts';
import { standingApprovals } from './standing.ts';

const MOST_GRANTS_ASKED = 3;

export class RiskGate {
  constructor(
    private readonly db: Db,
    private readonly lease: Lease,
    private readonly redact: Redact,
    private readonly adviceOnly: boolean,
  ) {}

  /** Throws `Parked` where a person must decide first. `sequence` gives all the calls that this is one of. */
  async pass(call: Call, sequence = async (): Promise<Call[]> => []): Promise<ToolResult> {
    const { step, effect, action } = call;
    const clearance = action && (await this.clear({ step: step.id, action }, await sequence()));
    if (clearance?.is === 'to ask') throw new Parked({ for: 'approval', acts: clearance.acts });

    const work =
      clearance?.is === 'refused'
        ? async () => ({ ok: false, text: clearance.why, refused: true })
        : call.make;
    const { need, ...result } = await record(this.lease, this.redact, step, effect, work);

    if (need && (await this.mayAskFor(need))) throw new Parked({ for: 'grant', step: step.id, need });
    return result;
  }

  private async clear(act: Act, sequence: Call[]): Promise<Clearance> {
    const { db, lease, redact, adviceOnly } = this;
    const { run } = lease;

    // The ledger answers for a step that it already has.
    const outcomes = await outcomesOf(db, run);
    if (outcomes.has(act.step)) return { is: 'clear' };

    const at = sequence.findIndex(({ step }) => step.id === act.step);
    const later = sequence
      .slice(at + 1)
      .flatMap(({ step, action }) => (action ? { step: step.id, action } : []));

    // After a rework or a step that was cut off, an act may be a repeat, so a person always looks.
    const mayRepeat = run.reworks > 0 || (await leftUnknown(db, run));

    return clearanceOf({
      ...redactAll({ act, later }, redact),
      broken: sequence.slice(0, at).some(({ step }) => outcomes.get(step.id)?.ok === false),
      adviceOnly,
      unattended: run.origin.unattended !== undefined,
      unheard: (await unheardBy(db, run)).length > 0,
      standing: run.expert && !mayRepeat ? await standingApprovals(db, run.expert) : [],
      run: run.id,
      asks: await asksOfRequest(db, run),
    });
  }

  private async mayAskFor(need: Need): Promise<boolean> {
    const { run } = this.lease;
    const asks = await asksOfRequest(this.db, run);
    const needs = asks.flatMap(({ request }) => (request.for === 'grant' ? [request.need] : []));

    return (
      !run.shortcut &&
      !run.origin.unattended &&
      needs.length < MOST_GRANTS_ASKED &&
      !needs.some((asked) => isDeepStrictEqual(asked, need))
    );
  }
}
