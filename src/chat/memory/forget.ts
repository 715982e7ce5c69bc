// Removes all that the gateway holds of one person.

import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import type { Home } from '../../config/home.ts';
import { dayOf } from '../../contracts/text.ts';
import { dropSummaries } from '../../memory/digests.ts';
import type { Knowledge } from '../../memory/knowledge.ts';
import { markForgotten } from '../../store/bookmarks.ts';
import { fromJson, toJson } from '../../store/json.ts';
import type { Owner } from '../../store/owner.ts';
import type { Schema, Tx } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';

type OwnedTable = { [Name in keyof Schema]: Schema[Name] extends Owner ? Name : never }[keyof Schema];

/** Every table that has an author is named, so that whoever adds one decides what becomes of its rows. */
const FATES = {
  tasks: 'deleted',
  steering: 'deleted',
  transcripts: 'deleted',
  ledger: 'deleted',
  asks: 'deleted',
  errands: 'deleted',
  schedules: 'deleted',
  files: 'deleted',
  outbox: 'deleted',
  notes: 'deleted',
  consents: 'deleted',
  team_records: 'deleted',
  notebook_entries: 'deleted',
  passages: 'deleted',
  routing_examples: 'deleted',
  /** Those in other people's tasks, whose numbers must go on. */
  runs: 'blanked',
  /** So that a platform's redelivery is still known for one. */
  inbox: 'blanked',
  /** It holds only counts, which the totals need. */
  usage: 'blanked',
} as const satisfies Record<OwnedTable, 'deleted' | 'blanked'>;

const NOBODY = { scope: 'forgotten', author: 'forgotten' };

export interface Holdings {
  store: Store;
  knowledge: Knowledge;
  home: Home;
  timeZone: string | undefined;
}

interface Forgotten {
  messages: number;
  tasks: number;
  notes: number;
  /** Why their notes could not be taken out of the table. */
  problem?: string;
}

/** Their open runs end, as any run does whose row is gone. Whether they are admitted does not change. */
export async function forgetPerson(
  { store, knowledge, home, timeZone }: Holdings,
  person: string,
  tell?: (tx: Tx, counts: Forgotten) => Promise<void>,
): Promise<Forgotten> {
  const { removed: notes, problem } = await knowledge.forget(person);

  const { counts, tasks, hashes } = await store.transaction(async (tx) => {
    const erased = await erase(tx, person, dayOf(Date.now(), timeZone));
    const counts = { messages: erased.messages, tasks: erased.tasks.length, notes, problem };

    await markForgotten(tx, Date.now());
    await tell?.(tx, counts);
    return { ...erased, counts };
  });

  const copies = [
    ...tasks.map((task) => join(home.tasks, String(task))),
    ...hashes.map((hash) => join(home.results, hash.slice(0, 12))),
    home.routing,
  ];
  for (const path of copies) await rm(path, { recursive: true, force: true, maxRetries: 10 });

  await store.purge();
  return counts;
}

async function erase(tx: Tx, person: string, today: string) {
  const theirs = <Name extends OwnedTable>(table: Name) =>
    sql<boolean>`${sql.table(table)}.author = ${person}`;
  const tasks = (await tx.selectFrom('tasks').select('id').where(theirs('tasks')).execute()).map(
    ({ id }) => id,
  );
  const ofTheirTasks = tx.selectFrom('tasks').select('id').where(theirs('tasks'));

  const files = await tx
    .selectFrom('files')
    .select('hash')
    .where(({ eb, or }) => or([theirs('files'), eb('task_id', 'in', ofTheirTasks)]))
    .execute();
  const posted = await tx.selectFrom('outbox').select('content').where(theirs('outbox')).execute();
  const sent = posted
    .map(({ content }) => fromJson(content))
    .flatMap((each) => ('files' in each ? each.files : []));
  const hashes = [...new Set([...files, ...sent].map(({ hash }) => hash))];

  // What others were told of their tasks and their acts goes too, as does any summary that may speak of them.
  await tx.deleteFrom('outbox').where('task_id', 'in', ofTheirTasks).execute();
  await tx
    .deleteFrom('outbox')
    .where('ask_id', 'in', tx.selectFrom('asks').select('id').where(theirs('asks')))
    .execute();
  await dropSummaries(tx)
    .where('subject', 'in', tx.selectFrom('inbox').select('conversation').where(theirs('inbox')))
    .execute();
  await tx
    .deleteFrom('digests')
    .where(sql<string>`substr(subject, 1, ${person.length + 1})`, '=', `${person} `)
    .execute();
  await tx
    .deleteFrom('notebook_entries')
    .where('scope', 'in', [person, ...(await directScopes(tx, person))])
    .execute();

  for (const [table, fate] of Object.entries(FATES)) {
    if (fate === 'deleted') await sql`delete from ${sql.table(table)} where author = ${person}`.execute(tx);
  }

  await blankRuns(tx, person);
  const messages = await blankMessages(tx, person);
  // Today's stay theirs, or being forgotten would be a way round a budget.
  await tx.updateTable('usage').set(NOBODY).where(theirs('usage')).where('day', '<', today).execute();

  for (const hash of hashes) {
    await tx
      .deleteFrom('blobs')
      .where('hash', '=', hash)
      .where('hash', 'not in', tx.selectFrom('files').select('hash').where('hash', '=', hash))
      .where('hash', 'not in', tx.selectFrom('pack_files').select('blob_hash').where('blob_hash', '=', hash))
      .execute();
  }
  return { messages, tasks, hashes };
}

async function directScopes(tx: Tx, person: string): Promise<string[]> {
  const rows = await tx
    .selectFrom('inbox')
    .select('scope')
    .distinct()
    .where('author', '=', person)
    .whereRef('conversation', '=', 'scope')
    .execute();
  return rows.map(({ scope }) => scope);
}

async function blankRuns(tx: Tx, person: string): Promise<void> {
  for (const { id, brief, origin, team, ended_at, epoch } of await tx
    .selectFrom('runs')
    .selectAll()
    .where('author', '=', person)
    .execute()) {
    const { scope, conversation, language } = fromJson(origin);
    const blank = {
      request: '',
      goal: '',
      background: '',
      inputs: [],
      limits: [],
      acceptance: [],
      forbidden: [],
    };

    await tx
      .updateTable('runs')
      .set({
        author: NOBODY.author,
        origin: toJson({ scope, conversation, language, author: NOBODY.author }),
        brief: toJson({ ...fromJson(brief), ...blank }),
        ...{
          report: null,
          checks: null,
          verdict: null,
          ending: null,
          progress: null,
          wait: null,
        },
        // The plan is its requester's, who may still go on with it.
        team: team && toJson({ ...fromJson(team), wishes: [], advice: [] }),
        ...{ state: 'cancelled', epoch: epoch + 1, ended_at: ended_at ?? Date.now() },
      })
      .where('id', '=', id)
      .execute();
  }
}

async function blankMessages(tx: Tx, person: string): Promise<number> {
  const address = { platform: '', chat: '', user: '', direct: false };
  const event = {
    id: '',
    via: 'message',
    address,
    text: '',
    addressed: false,
    mentions: [],
    attachments: [],
  };

  const { numUpdatedRows } = await tx
    .updateTable('inbox')
    .set({
      ...NOBODY,
      conversation: NOBODY.scope,
      event: JSON.stringify(event),
      state: 'dropped',
      message_id: null,
      task_id: null,
    })
    .where('author', '=', person)
    .executeTakeFirstOrThrow();
  return Number(numUpdatedRows);
}
