// Everything that the bot says is first a row, written in the transaction that caused it. Delivery comes later.

import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import { type Redact, redactAll } from '../config/secrets.ts';
import type { Outgoing, Reaction } from '../contracts/adapter.ts';
import type { Origin, StoredFile } from '../contracts/task.ts';
import { clip } from '../contracts/text.ts';
import { fromJson, toJson } from '../store/json.ts';
import { ownedBy } from '../store/owner.ts';
import type { NewJob, Queue } from '../store/queue.ts';
import type { Content, OutboxTable, Tx } from '../store/schema.ts';
import { WORDS } from './wording.ts';

type Row = Selectable<OutboxTable>;

interface Envelope {
  origin: Origin;
  purpose: OutboxTable['purpose'];
  /** The run that it is about. Quoting the message then reaches that run's task, or its plan. */
  run?: { id: number; root: number };
  ask?: number;
}

interface Letter extends Envelope {
  message: Outgoing;
  files?: StoredFile[];
}

const LONGEST_PREVIEW = 3000;

/**
 * An announcement's edits have an order of their own, so that a stuck one never holds up a result. A preview's
 * keep the conversation's, so that none can land on top of the final text.
 */
export function editJob({ id, purpose, conversation }: Pick<Row, 'id' | 'purpose' | 'conversation'>): NewJob {
  return { lane: 'delivery', subject: id, key: purpose === 'preview' ? conversation : `edit:${id}` };
}

export class Outbox {
  constructor(
    private readonly queue: Queue,
    private readonly redact: Redact,
  ) {}

  async post(tx: Tx, { message, files = [], ...envelope }: Letter): Promise<void> {
    await this.add(tx, envelope, { kind: 'message', message: redactAll(message, this.redact), files });
  }

  async react(tx: Tx, origin: Origin, reaction: Reaction): Promise<void> {
    await this.add(tx, { origin, purpose: 'reaction' }, { kind: 'reaction', reaction });
  }

  async revise(tx: Tx, run: number, change: Pick<Outgoing, 'footer' | 'buttons'>): Promise<void> {
    await this.change(
      tx,
      await find(tx, 'announcement').where('run_id', '=', run).executeTakeFirst(),
      change,
    );
  }

  async reviseAsk(tx: Tx, ask: number, change: Pick<Outgoing, 'footer' | 'buttons'>): Promise<void> {
    const rows = await tx.selectFrom('outbox').selectAll().where('ask_id', '=', ask).orderBy('id').execute();
    for (const row of rows) await this.change(tx, row, change);
  }

  /** Lets another run go on with this run's announcement. */
  async passOn(tx: Tx, from: number, to: number): Promise<void> {
    await tx
      .updateTable('outbox')
      .set({ run_id: to })
      .where('run_id', '=', from)
      .where('purpose', '=', 'announcement')
      .execute();
  }

  /** Shows the answer so far, in one message for the request. */
  async preview(tx: Tx, origin: Origin, soFar: string): Promise<void> {
    // The last word may be half of a secret, which could not be recognised.
    const text = clip(this.redact(soFar).replace(/[\w-]+$/, ''), LONGEST_PREVIEW);
    const message = { text, footer: WORDS[origin.language].chat.writing };
    const row = await previewFor(tx, origin);

    await (row ? this.change(tx, row, message) : this.post(tx, { origin, purpose: 'preview', message }));
  }

  /** Marks a preview as unfinished. People see that only if no message comes to take its place. */
  async endPreview(tx: Tx, origin: Origin): Promise<void> {
    await this.change(tx, await previewFor(tx, origin), { footer: WORDS[origin.language].chat.unfinished });
  }

  /** Changes that come faster than they can be shown become one edit. */
  private async change(tx: Tx, row: Row | undefined, change: Partial<Outgoing>): Promise<void> {
    const old = row && fromJson(row.content);
    if (!row || old?.kind !== 'message') return;

    const content = toJson<Content>({
      ...old,
      message: redactAll({ ...old.message, ...change }, this.redact),
    });
    if (content === row.content) return;

    // An approver's copy is in another scope, where it may have been delivered since it was read.
    const { state, shown, revision } = await tx
      .updateTable('outbox')
      .set((now) => ({ content, revision: now('revision', '+', 1) }))
      .where('id', '=', row.id)
      .returning(['state', 'shown', 'revision'])
      .executeTakeFirstOrThrow();
    if (state === 'sent' && shown === revision - 1) await this.queue.enqueue(tx, editJob(row));
  }

  private async add(tx: Tx, { origin, purpose, run, ask }: Envelope, content: Content): Promise<void> {
    if (!origin.address) return;

    const { id } = await tx
      .insertInto('outbox')
      .values({
        ...ownedBy(origin),
        key: randomUUID(),
        platform: origin.address.platform,
        conversation: origin.conversation,
        inbox_id: origin.inboxId,
        task_id: run?.root,
        run_id: run?.id,
        ask_id: ask,
        purpose,
        origin: toJson(origin),
        content: toJson(content),
        state: 'pending',
      })
      .returning('id')
      .executeTakeFirstOrThrow();

    const key = content.kind === 'message' ? origin.conversation : undefined;
    await this.queue.enqueue(tx, { lane: 'delivery', subject: id, key });
  }
}

function find(tx: Tx, purpose: Row['purpose']) {
  return tx.selectFrom('outbox').selectAll().where('purpose', '=', purpose);
}

function previewFor(tx: Tx, { inboxId = 0 }: Origin) {
  return find(tx, 'preview').where('inbox_id', '=', inboxId).executeTakeFirst();
}
