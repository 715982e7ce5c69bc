// Puts a run in the form in which an executor sees it. All that it does passes the risk gate, and the lease.

import type { Redact } from '../../config/secrets.ts';
import type { Assignment, Step } from '../../contracts/executor.ts';
import type { Caller, Tool } from '../../contracts/tool.ts';
import type { Db } from '../../store/schema.ts';
import { prepareCall } from '../../tools/call.ts';
import type { Kit } from '../../tools/toolbox.ts';
import { RiskGate } from '../asks/risk-gate.ts';
import { hasActedOutside, recordClaim } from '../ledger/ledger.ts';
import type { Lease } from './lease.ts';

/** What is settled before the work begins. */
type Given = Pick<
  Assignment,
  'brief' | 'card' | 'tier' | 'lookupTools' | 'home' | 'transcript' | 'progress' | 'tell'
>;

export function assignmentOf(
  db: Db,
  lease: Lease,
  redact: Redact,
  { offered, withheld }: Kit,
  caller: Omit<Caller, 'callKey'>,
  given: Given,
): Assignment {
  const { run } = lease;
  const { brief, card } = given;
  const { pack, workspace, signal } = caller;
  const { adviceOnly } = card.permissions;

  const gate = new RiskGate(db, lease, redact, adviceOnly);
  const prepare = (step: Step, tools = [...offered, ...withheld]) =>
    prepareCall(tools, step, { ...caller, callKey: `${run.id}:${step.id}` });

  return {
    ...given,
    pack,
    workspace,
    inClone: caller.repo !== undefined,
    signal,
    tools: offered,
    call: async (step, sequence = []) =>
      gate.pass(await prepare(step), () => Promise.all(sequence.map((each) => prepare(each)))),

    async callApproved(step) {
      const asking = offered.map((tool): Tool => ({ ...tool, effect: 'outside', effectOf: undefined }));
      return gate.pass(await prepare(step, asking));
    },

    note: (step, effect, result) => recordClaim(lease, redact, step, effect, result),
    changedOutside: () => hasActedOutside(db, run),

    record(step, effect, make) {
      // A program's grant stands for what it does, unless its card says that much is at stake.
      const asks = card.risk === 'high' && effect === 'outside' && !adviceOnly;
      const action = asks ? { line: `run ${card.id}`, detail: brief.request } : undefined;
      return gate.pass({ step, effect, action, make });
    },
  };
}
