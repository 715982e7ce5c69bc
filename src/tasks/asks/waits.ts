// Parks a run for a person, and moves it on when they decide or their time is up.

import type { Config } from '../../contracts/config.ts';
import type { Wait } from '../../contracts/executor.ts';
import type { Origin, StoredFile } from '../../contracts/task.ts';
import type { Language } from '../../contracts/text.ts';
import { MINUTE_MS } from '../../contracts/units.ts';
import type { Outbox } from '../../outbox/outbox.ts';
import { type Phrase, Refusal, WORDS } from '../../outbox/wording.ts';
import { widen } from '../../roster/grants.ts';
import type { Roster } from '../../roster/roster.ts';
import { putBlob } from '../../store/blobs.ts';
import { fromJson, toJson } from '../../store/json.ts';
import type { Worker } from '../../store/queue.ts';
import type { Db, Request, Tx } from '../../store/schema.ts';
import { inScopeOf } from '../../store/scope.ts';
import type { Store } from '../../store/store.ts';
import type { Crew } from '../crew/crew.ts';
import { reopenStep } from '../ledger/ledger.ts';
import { titleOf } from '../messages.ts';
import { loadRun, parkedSteps, type Run, stepInFront } from '../runs.ts';
import { isPaused } from '../states.ts';
import type { Tasks } from '../tasks.ts';
import { type Ask, addAsk, loadAsk, settleAsk } from './asks.ts';
import { decisionMessage, questionOf, WHOLE_ACTION } from './messages.ts';

/** The people who may decide, as `PLATFORM:USER`, on the platforms that are configured. */
export type Deciders = (db: Db, kind: 'approval' | 'grant', expert: string | null) => Promise<string[]>;

interface Ruling {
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
    private readonly crew: Crew,
  ) {}

  async park(tx: Tx, run: Run, request: Request): Promise<void> {
    const inFront = run.parent && (await stepInFront(tx, run.root));
    if (inFront) {
      const wait = toJson<Wait>({ for: request.for, question: '', options: [] });
      await this.tasks.move(tx, run, 'wait', { wait, untold: toJson({ request }) });
      return;
    }

    const w = WORDS[run.origin.language];
    const { questionMinutes, approvalMinutes } = this.config.limits;
    const delayMs = Math.round((request.for === 'answer' ? questionMinutes : approvalMinutes) * MINUTE_MS);

    const ask = await addAsk(tx, run, request, Date.now() + delayMs);
    await this.store.queue.enqueue(tx, { lane: 'expiry', subject: ask.id, delayMs });

    const { question, whole } = questionOf(request, run.root, titleOf(run, this.roster, w), w);
    const wait: Wait = { for: request.for, question, options: [], ask: ask.id };
    if (request.for === 'answer') {
      await this.tasks.move(tx, run, 'wait', { wait: toJson({ ...wait, options: request.options }) });
      return;
    }

    const deciders = await this.deciders(tx, request.for, run.expert);
    const needsOthers = (await absentFrom(tx, run.origin, deciders)).some(this.hasDm);
    const mayHear = (person: string) =>
      this.hasDm(person) || platformOf(person) === platformOf(run.origin.author);
    const held = needsOthers && isPrivate(run.origin, request);

    const mayDecide = deciders.includes(run.origin.author) || run.origin.author.startsWith('local:');
    const footer = [
      mayDecide
        ? w.ask.yours[request.for](w.duration(delayMs))
        : w.ask.how[request.for](run.root, w.duration(delayMs)),
      needsOthers && (held ? w.ask.held(run.root) : w.ask.sentOn),
      !mayDecide && !deciders.some(mayHear) && w.ask.nobody(run.root),
    ];
    const files = whole ? [await stored(tx, whole)] : [];
    const shown = { ...wait, footer: footer.filter(Boolean).join('\n'), files, held };

    const parked = await this.tasks.move(tx, run, 'wait', { wait: toJson(shown) });
    if (!held) await this.forward(tx, parked);
  }

  /** Once nothing else of a plan's has the person's attention, the next step that needs it gets its turn. */
  async bringUpNext(tx: Tx, root: number): Promise<void> {
    const parked = await parkedSteps(tx, root);
    const [run] = parked;
    if (!run?.untold || parked.some(({ untold }) => !untold)) return;

    // A budget may have been raised meanwhile, and the repository chosen.
    const { request } = run.untold;
    if (isPaused(run) || !run.source) await this.tasks.move(tx, run, 'resume', { wait: null });
    else if (request) await this.park(tx, run, request);
    else await this.tasks.tell(tx, await this.tasks.update(tx, run, { untold: null }), run.origin);
  }

  /** Sends the act, and nothing else of its conversation, to each person who can decide and has not seen it. */
  async forward(tx: Tx, { wait, origin, root: task }: Run): Promise<void> {
    const ask = await loadAsk(tx, wait?.ask ?? 0);
    if (!wait || ask?.state !== 'open' || ask.request.for === 'answer')
      throw new Refusal((w) => w.ask.nothingWaits);

    const w = WORDS[origin.language];
    const how = w.ask.yours[ask.request.for](w.duration(ask.expiresAt - Date.now()));
    const message = decisionMessage(
      { ...wait, held: false, footer: `${w.ask.askedBy(await nameOf(tx, origin))}\n${how}` },
      task,
      w,
    );

    const told = await tx.selectFrom('outbox').select('author').where('ask_id', '=', ask.id).execute();
    const expert = (await loadRun(tx, ask.run))?.expert ?? null;
    const absent = await absentFrom(tx, origin, await this.deciders(tx, ask.request.for, expert));

    for (const person of absent.filter(
      (each) => this.hasDm(each) && !told.some(({ author }) => author === each),
    )) {
      await this.outbox.post(tx, {
        origin: directTo(person, origin),
        purpose: 'notice',
        ask: ask.id,
        message,
        files: wait.files,
      });
    }
  }

  /** For what waits on an admin, and belongs to no task. */
  async tellAdmins(tx: Tx, language: Language, news: Phrase): Promise<void> {
    for (const person of (await this.deciders(tx, 'grant', null)).filter(this.hasDm)) {
      const message = { text: news(WORDS[language]) };
      await this.outbox.post(tx, { origin: directTo(person, { language }), purpose: 'notice', message });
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
    await settleAsk(tx, this.outbox, id, { state: approved ? 'approved' : 'denied', by, words, reason });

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
        inScopeOf(this.store, 'asks', subject, async (tx) => {
          const ask = await loadAsk(tx, subject);
          if (ask?.state === 'open') await this.expire(tx, ask);
          return undefined;
        }),
    };
  }

  private readonly hasDm = (person: string): boolean =>
    this.crew.platforms.some(({ platform, groupsOnly }) => platform === platformOf(person) && !groupsOnly);

  private async expire(tx: Tx, { id, run: runId, request }: Ask): Promise<void> {
    const run = await loadRun(tx, runId);
    if (run?.state !== 'waiting') return;

    const w = WORDS[run.origin.language].ask;
    await settleAsk(tx, this.outbox, id, { state: 'expired', words: w.expired });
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

/** As the platform gave it with their request, or else their id. */
async function nameOf(db: Db, { inboxId = 0, author }: Origin): Promise<string> {
  const row = await db.selectFrom('inbox').select('event').where('id', '=', inboxId).executeTakeFirst();
  return (row && fromJson(row.event).sender) || author;
}

/** The text of a file or a request may hold anything that was said, so it leaves a DM only if its person says so. */
function isPrivate({ address }: Origin, request: Request): boolean {
  return (
    address?.direct === true && request.for === 'approval' && request.acts.some(({ action }) => action.detail)
  );
}

function platformOf(person: string): string {
  return person.slice(0, person.indexOf(':'));
}

function directTo(person: string, { language }: Pick<Origin, 'language'>): Origin {
  const [platform = '', user = ''] = person.split(':');
  const address = { platform, chat: user, user, direct: true };
  return { scope: person, conversation: person, author: person, language, address };
}

async function stored(tx: Tx, text: string): Promise<StoredFile> {
  const bytes = Buffer.from(text);
  return { name: WHOLE_ACTION, hash: await putBlob(tx, bytes), size: bytes.length };
}
