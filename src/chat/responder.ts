// Carries out what a turn or a command decided. The message is marked done in the transaction that answers
// it, so however often its job runs, it is answered once.

import { InputError } from '../config/yaml.ts';
import type { StoredFile } from '../contracts/task.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import type { Job, PutOff, Worker } from '../store/queue.ts';
import type { Tx } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import type { Draft } from '../tasks/brief.ts';
import type { Crew } from '../tasks/crew/crew.ts';
import { follow, retry } from '../tasks/directions.ts';
import { buttonsFor, describeSchedule } from '../tasks/schedules/describe.ts';
import type { Schedules } from '../tasks/schedules/schedules.ts';
import type { Tasks } from '../tasks/tasks.ts';
import type { Attachments, Fetched } from './attachments.ts';
import { type Decision, notice, type Save } from './decision.ts';
import { BOT, contextOf } from './material.ts';
import { remember } from './memory/remember.ts';
import { type Message, pendingMessage } from './message.ts';
import { save } from './turn/saved.ts';
import { exampleIn, learnFromThanks } from './turn/teaching.ts';

export type Decide = (message: Message, signal: AbortSignal) => Promise<Decision | Save | PutOff>;

type ChatLane = 'turn' | 'command' | 'saved';

const NO_FILES: Fetched = { files: [], gaps: [] };

export class Responder {
  constructor(
    private readonly store: Store,
    private readonly outbox: Outbox,
    private readonly tasks: Tasks,
    private readonly crew: Crew,
    private readonly attachments: Attachments,
    private readonly schedules: Schedules,
    private readonly roster: Roster,
  ) {}

  worker(lane: ChatLane, decide: Decide): Worker {
    const apologise: Decide = async ({ origin }) => notice(WORDS[origin.language].failure.internal);

    return {
      lane,
      concurrency: 32,
      handle: (job) => this.respond(lane, job, decide),
      abandon: async (subject) => {
        await this.respond(lane, { subject, signal: new AbortController().signal }, apologise);
      },
    };
  }

  private async respond(
    lane: ChatLane,
    { subject, signal }: Pick<Job, 'subject' | 'signal'>,
    decide: Decide,
  ): Promise<PutOff | undefined> {
    const { db } = this.store;
    const received = await pendingMessage(db, subject);
    if (!received || (received.savedAt !== undefined) !== (lane === 'saved')) return undefined;

    try {
      const decision = await decide(received, signal);
      if ('retryInMs' in decision) return decision;

      // Deciding may have added to the message: its context, and the rest of its burst.
      const message = (await pendingMessage(db, subject)) ?? received;
      const takesFiles =
        ['follow', 'plan'].includes(decision.do) || (decision.do === 'delegate' && !decision.choice.shortcut);
      await this.commit(message, decision, takesFiles ? await this.attachments.fetch(message) : NO_FILES);
      if ('afterwards' in decision) await decision.afterwards?.(signal);
    } catch (error) {
      if (signal.aborted) return { retryInMs: 0 };
      if (!(error instanceof Refusal || error instanceof InputError)) throw error;

      const why = error instanceof Refusal ? error.phrase(WORDS[received.origin.language]) : error.message;
      await this.commit(received, notice(why), NO_FILES);
    }
    return undefined;
  }

  private commit(message: Message, decision: Decision | Save, { files, gaps }: Fetched): Promise<void> {
    const { origin, row, unfetched = [] } = message;
    const w = WORDS[origin.language];
    const scope = decision.do === 'write' && !decision.withinScope ? undefined : origin.scope;

    return this.store.transaction(async (tx) => {
      await this.outbox.endPreview(tx, origin);
      if (!(await pendingMessage(tx, row))) return;
      if (decision.do === 'save') return save(tx, this.store.queue, this.outbox, message, decision.why);

      const task_id = await this.carryOut(tx, message, decision, files);
      await tx.updateTable('inbox').set({ state: 'done', task_id }).where('id', '=', row).execute();
      if (!message.command) await remember(tx, this.store.queue, message, decision);

      const text = [
        ...[...new Set(unfetched)].map((what) => w.chat.unfetched[what]),
        ...gaps.map((gap) => gap(w)),
      ].join('\n');
      if (text && decision.do !== 'nothing')
        await this.outbox.post(tx, { origin, purpose: 'notice', message: { text } });
    }, scope);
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
        await learnFromThanks(tx, message);
        return undefined;

      case 'reply':
      case 'notice': {
        const { do: purpose, text, buttons, about } = decision;
        // Nobody else saw the slash command or the click, so nobody else needs the gateway's answer to it.
        const unseen = purpose === 'notice' && via !== 'message' && !buttons?.length && !decision.files;
        await this.outbox.post(tx, {
          origin,
          purpose,
          run: about,
          message: { text, buttons, private: unseen },
          files: decision.files,
        });
        return undefined;
      }

      case 'delegate': {
        const { choice } = decision;
        const obstacle = choice.shortcut ? undefined : this.crew.obstacle(choice.expert);
        if (obstacle) throw new Refusal(obstacle);

        const reason = choice.reason(WORDS[origin.language]);
        const draft = withContext(decision.draft, message);
        const example = await exampleIn(tx, message, choice.words ?? draft.request);
        return (await this.tasks.open(tx, { ...choice, origin, reason, draft, files, example })).task;
      }

      case 'plan': {
        const { plan, outline: reason } = decision;
        const draft = withContext(decision.draft, message);
        return (await this.tasks.open(tx, { origin, plan, by: 'model', reason, draft, files })).task;
      }

      case 'schedule': {
        const w = WORDS[origin.language];
        const { booking, replaces } = decision;
        const schedule = await this.schedules.add(tx, origin, message.organisation, booking, replaces);

        const lines = [
          describeSchedule(schedule, this.roster, w),
          replaces && w.chat.replacesSchedule(replaces),
          message.attachments.length > 0 && w.schedule.noFiles,
        ];
        const text = lines.filter(Boolean).join('\n');
        return this.carryOut(tx, message, { do: 'reply', text, buttons: buttonsFor(schedule, w) }, []);
      }

      case 'follow': {
        // A quote of the bot only says which task is meant.
        const context = message.context?.filter(({ sender }) => sender !== BOT);
        const words = joined(decision.words, contextOf({ ...message, context }));
        return (await follow(tx, this.tasks, decision.task, origin, words, files)).task;
      }

      case 'retry':
        return (await retry(tx, this.tasks, decision.task, origin)).task;

      case 'write':
        return this.carryOut(tx, message, await decision.write(tx), files);
    }
  }
}

function withContext(draft: Draft, message: Message): Draft {
  return { ...draft, background: joined(draft.background, contextOf(message)) };
}

function joined(...paragraphs: (string | undefined)[]): string {
  return paragraphs.filter(Boolean).join('\n\n');
}
