// The seam between a run and whatever does its work.

import type { Brief } from './brief.ts';
import type { Card } from './expert.ts';
import type { Report } from './report.ts';
import type { StoredFile } from './task.ts';
import type { Tier } from './tier.ts';
import type { Effect, ToolResult, ToolSpec } from './tool.ts';

/** Why a run is parked. A waiting run is a stored checkpoint, with no process and no slot. */
export interface Wait {
  /** A budget of its own can be raised; a daily one starts again tomorrow. */
  for: 'answer' | 'approval' | 'grant' | 'task budget' | 'daily budget';
  /** What the person is told. */
  question: string;
  options: string[];
  /** The stored ask that a person's decision settles. A budget has none. */
  ask?: number;
  /** What a top-up of the budget would add, in words. */
  more?: string;
  footer?: string;
  files?: StoredFile[];
  /** It goes to the approvers only once the requester has agreed. */
  held?: boolean;
}

export type Outcome =
  | { kind: 'report'; report: Report }
  | { kind: 'failure'; reason: string }
  | { kind: 'wait'; wait: Wait }
  /** What it depends on is down for now. Run again later, it goes on from its transcript. */
  | { kind: 'outage'; reason: string; retryInMs: number };

export interface Step {
  /** Unique within the run, and the same when the run is resumed. */
  id: string;
  tool: string;
  input: unknown;
}

/** An executor's own record of a task. Only the executor knows the shape of its entries. */
export interface Transcript {
  /** Entries from the task's earlier runs. */
  earlier: unknown[];
  /** Entries that this run made before it waited or crashed. */
  current: unknown[];
  append(entries: unknown[]): Promise<void>;
  /** Appends, once each, what the user has said since the last call, and returns the new entries. */
  hear<Entry>(toEntry: (words: string) => Entry): Promise<Entry[]>;
}

/** One run, as its executor sees it. Each method rejects once the run is stopped, taken over or parked for a person. */
export interface Assignment {
  brief: Brief;
  card: Card;
  /** The folder of the expert's pack. */
  pack: string;
  workspace: string;
  /** The workspace is a git clone, whose changes the gateway attaches as a diff. */
  inClone?: boolean;
  /** A place for the executor's own files, outside the workspace. It lasts as long as the task, and may not exist yet. */
  home: string;
  tier: Tier;
  transcript: Transcript;
  /** The tools that the expert was granted. */
  tools: ToolSpec[];
  /** Where the request is a quick lookup, those of them that it needs. An executor may start with no others. */
  lookupTools?: ToolSpec[];
  /** Calls one of them, through the risk gate and the ledger. One approval covers the sequence that it is in. */
  call(step: Step, sequence?: Step[]): Promise<ToolResult>;
  /** As `call`, but a person must approve it, however little it reaches. */
  callApproved(step: Step): Promise<ToolResult>;
  /** Does the executor's own work through the ledger. A step that has an outcome is not done again. */
  record(step: Step, effect: Effect, work: () => Promise<ToolResult>): Promise<ToolResult>;
  /** Puts in the ledger what an agent says that it did. It is marked as self-reported, and proves nothing. */
  note(step: Step, effect: Exclude<Effect, 'outside'>, result: ToolResult): Promise<void>;
  /** Whether the run has begun any act outside its workspace. */
  changedOutside(): Promise<boolean>;
  progress(text: string): void;
  /** Posts a notice in the task's thread. */
  tell(text: string): Promise<void>;
  signal: AbortSignal;
}

/** Where and as whom a run works: enough to start a program for it. */
export type Site = Pick<Assignment, 'card' | 'pack' | 'workspace' | 'home' | 'tier' | 'signal'>;

export interface Executor {
  /** A failure is an outcome. It rejects only when `signal` aborts or its assignment rejects, having ended whatever it started. */
  run(assignment: Assignment): Promise<Outcome>;
}
