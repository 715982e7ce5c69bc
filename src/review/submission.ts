import type { Redact } from '../config/secrets.ts';
import type { Brief } from '../contracts/brief.ts';
import type { Card } from '../contracts/expert.ts';
import type { Report } from '../contracts/report.ts';
import type { Entry } from '../contracts/tool.ts';
import type { Launch } from '../tools/sandbox.ts';
import type { Changes } from './changes.ts';

/** A report, and what it is held against. */
export interface Submission {
  report: Report;
  brief: Brief;
  card: Card;
  /** Every call of the task so far, oldest first. */
  ledger: Entry[];
  /** What people have given the task in their own words: each request, its background, and what they added. */
  said: string[];
  /** The files that people attached, as they were sent. */
  attachments: { name: string; read(): Promise<Buffer> }[];
  /** The workspace files that were added or changed for this request. */
  written: string[];
  /** There where the workspace is a clone. */
  changes?: Changes;
  pack: string;
  workspace: string;
  /** Runs the pack's checks. */
  launch: Launch;
  fileMegabytes: number;
  redact: Redact;
  signal: AbortSignal;
}
