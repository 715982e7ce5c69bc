// A workspace is on one worker's disk. A process that needs to know what changed there, or to undo it, sends that
// worker an errand through the store, and waits for the answer.

import { bilingual, Refusal } from '../../outbox/wording.ts';
import { fromJson, toJson } from '../../store/json.ts';
import { ownedBy } from '../../store/owner.ts';
import { poll } from '../../store/polling.ts';
import type { Worker } from '../../store/queue.ts';
import type { Answer, Errand, Found } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import { currentRun, type Run } from '../runs.ts';
import type { Crew } from './crew.ts';

const LOOK_EVERY_MS = 25;
/** A stop does not wait long to learn what it leaves changed. */
const PATIENCE_MS: Record<Errand, number> = { changes: 1500, written: 10_000, undo: 60_000 };

export class Errands {
  constructor(
    private readonly store: Store,
    private readonly crew: Crew,
  ) {}

  isElsewhere({ worker }: Run): boolean {
    return worker !== null && worker !== this.crew.workerId;
  }

  async send(run: Run, errand: Errand): Promise<Found> {
    const { db, queue } = this.store;
    const label = run.worker ?? '';
    const unanswered = new Refusal((w) => w.crew.workspaceAway(run));

    await this.crew.read();
    if (!this.crew.colleagues.includes(label)) throw unanswered;

    const id = await this.store.transaction(async (tx) => {
      const row = { ...ownedBy(run.origin), task_id: run.task, run_id: run.id, errand };
      const { id } = await tx.insertInto('errands').values(row).returning('id').executeTakeFirstOrThrow();
      await queue.enqueue(tx, { lane: 'errand', subject: id, label });
      return id;
    }, run.origin.scope);

    // With its row gone, an errand that nobody waits for is not begun.
    const answer = await this.answerTo(id, PATIENCE_MS[errand]).finally(() =>
      db.deleteFrom('errands').where('id', '=', id).execute(),
    );
    if (!answer) throw unanswered;
    if ('refusal' in answer) throw new Refusal((w) => answer.refusal[w.language]);
    return answer;
  }

  worker(carryOut: (run: Run, errand: Errand) => Promise<Found>): Worker {
    const { db } = this.store;

    const answerFor = async (task: number, id: number, errand: Errand): Promise<Found> => {
      const run = await currentRun(db, task);
      if (this.isElsewhere(run)) throw new Refusal((w) => w.crew.workspaceAway(run));
      if (run.id !== id && errand === 'undo') throw new Refusal((w) => w.task.stillOpen(run.root));
      return carryOut(run, errand);
    };

    return {
      lane: 'errand',
      concurrency: 4,
      abandon: async () => {},

      async handle({ subject }) {
        const row = await db.selectFrom('errands').selectAll().where('id', '=', subject).executeTakeFirst();
        if (!row || row.answer) return undefined;

        const answer = await answerFor(row.task_id, row.run_id, row.errand).catch((error) => {
          if (!(error instanceof Refusal)) throw error;
          return { refusal: bilingual(error.phrase) };
        });
        await db
          .updateTable('errands')
          .set({ answer: toJson<Answer>(answer) })
          .where('id', '=', subject)
          .execute();
        return undefined;
      },
    };
  }

  private answerTo(id: number, patienceMs: number): Promise<Answer | undefined> {
    const query = this.store.db.selectFrom('errands').select('answer').where('id', '=', id);

    return poll({ everyMs: LOOK_EVERY_MS, forMs: patienceMs }, async () => {
      const { answer } = (await query.executeTakeFirst()) ?? {};
      return answer ? fromJson(answer) : undefined;
    });
  }
}
