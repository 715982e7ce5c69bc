import type { Redact } from '../config/secrets.ts';
import type { Brief } from '../contracts/brief.ts';
import type { Card } from '../contracts/expert.ts';
import type { Report } from '../contracts/report.ts';
import type { Launch } from '../tools/sandbox.ts';

/** A report, and what it is held against. */
export interface Submission {
  report: Report;
  brief: Brief;
  card: Card;
  pack: string;
  workspace: string;
  /** Runs the pack's checks. */
  launch: Launch;
  fileMegabytes: number;
  redact: Redact;
  signal: AbortSignal;
}
