import type { Check } from '../contracts/report.ts';

/** The ledger or the workspace contradicts the report. */
export const failed = (text: string): Check => ({ by: 'code', status: 'failed', text });

/** Nothing bears the report out. */
export const unconfirmed = (text: string): Check => ({ by: 'code', status: 'unconfirmed', text });

/** Code has confirmed some of the content. Only this can make a result `verified`. */
export const confirmed = (text: string): Check => ({ by: 'code', status: 'passed', text });

/** Something exists or took place, which says nothing of the content. */
export const noted = (text: string): Check => ({ by: 'file', status: 'passed', text });

/** One check that names all the items, or none if there are none. */
export function naming(items: string[], check: (items: string[]) => Check): Check[] {
  return items.length > 0 ? [check([...new Set(items)])] : [];
}
