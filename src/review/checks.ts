import { setImmediate } from 'node:timers/promises';
import type { Check } from '../contracts/report.ts';
import { actions } from './checks/actions.ts';
import { dates } from './checks/dates.ts';
import { errands } from './checks/errands.ts';
import { excerpts } from './checks/excerpts.ts';
import { failures } from './checks/failures.ts';
import { figures } from './checks/figures.ts';
import { forbidden } from './checks/forbidden.ts';
import { length } from './checks/length.ts';
import { links } from './checks/links.ts';
import { looks } from './checks/looks.ts';
import { obedience } from './checks/obedience.ts';
import { placeholders } from './checks/placeholders.ts';
import { quotations } from './checks/quotations.ts';
import { staleFiles } from './checks/stale-files.ts';
import { statedLength } from './checks/stated-length.ts';
import { steering } from './checks/steering.ts';
import { testRuns } from './checks/test-runs.ts';
import { versions } from './checks/versions.ts';
import type { Dossier, LedgerCheck } from './dossier.ts';

const CHECKS: LedgerCheck[] = [
  staleFiles,
  placeholders,
  links,
  quotations,
  excerpts,
  figures,
  dates,
  versions,
  statedLength,
  testRuns,
  actions,
  errands,
  looks,
  failures,
  forbidden,
  length,
  steering,
  obedience,
];

/** The grounds have to fit on a phone. */
const MOST_OF_A_KIND = 3;

export async function holdAgainstLedger(dossier: Dossier): Promise<Check[]> {
  const checks = new Map<string, Check>();

  for (const check of CHECKS) {
    // Lets the gateway answer messages in between.
    await setImmediate();

    const results = [...new Map(check(dossier).map((result) => [result.text, result])).values()];
    for (const status of ['failed', 'unconfirmed', 'passed']) {
      const alike = results.filter((result) => result.status === status);
      for (const result of alike.slice(0, MOST_OF_A_KIND)) {
        // Two checks can find fault with one claim, and the milder must not hide the graver.
        if (checks.get(result.text)?.status !== 'failed') checks.set(result.text, result);
      }
    }
  }
  return [...checks.values()];
}
