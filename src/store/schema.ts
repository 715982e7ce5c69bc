// The tables, one schema for SQLite and PostgreSQL. Times are milliseconds since 1970, and flags are 0 or 1.

import type { Generated, Kysely, Transaction } from 'kysely';
import type { Inbound, Outgoing, Reaction } from '../contracts/adapter.ts';
import type { Brief } from '../contracts/brief.ts';
import type { Offer, Role } from '../contracts/crew.ts';
import type { Step, Wait } from '../contracts/executor.ts';
import type { Card, CardText, ExpertState, Finding } from '../contracts/expert.ts';
import type { Compiled, Duty, Part, Teamwork } from '../contracts/plan.ts';
import type { RepoSettings, Source } from '../contracts/repo.ts';
import type { Check, Report, Verdict } from '../contracts/report.ts';
import type { Rule } from '../contracts/schedule.ts';
import type { Origin, RunState, StoredFile } from '../contracts/task.ts';
import type { Bilingual, Language } from '../contracts/text.ts';
import type { TierChoice } from '../contracts/tier.ts';
import type { Action, Effect, Need, ToolResult } from '../contracts/tool.ts';
import type { Json } from './json.ts';
import type { Lane } from './queue.ts';

type Flag = 0 | 1;

/** The columns of every row that derives from a message. */
interface Owned {
  id: Generated<number>;
  scope: string;
  author: string;
  created_at: number;
}

/** Events that were acknowledged. A redelivery finds its row here and does nothing. */
export interface InboxTable extends Owned {
  platform: string;
  event_id: string;
  message_id: string | null;
  conversation: string;
  language: Language;
  event: Json<Inbound>;
  /** The command's name, or null for a message that takes a turn. */
  command: string | null;
  /**
   * `aside`: said to a colleague in one of our threads.
   * `held`: a file that waits for words about it. `merged`: it became part of another message's burst.
   * `dropped`: called off by `stop`, `new` or its deletion. `refused`: not admitted, or over a limit.
   */
  state: 'pending' | 'done' | 'aside' | 'held' | 'merged' | 'dropped' | 'refused';
  /** The event has what `lookUp` adds. */
  looked_up: Generated<Flag>;
  /** When it was set aside because no model was responding. */
  saved_at: number | null;
  task_id: number | null;
}

export type Content =
  { kind: 'message'; message: Outgoing; files: StoredFile[] } | { kind: 'reaction'; reaction: Reaction };

export interface OutboxTable extends Owned {
  /** Random, so that two installations that share an app never share an idempotency key. */
  key: string;
  platform: string;
  conversation: string;
  inbox_id: number | null;
  task_id: number | null;
  run_id: number | null;
  /** The ask that it shows. It is edited once that is settled. */
  ask_id: number | null;
  purpose: 'reply' | 'notice' | 'announcement' | 'question' | 'result' | 'preview' | 'reaction';
  origin: Json<Origin>;
  content: Json<Content>;
  /** `failed` waits for an admin, who may retry it or drop it. */
  state: 'pending' | 'sent' | 'failed' | 'dropped';
  /** The content is edited on the platform whenever `shown` lags behind `revision`. */
  revision: Generated<number>;
  shown: Generated<number>;
  failures: Generated<number>;
  /** When an admin last asked for it to be tried again. */
  retried_at: number | null;
  /** An attempt at the next part may have arrived. */
  unsure: Generated<Flag>;
  error: string | null;
}

/** The platform messages that an outbox row became, which is how a quote finds its task. */
interface PostsTable {
  outbox_id: number;
  part: number;
  scope: string;
  message_id: string | null;
}

export interface TasksTable extends Owned {
  /** For a step: its plan, and the task above them all, which is the one that people know. */
  parent_id: number | null;
  root_id: number | null;
  part: Json<Part> | null;
  kind: 'expert' | 'shortcut';
  /** A caller's idempotency key. */
  key: string | null;
  conversation: string;
  title: string;
  /** The folder or repository that its caller gave. */
  folder: string | null;
  /** The machine that has that folder. */
  host: string | null;
  source: Json<Source> | null;
  /** The worker whose disk holds the workspace, where there are several. */
  worker: string | null;
  /** An admin is trying an expert out, so it may change nothing outside. */
  trial: Flag;
  /** The words that routing may learn once its expert is confirmed. Null if they cannot stand alone. */
  example: string | null;
  /** Someone has pressed Wrong expert on it. */
  disputed: Generated<Flag>;
  /** How often its budget was raised. */
  top_ups: Generated<number>;
}

export type RoutedBy =
  'name' | 'shortcut' | 'router' | 'model' | 'follow-up' | 'rework' | 'trial' | 'plan' | 'schedule';

export interface RunsTable extends Owned {
  task_id: number;
  /** Counts from 1 within the task. */
  number: number;
  origin: Json<Origin>;
  expert: string | null;
  pack_hash: string | null;
  routed_by: RoutedBy;
  /** Why this expert, in the user's language. */
  reason: string;
  brief: Json<Brief>;
  /** The one tool call that a shortcut is. */
  shortcut: Json<Step> | null;
  /** Makes it a plan's own run, which has no workspace and no slot. */
  team: Json<Teamwork> | null;
  /** For a step: the run of its plan. */
  parent_id: number | null;
  duty: Json<Duty> | null;
  /** A step that needs a person, while another of its plan has their attention. */
  untold: Json<{ request?: Request }> | null;
  state: RunState;
  /** Rises whenever the run changes hands. A write with an older epoch is refused. */
  epoch: Generated<number>;
  recoveries: Generated<number>;
  /** How many runs before it were sent back by review, for the same request. */
  reworks: Generated<number>;
  tier: Json<TierChoice> | null;
  /** The shared folder that it has to itself until it ends. */
  holds: string | null;
  /** When it last joined the line for a coding agent. */
  in_line_since: number | null;
  progress: string | null;
  wait: Json<Wait> | null;
  /** Set once its thread has been told that no model responds. `since` is there while that lasts. */
  outage: Json<{ since?: number }> | null;
  report: Json<Report> | null;
  checks: Json<Check[]> | null;
  verdict: Verdict | null;
  /** Why it ended with no report, in the user's language. */
  ending: string | null;
  started_at: number | null;
  ended_at: number | null;
}

/** What people say to a run that has started: corrections, and answers to its questions. */
interface SteeringTable extends Owned {
  run_id: number;
  origin: Json<Origin>;
  text: string;
  heard: Generated<Flag>;
}

interface TranscriptsTable extends Owned {
  task_id: number;
  run_id: number;
  entry: Json<unknown>;
}

interface LedgerTable extends Owned {
  run_id: number;
  step_id: string;
  tool: string;
  effect: Effect;
  input: Json<unknown>;
  /** Null from the intent until the outcome is known. */
  ok: Flag | null;
  output: string | null;
  refused: Generated<Flag>;
  read_back: Json<ToolResult> | null;
  self_reported: Generated<Flag>;
  ended_at: number | null;
}

/** One call that needs approval. */
export interface Act {
  step: string;
  action: Action;
}

export type Request =
  | { for: 'answer'; question: string; options: string[] }
  | { for: 'approval'; acts: Act[] }
  | { for: 'grant'; step: string; need: Need };

/** What a run has asked of a person. */
export interface AsksTable extends Owned {
  /** For a step's ask, the root task. */
  task_id: number;
  run_id: number;
  request: Json<Request>;
  /** `spent`: approved, and then cut off, so that doing it again needs a new approval. */
  state: 'open' | 'answered' | 'approved' | 'denied' | 'expired' | 'withdrawn' | 'spent';
  expires_at: number;
  /** For the operator's own look: `outcome` has only the name that they showed. */
  settled_by: string | null;
  /** How it was settled, in the user's language. */
  outcome: string | null;
  /** Why it was denied, in the approver's words. */
  reason: string | null;
}

export interface StandingApprovalsTable {
  id: Generated<number>;
  expert: string;
  /** An action's line. */
  pattern: string;
  /** With this, it covers one exact action. Without, any whose line fits, where `*` stands for any text. */
  detail: string | null;
}

export interface SchedulesTable extends Owned {
  origin: Json<Origin>;
  /** Its author may be admitted only as one of these. */
  organisation: string | null;
  /** Null for a reminder. */
  expert: string | null;
  request: string;
  rule: Json<Rule>;
  zone: string;
  quiet: Flag;
  /** Null while it is paused. */
  next_at: number | null;
  last_task: number | null;
  /** In a row, before the last task. */
  failures: Generated<number>;
}

interface FilesTable extends Owned, StoredFile {
  task_id: number;
  run_id: number;
  role: 'input' | 'result';
}

interface NotesTable extends Owned {
  key: string;
  text: string;
}

/** An entry of a notebook. One about a person has no expert, and that person as its scope. */
interface NotebookEntriesTable extends Owned {
  expert: string;
  text: string;
}

/** What can be searched. */
export interface PassagesTable extends Owned {
  /** A result's kind is its verdict. */
  kind: 'said' | 'answer' | Exclude<Verdict, 'rejected'>;
  inbox_id: number | null;
  task_id: number | null;
  text: string;
  terms: string;
}

export interface DigestsTable {
  scope: string;
  subject: string;
  /** The last message, or the end of the last run, that was looked at for notes. */
  read_to: number;
  summary: string;
  /** The summary stands in for all that was said before this time. */
  summarised_to: number;
}

/** What a team has learnt, or has made of a record in its pack. */
interface TeamRecordsTable extends Owned {
  team: string;
  /** Its id in `evolutions.json`. */
  name: string;
  entry: Json<Record<string, unknown>>;
  dropped: Flag;
}

interface RoutingExamplesTable extends Owned {
  /** It outlives its task. */
  task_id: number;
  expert: string;
  text: string;
  kind: 'confirmed' | 'corrected';
}

interface UsageTable extends Owned {
  /** In the gateway's time zone. */
  day: string;
  /** Usage outlives its task, so it names the expert itself. Null for the main agent. */
  expert: string | null;
  /** For a step, the root task, whose budget it shares. */
  task_id: number | null;
  run_id: number | null;
  purpose: 'turn' | 'run' | 'review' | 'card' | 'memory' | 'embedding';
  model: string;
  input_tokens: number;
  output_tokens: number;
  /** In millionths of the price's currency, or null for a model with no price. */
  cost: number | null;
}

/** One version of one expert, named by the hash of its files. */
export interface PacksTable {
  hash: string;
  expert: string;
  source: string;
  card: Json<Card>;
  findings: Json<Finding[]>;
  validated: Flag;
  granted: Flag;
  /** What admins have granted beyond what it asks for. */
  added: Json<Need[]> | null;
  /** What a model has added to its card. Null until one has been asked. */
  completion: Json<CardText> | null;
  /** A team's, once it has been compiled. */
  compiled: Json<Compiled> | null;
  created_at: number;
}

export interface ExpertsTable {
  id: string;
  state: ExpertState;
  hash: string;
  /** A newer version that waits beside the serving one. */
  next_hash: string | null;
  previous_hash: string | null;
  /** An admin's changes to its card. */
  edits: Json<CardText> | null;
}

/** The files that a run has changed, those of them that still exist, or the taking back of its changes. */
export type Errand = 'changes' | 'written' | 'undo';

export interface Found {
  files: string[];
  /** Those that an undo has left, since someone else changed them too. */
  left?: string[];
}

export type Answer = Found | { refusal: Bilingual };

/** What one process asks of the worker that has a workspace. */
interface ErrandsTable extends Owned {
  task_id: number;
  run_id: number;
  errand: Errand;
  answer: Json<Answer> | null;
}

/** The SQLite queue's leases. */
export interface JobsTable {
  id: Generated<number>;
  lane: Lane;
  subject: number;
  key: string | null;
  label: string;
  due_at: number;
  owner: string | null;
  attempts: number;
}

export interface Schema {
  inbox: InboxTable;
  outbox: OutboxTable;
  posts: PostsTable;
  tasks: TasksTable;
  runs: RunsTable;
  steering: SteeringTable;
  transcripts: TranscriptsTable;
  ledger: LedgerTable;
  asks: AsksTable;
  standing_approvals: StandingApprovalsTable;
  schedules: SchedulesTable;
  files: FilesTable;
  notes: NotesTable;
  /** A DM's owner has chosen to have its notes kept in the table at this address. */
  consents: Owned & { place: string };
  notebook_entries: NotebookEntriesTable;
  passages: PassagesTable;
  digests: DigestsTable;
  team_records: TeamRecordsTable;
  routing_examples: RoutingExamplesTable;
  embeddings: { key: string; vector: Buffer };
  usage: UsageTable;
  blobs: { hash: string; bytes: Buffer; stored_at: number };
  packs: PacksTable;
  pack_files: { pack_hash: string; path: string; blob_hash: string; executable: Flag };
  experts: ExpertsTable;
  /** Every change to the roster. Its last id doubles as the roster's revision. */
  audit: {
    id: Generated<number>;
    expert: string;
    action: string;
    actor: string;
    note: string;
    reason: string;
    created_at: number;
  };
  /** How the entries of the homes' `experts` folders looked when they were read. */
  folder_stamps: { stamp: string };
  /** Those admitted in a chat. `added_by` is the only record of who let them in. */
  members: { subject: string; role: 'admin' | 'user'; added_by: string; created_at: number };
  repos: { name: string; settings: Json<RepoSettings> };
  /** The greatest difficulty that the economy group gets, where an admin has changed it. */
  economy_limits: { expert: string; difficulty: number };
  bookmarks: { name: string; value: string };
  api_calls: { platform: string; month: string; calls: number };
  /** The processes that share the store. */
  crew: { id: string; role: Role; host: string; offer: Json<Offer>; seen_at: number };
  errands: ErrandsTable;
  jobs: JobsTable;
  migrations: { number: number; applied_at: number };
}

/** For reading, inside a transaction or outside one. */
export type Db = Kysely<Schema>;
/** For writes that must commit together. Using the outer `Db` while one is open deadlocks on SQLite. */
export type Tx = Transaction<Schema>;
