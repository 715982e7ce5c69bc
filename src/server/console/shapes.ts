// What the console's routes answer. The page is compiled against these types too.

import type { Root } from 'mdast';
import type { Button } from '../../contracts/adapter.ts';
import type { Brief } from '../../contracts/brief.ts';
import type { Wait } from '../../contracts/executor.ts';
import type { ExpertState, Finding, Risk } from '../../contracts/expert.ts';
import type { Check, Verdict } from '../../contracts/report.ts';
import type { RunState, StoredFile } from '../../contracts/task.ts';
import type { Effect } from '../../contracts/tool.ts';

/** Markdown travels as a tree, so the page never parses anyone's text. */
export type Prose = Root;

export interface Line {
  id: string;
  /** The operator wrote it. */
  own: boolean;
  at: number;
  prose: Prose;
  footer?: string;
  buttons: Button[];
  files: StoredFile[];
  /** The names of the files that the operator sent with it. */
  attached: string[];
  task: number | null;
}

export interface Chat {
  lines: Line[];
  /** A message has not been answered yet. */
  thinking: boolean;
}

export interface TaskRow {
  id: number;
  title: string;
  expert: string;
  requester: string;
  state: RunState;
  verdict: Verdict | null;
  progress: string | null;
  at: number;
}

/** What a task wants from a person. */
export interface Need {
  task: TaskRow;
  for: Wait['for'] | 'interruption';
  prose: Prose;
  options: string[];
  files: StoredFile[];
  ask?: number;
  mayBeChecked: boolean;
}

export interface Attention {
  needs: Need[];
  undelivered: {
    id: number;
    scope: string;
    task: number | null;
    error: string;
    retrying: boolean;
    at: number;
  }[];
}

export interface Call {
  id: number;
  tool: string;
  effect: Effect;
  input: string;
  output: string;
  outcome: 'ok' | 'failed' | 'refused' | 'open';
  selfReported: boolean;
  at: number;
  endedAt: number | null;
}

export interface Round {
  number: number;
  isRework: boolean;
  request: string;
  at: number;
  calls: Call[];
}

export interface PlanNode {
  title: string;
  goal: string;
  standing: 'ahead' | 'due' | 'working' | 'done' | 'skipped' | 'failed' | 'blocked' | 'disputing';
  task?: number;
  /** The nodes that it waits for, by their places in the list. They all come before it. */
  after: number[];
}

export interface TaskDetail extends TaskRow {
  /** The plan that it is a step of. */
  root?: number;
  reason?: Prose;
  brief: Brief;
  need?: Need;
  result?: Prose;
  checks: Check[];
  files: StoredFile[];
  rounds: Round[];
  plan?: PlanNode[];
  spend: { model: string; calls: number; tokens: number; cost: number | null }[];
  tookMs?: number;
}

export interface ExpertRow {
  id: string;
  title: string;
  summary: string;
  version: string;
  state: ExpertState;
  hasUpdate: boolean;
}

export interface ExpertDetail extends ExpertRow {
  /** Of the newest version, which the findings and the permissions are of too. */
  hash: string;
  description: string;
  source: string;
  bundled: boolean;
  risk: Risk;
  lists: Record<'can' | 'cannot' | 'examples' | 'permissions', string[]>;
  findings: { level: Finding['level']; waived: boolean; prose: Prose }[];
  granted: boolean;
  needsGrant: boolean;
  /** How a waiting update changes its permissions. */
  change?: Prose;
  versions: { hash: string; version: string; at: number; role?: 'current' | 'next' | 'previous' }[];
  history: { action: string; actor: string; note: string; reason: string; at: number }[];
}

export interface Outcome {
  ok: boolean;
  prose: Prose;
}

export interface Routing {
  /** Set where no model would be asked. */
  expert?: string;
  reason: Prose;
  candidates: { id: string; title: string; score: number }[];
}

export interface Figures {
  days: { day: string; tasks: number; tokens: number; cost: number }[];
  verdicts: Record<Verdict, number>;
  routed: Record<'name' | 'shortcut' | 'router' | 'model', number>;
  experts: { title: string | null; tokens: number; cost: number | null }[];
}
