// Carries out what a turn or a command decided. The message is marked done in the transaction that answers
// it, so however often its job runs, it is answered once.

import type { StoredFile } from '../contracts/task.ts';
import type { Executors } from '../executors/choose.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import type { Job, Worker } from '../store/queue.ts';
import type { Tx } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import type { Tasks } from '../tasks/tasks.ts';
import type { Attachments } from './attachments.ts';
import { type Decision, notice } from './decision.ts';
import { type Message, pendingMessage } from './message.ts';

export type Decide = (message: Message, signal: AbortSignal) => Promise<Decision>;

export class Responder {
  constructor(
    private readonly store: Store,
    private readonly outbox: Outbox,
    private readonly tasks: Tasks,
    private readonly executors: Executors,
    private readonly attachments: Attachments,
  ) {}

  worker(lane: 'turn' | 'command', decide: Decide): Worker {
    const apologise: Decide = async ({ origin }) => notice(WORDS[origin.language].failure.internal);

    return {
      lane,
      concurrency: 32,
      handle: (job) => this.respond(job, decide),
      abandon: async (subject) => {
        await this.respond({ subject, attempt: 1, signal: new AbortController().signal }, apologise);
      },
    };
  }

  private async respond({ subject, signal }: Job, decide: Decide) {
    const message = await pendingMessage(this.store.db, subject);
    if (!message) return undefined;

    try {
      const decision = await decide(message, signal);
      const takesFiles = decision.do === 'follow' || (decision.do === 'delegate' && !decision.choice.step);
      await this.commit(message, decision, takesFiles ? await this.attachments.fetch(message) : []);
    } catch (error) {
      if (signal.aborted) return { retryInMs: 0 };
      if (!(error instanceof Refusal)) throw error;
      await this.commit(message, notice(error.phrase(WORDS[message.origin.language])), []);
    }
    return undefined;
  }

  private commit(message: Message, decision: Decision, files: StoredFile[]): Promise<void> {
    return this.store.transaction(async (tx) => {
      if (!(await pendingMessage(tx, message.row))) return;

      const task_id = await this.carryOut(tx, message, decision, files);
      await tx.updateTable('inbox').set({ state: 'done', task_id }).where('id', '=', message.row).execute();
    });
  }

  /** Returns the task that the message now belongs to. */
  private async carryOut(
    tx: Tx,
    message: Message,
    decision: Decision,
    files: StoredFile[],
  ): Promise<number | undefined> {
    const { origin, via } = message;

    switch (decision.do) {
      case 'nothing':
        return decision.task;

      case 'react':
        await this.outbox.react(tx, origin, 'thanks');
        return undefined;

      case 'reply':
      case 'notice': {
        const { text, buttons, about } = decision;
        // Nobody else saw the slash command or the click, so nobody else needs the gateway's answer to it.
        const unseen = decision.do === 'notice' && via !== 'message' && !buttons?.length;
        await this.outbox.post(tx, {
          origin,
          purpose: decision.do,
          run: about,
          message: { text, buttons, private: unseen },
        });
        return undefined;
      }

      case 'delegate': {
        const { choice, draft } = decision;
        const obstacle = choice.step ? undefined : this.executors.obstacle(choice.expert);
        if (obstacle) throw new Refusal(obstacle);

        const reason = choice.reason(WORDS[origin.language]);
        return (await this.tasks.open(tx, { ...choice, origin, reason, draft, files })).task;
      }

      case 'follow':
        return (await this.tasks.follow(tx, decision.task, origin, decision.words, files)).task;

      case 'retry':
        return (await this.tasks.retry(tx, decision.task, origin)).task;

      case 'write':
        return this.carryOut(tx, message, await decision.write(tx), files);
    }
  }
}
