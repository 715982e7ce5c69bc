import type { Redact } from '../config/secrets.ts';
import type { Brief } from '../contracts/brief.ts';
import type { Card } from '../contracts/expert.ts';
import type { Report } from '../contracts/report.ts';

/** A report, and what it is held against. */
export interface Submission {
  report: Report;
  brief: Brief;
  card: Card;
  pack: string;
  workspace: string;
  fileMegabytes: number;
  redact: Redact;
  signal: AbortSignal;
}
