import type { Check, Verdict } from '../contracts/report.ts';

export function verdictOf(checks: Check[]): Verdict {
  const passed = (by: Check['by']) => checks.some((check) => check.by === by && check.status === 'passed');

  if (checks.some(({ status }) => status === 'failed')) return 'rejected';
  if (!passed('code') && !passed('model')) return 'unchecked';
  if (checks.some(({ status }) => status === 'unconfirmed')) return 'partial';
  return passed('code') ? 'verified' : 'reviewed';
}
