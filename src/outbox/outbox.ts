// Everything that the bot says is first a row, written in the transaction that caused it. Delivery comes later.

import { randomUUID } from 'node:crypto';
import { type Redact, redactAll } from '../config/secrets.ts';
import type { Outgoing, Reaction } from '../contracts/adapter.ts';
import type { Origin, StoredFile } from '../contracts/task.ts';
import { fromJson, toJson } from '../store/json.ts';
import { ownedBy } from '../store/owner.ts';
import type { NewJob, Queue } from '../store/queue.ts';
import type { Content, OutboxTable, Tx } from '../store/schema.ts';

interface Envelope {
  origin: Origin;
  purpose: OutboxTable['purpose'];
  /** The run that it is about. Quoting the message then reaches that run's task. */
  run?: { id: number; task: number };
}

export interface Letter extends Envelope {
  message: Outgoing;
  files?: StoredFile[];
}

/** Edits have an order of their own, so that a stuck one never holds up a result. */
export function editJob(id: number): NewJob {
  return { lane: 'delivery', subject: id, key: `edit:${id}` };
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
    await this.add(tx, { origin, purpose: 'notice' }, { kind: 'reaction', reaction });
  }

  /** Changes a run's announcement. Changes that come faster than they can be shown become one edit. */
  async revise(tx: Tx, run: number, change: Pick<Outgoing, 'footer' | 'buttons'>): Promise<void> {
    const row = await tx
      .selectFrom('outbox')
      .select(['id', 'content', 'state', 'revision', 'shown'])
      .where('run_id', '=', run)
      .where('purpose', '=', 'announcement')
      .executeTakeFirst();
    const old = row && fromJson(row.content);
    if (!row || old?.kind !== 'message') return;

    const content = toJson<Content>({
      ...old,
      message: redactAll({ ...old.message, ...change }, this.redact),
    });
    if (content === row.content) return;

    await tx
      .updateTable('outbox')
      .set({ content, revision: row.revision + 1 })
      .where('id', '=', row.id)
      .execute();
    if (row.state === 'sent' && row.shown === row.revision) await this.queue.enqueue(tx, editJob(row.id));
  }

  private async add(tx: Tx, { origin, purpose, run }: Envelope, content: Content): Promise<void> {
    if (!origin.address) return;

    const { id } = await tx
      .insertInto('outbox')
      .values({
        ...ownedBy(origin),
        key: randomUUID(),
        platform: origin.address.platform,
        conversation: origin.conversation,
        inbox_id: origin.inboxId,
        task_id: run?.task,
        run_id: run?.id,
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
