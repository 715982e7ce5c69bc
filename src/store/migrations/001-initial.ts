import { type CreateTableBuilder, type Kysely, sql } from 'kysely';
import { createSearchIndex } from '../search-index.ts';

export type Dialect = 'sqlite' | 'postgres';

/** A column is its type, with `?` if it may be null, and then any constraint in SQL. */
type Columns = Record<string, string>;

const owned: Columns = { id: 'id', scope: 'text', author: 'text', created_at: 'bigint' };
const counter = 'integer default 0';
const task = 'integer references tasks (id) on delete cascade';
const run = 'integer references runs (id) on delete cascade';

const TABLES: Record<string, Columns> = {
  blobs: { hash: 'text primary key', bytes: 'bytea', stored_at: 'bigint' },
  bookmarks: { name: 'text primary key', value: 'text' },
  api_calls: { platform: 'text', month: 'text', calls: 'integer' },
  packs: {
    hash: 'text primary key',
    expert: 'text',
    source: 'text',
    card: 'text',
    findings: 'text',
    validated: 'integer',
    granted: 'integer',
    added: 'text?',
    completion: 'text?',
    compiled: 'text?',
    created_at: 'bigint',
  },
  pack_files: {
    pack_hash: 'text references packs (hash) on delete cascade',
    path: 'text',
    blob_hash: 'text references blobs (hash)',
    executable: 'integer',
  },
  experts: {
    id: 'text primary key',
    state: 'text',
    hash: 'text references packs (hash)',
    next_hash: 'text? references packs (hash)',
    previous_hash: 'text? references packs (hash)',
    edits: 'text?',
  },
  audit: {
    id: 'id',
    expert: 'text',
    action: 'text',
    actor: 'text',
    note: 'text',
    reason: 'text',
    created_at: 'bigint',
  },
  folder_stamps: { stamp: 'text primary key' },
  repos: { name: 'text primary key', settings: 'text' },
  economy_limits: { expert: 'text primary key', difficulty: 'integer' },
  members: { subject: 'text primary key', role: 'text', added_by: 'text', created_at: 'bigint' },
  tasks: {
    ...owned,
    parent_id: 'integer? references tasks (id) on delete cascade',
    root_id: 'integer?',
    part: 'text?',
    kind: 'text',
    key: 'text? unique',
    conversation: 'text',
    title: 'text',
    folder: 'text?',
    host: 'text?',
    source: 'text?',
    worker: 'text?',
    trial: counter,
    example: 'text?',
    disputed: counter,
    top_ups: counter,
  },
  runs: {
    ...owned,
    task_id: task,
    number: 'integer',
    origin: 'text',
    expert: 'text?',
    pack_hash: 'text?',
    routed_by: 'text',
    reason: 'text',
    brief: 'text',
    shortcut: 'text?',
    team: 'text?',
    parent_id: 'integer?',
    duty: 'text?',
    untold: 'text?',
    state: 'text',
    epoch: counter,
    recoveries: counter,
    reworks: counter,
    tier: 'text?',
    holds: 'text?',
    in_line_since: 'bigint?',
    progress: 'text?',
    wait: 'text?',
    outage: 'text?',
    report: 'text?',
    checks: 'text?',
    verdict: 'text?',
    ending: 'text?',
    started_at: 'bigint?',
    ended_at: 'bigint?',
  },
  steering: { ...owned, run_id: run, origin: 'text', text: 'text', heard: counter },
  transcripts: { ...owned, task_id: task, run_id: run, entry: 'text' },
  ledger: {
    ...owned,
    run_id: run,
    step_id: 'text',
    tool: 'text',
    effect: 'text',
    input: 'text',
    ok: 'integer?',
    output: 'text?',
    refused: counter,
    read_back: 'text?',
    self_reported: counter,
    ended_at: 'bigint?',
  },
  asks: {
    ...owned,
    task_id: task,
    run_id: run,
    request: 'text',
    state: 'text',
    expires_at: 'bigint',
    settled_by: 'text?',
    outcome: 'text?',
    reason: 'text?',
  },
  standing_approvals: { id: 'id', expert: 'text', pattern: 'text', detail: 'text?' },
  schedules: {
    ...owned,
    origin: 'text',
    organisation: 'text?',
    expert: 'text?',
    request: 'text',
    rule: 'text',
    zone: 'text',
    quiet: 'integer',
    next_at: 'bigint?',
    last_task: 'integer?',
    failures: counter,
  },
  files: {
    ...owned,
    task_id: task,
    run_id: run,
    role: 'text',
    name: 'text',
    hash: 'text references blobs (hash)',
    size: 'integer',
  },
  notes: { ...owned, key: 'text unique', text: 'text' },
  consents: { ...owned, place: 'text' },
  team_records: { ...owned, team: 'text', name: 'text', entry: 'text', dropped: 'integer' },
  routing_examples: { ...owned, task_id: 'integer', expert: 'text', text: 'text unique', kind: 'text' },
  embeddings: { key: 'text primary key', vector: 'bytea' },
  usage: {
    ...owned,
    day: 'text',
    expert: 'text?',
    task_id: 'integer?',
    run_id: 'integer?',
    purpose: 'text',
    model: 'text',
    input_tokens: 'integer',
    output_tokens: 'integer',
    cost: 'bigint?',
  },
  inbox: {
    ...owned,
    platform: 'text',
    event_id: 'text',
    message_id: 'text?',
    conversation: 'text',
    language: 'text',
    event: 'text',
    command: 'text?',
    looked_up: counter,
    saved_at: 'bigint?',
    state: 'text',
    task_id: 'integer?',
  },
  outbox: {
    ...owned,
    key: 'text',
    platform: 'text',
    conversation: 'text',
    inbox_id: 'integer?',
    task_id: 'integer?',
    run_id: 'integer?',
    ask_id: 'integer?',
    purpose: 'text',
    origin: 'text',
    content: 'text',
    state: 'text',
    revision: counter,
    shown: counter,
    failures: counter,
    retried_at: 'bigint?',
    unsure: counter,
    error: 'text?',
  },
  notebook_entries: { ...owned, expert: 'text', text: 'text' },
  passages: {
    ...owned,
    kind: 'text',
    inbox_id: 'integer? references inbox (id) on delete cascade',
    task_id: 'integer? references tasks (id) on delete cascade',
    text: 'text',
    terms: 'text',
  },
  digests: { scope: 'text', subject: 'text', read_to: 'bigint', summary: 'text', summarised_to: 'bigint' },
  posts: {
    outbox_id: 'integer references outbox (id) on delete cascade',
    part: 'integer',
    scope: 'text',
    message_id: 'text?',
  },
  crew: { id: 'text primary key', role: 'text', host: 'text', offer: 'text', seen_at: 'bigint' },
  errands: { ...owned, task_id: task, run_id: run, errand: 'text', answer: 'text?' },
  jobs: {
    id: 'id',
    lane: 'text',
    subject: 'integer',
    key: 'text?',
    label: 'text',
    due_at: 'bigint',
    owner: 'text?',
    attempts: 'integer',
  },
};

const UNIQUE_INDEXES = [
  'inbox platform event_id',
  'posts outbox_id part',
  'api_calls platform month',
  'runs task_id number',
  'digests scope subject',
  'team_records team name',
  'ledger run_id step_id',
  'pack_files pack_hash path',
];

const INDEXES = [
  // On `state` alone, SQLite would take it for a conversation's last `done` message, and read everyone's.
  'inbox state created_at',
  'inbox conversation id',
  'inbox conversation command id',
  'inbox scope message_id',
  'inbox scope author id',
  'inbox author created_at',
  'outbox conversation id',
  'outbox run_id',
  'outbox inbox_id',
  'outbox ask_id',
  'outbox state',
  'asks task_id',
  'asks run_id',
  'asks state',
  'posts scope message_id',
  'tasks conversation id',
  'tasks scope id',
  'tasks parent_id',
  'tasks root_id',
  'runs parent_id',
  'runs state',
  'runs ended_at',
  'runs scope expert ended_at',
  'notebook_entries scope expert',
  'passages scope id',
  'passages inbox_id',
  'passages task_id',
  'steering run_id',
  'transcripts task_id id',
  'transcripts run_id',
  'files task_id',
  'files run_id',
  'files hash',
  'pack_files blob_hash',
  'schedules scope',
  'notes scope id',
  'usage day author',
  'usage task_id',
  'routing_examples expert id',
  'audit expert id',
  'packs expert',
  'jobs lane key id',
  'jobs lane due_at',
  'jobs lane id due_at',
];

/** Processes read the audit onwards from the last id that they saw, so its rows must commit in the order of their ids. */
const AUDIT_IN_ORDER = [
  `create function audit_in_order() returns trigger language plpgsql as
    $$ begin perform pg_advisory_xact_lock(tg_relid::bigint); return null; end $$`,
  'create trigger audit_in_order before insert on audit execute function audit_in_order()',
];

export async function initial<Tables>(db: Kysely<Tables>, dialect: Dialect): Promise<void> {
  for (const [name, columns] of Object.entries(TABLES)) {
    let table: CreateTableBuilder<string, string> = db.schema.createTable(name);
    for (const [column, definition] of Object.entries(columns)) {
      table = table.addColumn(column, sql.raw(columnSql(definition, dialect)));
    }
    await table.execute();
  }

  for (const definition of [...UNIQUE_INDEXES, ...INDEXES]) {
    const [table = '', ...columns] = definition.split(' ');
    const index = db.schema.createIndex(definition.replaceAll(' ', '_')).on(table).columns(columns);
    await (UNIQUE_INDEXES.includes(definition) ? index.unique() : index).execute();
  }

  await createSearchIndex(db, dialect);
  if (dialect === 'postgres') for (const statement of AUDIT_IN_ORDER) await sql.raw(statement).execute(db);
}

function columnSql(definition: string, dialect: Dialect): string {
  // Ids are never reused: a task's number must not come back as another task.
  if (definition === 'id')
    return dialect === 'sqlite' ? 'integer primary key autoincrement' : 'bigserial primary key';

  // As in SQLite, an integer has 64 bits, and text sorts by its bytes whatever the server's locale.
  const typed =
    dialect === 'postgres'
      ? definition.replace(/^integer/, 'bigint').replace(/^text\??/, '$& collate "C"')
      : definition;
  return typed.includes('?') ? typed.replace('?', '') : `${typed} not null`;
}
