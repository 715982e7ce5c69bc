// Parks a run for a person, and moves it on when they decide or their time is up.

import type { Config } from '../contracts/config.ts';
import type { Wait } from '../contracts/executor.ts';
import type { Origin, StoredFile } from '../contracts/task.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import { widen } from '../roster/grants.ts';
import type { Roster } from '../roster/roster.ts';
import { putBlob } from '../store/blobs.ts';
import { toJson } from '../store/json.ts';
import type { Worker } from '../store/queue.ts';
import type { Db, Request, Tx } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { decisionMessage, questionOf, WHOLE_ACTION } from './ask-messages.ts';
import { type Ask, addAsk, loadAsk, settle } from './asks.ts';
import { reopenStep } from './ledger.ts';
import { loadRun, type Run } from './runs.ts';
import type { Tasks } from './tasks.ts';

/** The people who may decide, as `PLATFORM:USER`, on the platforms that are configured. */
export type Deciders = (db: Db, kind: 'approval' | 'grant', expert: string | null) => Promise<string[]>;

export interface Ruling {
  approved: boolean;
  by: string;
  /** As the thread is told. */
  name: string;
  reason?: string;
}

export class Waits {
  constructor(
    private readonly store: Store,
    private readonly outbox: Outbox,
    private readonly tasks: Tasks,
    private readonly roster: Roster,
    readonly deciders: Deciders,
    private readonly config: Pick<Config, 'limits' | 'timezone'>,
  ) {}

  async park(tx: Tx, run: Run, request: Request): Promise<void> {
    const w = WORDS[run.origin.language];
    const { questionMinutes, approvalMinutes } = this.config.limits;
    const delayMs = Math.round((request.for === 'answer' ? questionMinutes : approvalMinutes) * 60_000);

    const ask = await addAsk(tx, run, request, Date.now() + delayMs);
    await this.store.queue.enqueue(tx, { lane: 'expiry', subject: ask.id, delayMs });

    const { question, whole } = questionOf(request, run.task, this.roster.title(run.expert, w.language), w);
    const wait: Wait = { for: request.for, question, options: [], ask: ask.id };
    if (request.for === 'answer') {
      await this.tasks.move(tx, run, 'wait', { wait: toJson({ ...wait, options: request.options }) });
      return;
    }

    const deciders = await this.deciders(tx, request.for, run.expert);
    const absent = await absentFrom(tx, run.origin, deciders);
    const how = w.ask.how[request.for](run.task, w.duration(delayMs));
    const nobody = deciders.length === 0 && run.origin.address?.platform !== 'local';
    const footer = [how, absent.length > 0 && w.ask.sentOn, nobody && w.ask.nobody(run.task)]
      .filter(Boolean)
      .join('\n');
    const files = whole ? [await stored(tx, whole)] : [];

    await this.tasks.move(tx, run, 'wait', { wait: toJson({ ...wait, footer, files }) });

    // They are sent the act alone: the request and its thread stay in their own scope.
    const message = decisionMessage(
      { ...wait, footer: `${w.ask.askedBy(run.origin.author)}\n${how}` },
      run.task,
      w,
    );
    for (const person of absent) {
      await this.outbox.post(tx, {
        origin: directTo(person, run.origin),
        purpose: 'notice',
        ask: ask.id,
        message,
        files,
      });
    }
  }

  /** Refuses, with what became of it, an ask that is no longer open. */
  async decide(tx: Tx, id: number, { approved, by, name, reason }: Ruling): Promise<Run> {
    const ask = await loadAsk(tx, id);
    const run = ask && (await loadRun(tx, ask.run));
    if (!ask || !run || ask.request.for === 'answer') throw new Refusal((w) => w.ask.nothingWaits);

    if (ask.state !== 'open') throw new Refusal((w) => w.ask.settled(ask.task, ask.outcome));
    if (ask.expiresAt <= Date.now()) throw new Refusal((w) => w.ask.settled(ask.task, w.ask.expired));

    const { request } = ask;
    const w = WORDS[run.origin.language].ask;
    const time = new Date().toLocaleTimeString('en-GB', {
      timeZone: this.config.timezone,
      timeStyle: 'short',
    });
    const words = (approved ? (request.for === 'grant' ? w.grantedBy : w.approvedBy) : w.deniedBy)(
      name,
      time,
    );
    await settle(tx, this.outbox, id, { state: approved ? 'approved' : 'denied', by, words, reason });

    if (approved && request.for === 'grant') {
      await widen(tx, run.pack, request.need, by);
      await reopenStep(tx, run, request.step);
    }
    return this.tasks.move(tx, run, 'resume', { wait: null });
  }

  get expiry(): Worker {
    return {
      lane: 'expiry',
      concurrency: 4,
      abandon: async () => {},
      handle: ({ subject }) =>
        this.store.transaction(async (tx) => {
          const ask = await loadAsk(tx, subject);
          if (ask?.state === 'open') await this.expire(tx, ask);
          return undefined;
        }),
    };
  }

  private async expire(tx: Tx, { id, run: runId, request }: Ask): Promise<void> {
    const run = await loadRun(tx, runId);
    if (run?.state !== 'waiting') return;

    const w = WORDS[run.origin.language].ask;
    await settle(tx, this.outbox, id, { state: 'expired', words: w.expired });
    await this.tasks.move(tx, run, 'fail', { ending: w.lapsed[request.for], wait: null });
  }
}

/** A requester who may decide needs nobody else, and a task from the command line is the operator's own. */
async function absentFrom(db: Db, { conversation, author }: Origin, deciders: string[]): Promise<string[]> {
  if (deciders.length === 0 || deciders.includes(author) || author.startsWith('local:')) return [];

  const present = await db
    .selectFrom('inbox')
    .select('author')
    .where('conversation', '=', conversation)
    .where('author', 'in', deciders)
    .execute();
  return deciders.filter((person) => !present.some((row) => row.author === person));
}

function directTo(person: string, { language }: Origin): Origin {
  const [platform = '', user = ''] = person.split(':');
  const address = { platform, chat: user, user, direct: true };
  return { scope: person, conversation: person, author: person, language, address };
}

async function stored(tx: Tx, text: string): Promise<StoredFile> {
  const bytes = Buffer.from(text);
  return { name: WHOLE_ACTION, hash: await putBlob(tx, bytes), size: bytes.length };
}
