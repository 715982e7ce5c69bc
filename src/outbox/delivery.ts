// Sends outbox rows. A row is one or more parts, each recorded as it lands, so a retry goes on where the
// last attempt stopped. A part has the same key in every attempt, which lets its adapter avoid a repeat.

import type { Selectable, Updateable } from 'kysely';
import type { Logger } from 'pino';
import {
  type Adapter,
  type Address,
  Blocked,
  DeliveryError,
  type Outgoing,
  type Post,
  type Rate,
} from '../contracts/adapter.ts';
import type { StoredFile } from '../contracts/task.ts';
import { DAY_MS } from '../contracts/units.ts';
import { getBlob } from '../store/blobs.ts';
import { fromJson } from '../store/json.ts';
import type { Job, PutOff, Worker } from '../store/queue.ts';
import type { OutboxTable } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { destinationOf } from './destination.ts';
import { editJob } from './outbox.ts';
import { Pace } from './pace.ts';
import { isSuperseded, previewReplacedBy } from './preview.ts';
import { WORDS } from './wording.ts';

type Row = Selectable<OutboxTable>;
type Send = (post: Post) => Promise<string | undefined>;

import { typeable } from './typeable.ts';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 60_000;
const GIVE_UP_AFTER_MS = DAY_MS;

export class Delivery implements Worker {
  readonly lane = 'delivery';
  readonly concurrency = 64;
  private readonly pace = new Pace();

  constructor(
    private readonly store: Store,
    private readonly adapters: ReadonlyMap<string, Adapter>,
    private readonly log: Logger,
    private readonly paced = true,
  ) {}

  async handle({ subject, attempt, hold }: Job): Promise<PutOff | undefined> {
    const row = await this.store.db
      .selectFrom('outbox')
      .selectAll()
      .where('id', '=', subject)
      .executeTakeFirst();
    const address = row && fromJson(row.origin).address;
    if (!row || !address || row.state === 'failed' || row.state === 'dropped') return undefined;
    // A preview that may have landed is still looked for, so that it is replaced and not left behind.
    const mayHaveLanded = row.state === 'pending' && (row.unsure || attempt > 1);
    if (!mayHaveLanded && (await isSuperseded(this.store.db, row))) return this.settle(row, row.revision);

    const adapter = this.adapters.get(row.platform);

    // A job that comes back was cut off somewhere, perhaps between a send and its record.
    if (attempt > 1) row.unsure = 1;

    try {
      if (!adapter) throw new DeliveryError('later', `${row.platform} is not configured`);

      return await (row.state === 'pending'
        ? this.send(row, adapter, address, hold)
        : this.edit(row, adapter, address));
    } catch (error) {
      if (error instanceof DeliveryError) return this.setBack(row, adapter, error);
      throw error;
    }
  }

  async abandon(subject: number): Promise<void> {
    await this.store.db
      .updateTable('outbox')
      .set({ state: 'failed', error: 'it failed inside the gateway; see the log' })
      .where('id', '=', subject)
      .where('state', '=', 'pending')
      .execute();
  }

  private async send(
    row: Row,
    adapter: Adapter,
    address: Address,
    hold: Job['hold'],
  ): Promise<PutOff | undefined> {
    const content = fromJson(row.content);
    if (content.kind === 'reaction') {
      await adapter.send(address, content, { key: row.key });
      return this.settle(row, row.revision);
    }

    const { dress } = await destinationOf(this.store.db, row, address);
    const parts = [...partsOf(row, adapter, dress(content.message)), ...content.files];
    const landed = await this.posts(row);
    // What an earlier attempt put up may be an older revision, so it is edited afterwards.
    const shown = landed.length > 0 || row.unsure ? row.shown : row.revision;

    for (const [index, part] of parts.entries()) {
      if (index < landed.length) continue;

      const wait = this.waitFor(row, adapter);
      if (wait > 0) return { retryInMs: wait };

      const { to } = await destinationOf(this.store.db, row, address);
      const attempt = { key: `${row.key}-${index}`, unsureSince: row.unsure ? row.created_at : undefined };
      // A gateway that was frozen may find that another has sent this meanwhile.
      const send = (post: Post) => hold(this.store.db).then(() => adapter.send(to, post, attempt));

      const id = await ('hash' in part
        ? this.sendFile(row, part, content.message, send)
        : this.sendMessage(
            row,
            index === 0 ? await previewReplacedBy(this.store.db, row) : undefined,
            part,
            send,
          ));
      const first = await this.record(row, index, id);
      if (id && first !== id)
        await adapter.retract?.(to, id).catch((err) => this.log.warn({ err }, 'sent twice'));
    }
    return this.settle(row, shown);
  }

  /** Takes the place of a preview, if there is one. The answer never depends on that edit. */
  private async sendMessage(
    row: Row,
    preview: string | undefined,
    message: Outgoing,
    send: Send,
  ): Promise<string | undefined> {
    try {
      if (preview) return await send({ kind: 'edit', id: preview, message }).then(() => preview);
    } catch (error) {
      if (!(error instanceof DeliveryError) || error.outcome !== 'never') throw error;
    }

    return send({ kind: 'message', message }).catch((error) => {
      if (!(error instanceof Blocked)) throw error;
      this.log.warn({ task: row.task_id ?? undefined, outbox: row.id }, `withheld: ${error.message}`);

      // Silence would look like work in hand. The buttons go too, since nobody can approve what they cannot see.
      const text = WORDS[fromJson(row.origin).language].task.blocked;
      return send({ kind: 'message', message: { ...message, text, footer: undefined, buttons: undefined } });
    });
  }

  /** A file that the platform will never take is replaced by a line that says so. */
  private async sendFile(
    row: Row,
    { name, hash }: StoredFile,
    { threaded = false }: Outgoing,
    send: Send,
  ): Promise<string | undefined> {
    try {
      return await send({ kind: 'file', name, bytes: await getBlob(this.store.db, hash), threaded });
    } catch (error) {
      if (!(error instanceof DeliveryError) || error.outcome !== 'never') throw error;

      const text = WORDS[fromJson(row.origin).language].task.fileRefused(name, error.message);
      return send({ kind: 'message', message: { text, threaded } });
    }
  }

  private async edit(row: Row, adapter: Adapter, address: Address): Promise<PutOff | undefined> {
    const content = fromJson(row.content);
    if (row.shown === row.revision || content.kind !== 'message') return undefined;

    const wait = this.waitFor(row, adapter);
    if (wait > 0) return row.purpose === 'preview' ? this.settle(row, row.revision) : { retryInMs: wait };

    // The footer and buttons, which are all that changes, are on the last part before any files.
    const { to, dress } = await destinationOf(this.store.db, row, address);
    const message = partsOf(row, adapter, dress(content.message)).at(-1);
    const id = (await this.posts(row)).at(-1 - content.files.length)?.message_id;

    if (message && id) await adapter.send(to, { kind: 'edit', id, message }, { key: row.key });
    return this.settle(row, row.revision);
  }

  private waitFor(row: Row, adapter: Adapter): number {
    return this.paced ? this.pace.take(...limitOf(row, adapter), row.key, Date.now()) : 0;
  }

  private posts(row: Row) {
    return this.store.db
      .selectFrom('posts')
      .selectAll()
      .where('outbox_id', '=', row.id)
      .orderBy('part')
      .execute();
  }

  /** Returns the part's id, which is another's if a gateway froze while sending and two came to send it. */
  private async record(row: Row, part: number, id: string | undefined): Promise<string | null> {
    const { message_id } = await this.store.transaction(async (tx) => {
      await tx.updateTable('outbox').set({ unsure: 0, failures: 0 }).where('id', '=', row.id).execute();

      return tx
        .insertInto('posts')
        .values({ outbox_id: row.id, part, scope: row.scope, message_id: id })
        .onConflict((conflict) => conflict.columns(['outbox_id', 'part']).doUpdateSet({ part }))
        .returning('message_id')
        .executeTakeFirstOrThrow();
    }, row.scope);

    row.unsure = 0;
    row.failures = 0;
    return message_id;
  }

  private async settle(row: Row, shown: number): Promise<undefined> {
    await this.store.transaction(async (tx) => {
      const { revision } = await tx
        .updateTable('outbox')
        .set({ state: 'sent', shown, failures: 0, error: null })
        .where('id', '=', row.id)
        .returning('revision')
        .executeTakeFirstOrThrow();

      if (revision > shown) await this.store.queue.enqueue(tx, editJob(row));
    }, row.scope);
  }

  private async setBack(
    row: Row,
    adapter: Adapter | undefined,
    error: DeliveryError,
  ): Promise<PutOff | undefined> {
    const hopeless =
      error.outcome === 'never' || Date.now() - (row.retried_at ?? row.created_at) > GIVE_UP_AFTER_MS;
    this.log.warn(
      { task: row.task_id ?? undefined, outbox: row.id, platform: row.platform, hopeless },
      `not delivered: ${error.message}`,
    );

    // Reactions have a limit of their own.
    if (adapter && error.retryAfterMs && row.purpose !== 'reaction')
      this.pace.pause(...limitOf(row, adapter), Date.now() + error.retryAfterMs);

    // A late reaction or glimpse is worse than none, and an edit only repeats what a result says.
    const fleeting =
      row.purpose === 'reaction' || (row.purpose === 'preview' && (row.state === 'sent' || hopeless));
    if (fleeting || (hopeless && row.state === 'sent')) return this.settle(row, row.revision);

    const changes: Updateable<OutboxTable> = {
      state: hopeless ? 'failed' : row.state,
      failures: row.failures + 1,
      unsure: error.outcome === 'unknown' ? 1 : row.unsure,
      error: error.message,
    };
    await this.store.db
      .updateTable('outbox')
      .set(changes)
      .where('id', '=', row.id)
      .where('state', '=', row.state)
      .execute();
    if (hopeless) return undefined;

    return {
      retryInMs: error.retryAfterMs ?? Math.min(FIRST_RETRY_MS * 2 ** row.failures, LONGEST_RETRY_MS),
    };
  }
}

/** A preview is one message, however long the answer grows. */
function partsOf({ purpose, origin }: Row, adapter: Adapter, message: Outgoing): Outgoing[] {
  const { address } = fromJson(origin);
  const parts = adapter.split(address ? typeable(message, purpose, address, adapter.slashCommand) : message);
  return purpose === 'preview' ? parts.slice(0, 1).map(({ text }) => ({ ...message, text })) : parts;
}

/** New messages share their chat's limit, and edits share their platform's. */
function limitOf({ state, scope, platform }: Row, { pace, editPace }: Adapter): [string, Rate | undefined] {
  return state === 'pending' ? [scope, pace] : [platform, editPace];
}
