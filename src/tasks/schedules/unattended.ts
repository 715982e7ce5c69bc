// What is different about a run that nobody is waiting for.

import type { Db } from '../../store/schema.ts';
import { nameOfStep } from '../ledger/cut-off.ts';
import { outsideSteps } from '../ledger/ledger.ts';
import type { Run } from '../runs.ts';

const ALL_CLEAR = /^\W*NOTHING TO REPORT\b[\s*.:。：—-]*/;

export function limitsOf(quiet: boolean): string[] {
  return [
    'This run is one of a schedule, and nobody is there. Do the work now, and make an assumption where you would ask.',
    quiet &&
      'The person wants to hear only if there is something to tell, as the request defines it. If you have checked and there is not, begin your report with the English words NOTHING TO REPORT.',
  ].filter((limit) => limit !== false);
}

export function isAllClear(text: string): boolean {
  return ALL_CLEAR.test(text);
}

/** An all-clear that review doubts is news in itself. */
export function staysSilent({ origin, state, verdict, report }: Run): boolean {
  const isSound = state === 'done' && verdict !== 'rejected' && verdict !== 'partial';
  return (
    origin.unattended?.quiet === true && isSound && !report?.risks.length && isAllClear(report?.text ?? '')
  );
}

/** The acts that it was refused, for want of anyone to approve them. */
export async function withheldActs(db: Db, run: Run): Promise<string[]> {
  if (!run.origin.unattended) return [];
  return (await outsideSteps(db, run).where('refused', '=', 1).execute()).map(nameOfStep);
}
