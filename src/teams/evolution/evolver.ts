// Learns from each plan that has ended, in a lane that no result waits for. A team's run adds to its records, and a good
// plan of the main agent's becomes a team that waits for an admin.

import type { Redact } from '../../config/secrets.ts';
import type { Teamwork } from '../../contracts/plan.ts';
import type { Language } from '../../contracts/text.ts';
import { clip } from '../../contracts/text.ts';
import type { Write } from '../../models/models.ts';
import { type Models, ModelsDown } from '../../models/models.ts';
import type { Phrase } from '../../outbox/wording.ts';
import { isMemorable } from '../../review/memorable.ts';
import type { Installer } from '../../roster/installer.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Version } from '../../roster/version.ts';
import { toJson } from '../../store/json.ts';
import type { Job, PutOff, Worker } from '../../store/queue.ts';
import type { Db, Tx } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import { loadRun } from '../../tasks/runs.ts';
import { type Stage, stageOf } from '../stage.ts';
import { frictionIn, isJob, secondJob } from './friction.ts';
import { generalise, isWorthKeeping, shapeOf } from './generalise.ts';
import { type Observed, observe } from './observe.ts';
import { isAdvice, type Lesson, withUsage } from './record.ts';
import { addRecord, openRecordsOf, saveRecord, scopeOfRecords } from './records.ts';

interface Parts {
  store: Store;
  roster: Roster;
  installer: Installer;
  models: Models;
  redact: Redact;
  tellAdmins(tx: Tx, language: Language, news: Phrase): Promise<void>;
}

/** From this many open records, tidying is proposed. */
export const GOVERNED_FROM = 10;

const MOST_ADVICE = 6;
const LONGEST_ADVICE = 400;
const MOST_WAITING = 20;
const FROM_PLAN = 'upload:plan-';

/** The best of what a team has learnt, for a run in this scope. */
export async function adviceFor(db: Db, team: Version, scope: string): Promise<Teamwork['advice']> {
  const best = (await openRecordsOf(db, team, scope)).filter(isAdvice).slice(0, MOST_ADVICE);
  return best.map(({ id, role, content }) => ({ id, role, text: clip(content, LONGEST_ADVICE) }));
}

export class Evolver implements Worker {
  readonly lane = 'evolution';
  readonly concurrency = 1;

  constructor(private readonly parts: Parts) {}

  async abandon(): Promise<void> {}

  async handle({ subject, signal }: Job): Promise<PutOff | undefined> {
    const { store, roster, models } = this.parts;
    const run = await loadRun(store.db, subject);
    if (!run?.team?.plan || run.team.isLearnt || run.trial) return undefined;

    const stage = await stageOf(store.db, run);
    const team = await roster.version(run.pack);
    const write = models.writer({ owner: run.origin, expert: run.expert ?? undefined }, signal);

    try {
      if (team) await this.patch(stage, team, write);
      else if (!run.expert) await this.create(stage, write);
    } catch (error) {
      if (signal.aborted) return { retryInMs: 0 };
      if (!(error instanceof ModelsDown)) throw error;
    }
    return undefined;
  }

  private async patch(stage: Stage, team: Version, write: Write): Promise<void> {
    const { store, redact, tellAdmins } = this.parts;
    const { run, board, teamwork } = stage;
    const purposes = new Map(team.card.roles?.map(({ id, purpose }) => [id, purpose]));

    const observed = await observe(stage, purposes, write).catch((error) => {
      if (!(error instanceof ModelsDown)) throw error;
      return undefined;
    });
    const jobs = (observed?.secondJobs ?? []).flatMap(({ role, job }) =>
      purposes.has(role) && isJob(job) && !purposes.has(job) ? secondJob(role, job) : [],
    );
    const friction = frictionIn(board);

    await store.transaction(async (tx) => {
      // It counts once, however often its job runs, and not at all if its person has been forgotten meanwhile.
      const now = await loadRun(tx, run.id);
      if (now?.origin.author !== run.origin.author || now.team?.isLearnt) return;
      await tx
        .updateTable('runs')
        .set({ team: toJson({ ...teamwork, isLearnt: true }) })
        .where('id', '=', run.id)
        .execute();

      await countUse(tx, stage, team, observed, friction);
      const before = (await openRecordsOf(tx, team)).length;
      for (const lesson of [...friction, ...jobs]) await addRecord(tx, team, lesson);

      for (const { role, text } of observed?.lessons.filter(({ text }) => isMemorable(text, redact)) ?? []) {
        const lesson = { role: role && purposes.has(role) ? role : undefined, content: text };
        await addRecord(
          tx,
          team,
          { ...lesson, source: 'user_feedback', context: 'A person said so.' },
          run.origin,
        );
      }

      const { length } = await openRecordsOf(tx, team);
      if (before < GOVERNED_FROM && length >= GOVERNED_FROM)
        await tellAdmins(tx, run.origin.language, (w) => w.team.proposed(team.card.id, length));
    }, scopeOfRecords(team));
  }

  private async create(stage: Stage, write: Write): Promise<void> {
    const { store, roster, installer, tellAdmins } = this.parts;
    const { run, plan } = stage;
    const source = FROM_PLAN + shapeOf(plan);

    const isProven = run.number === 1 && (run.verdict === 'verified' || run.verdict === 'reviewed');
    const waiting = roster.all.filter(
      (each) => each.state === 'pending' && each.source.startsWith(FROM_PLAN),
    );
    if (!isProven || !isWorthKeeping(plan) || waiting.length >= MOST_WAITING) return;

    // One that an admin has removed is not made again.
    const made = store.db
      .selectFrom('audit')
      .select('id')
      .where('action', '=', 'install')
      .where('note', 'like', `% from ${source}`);
    if (await made.executeTakeFirst()) return;

    const cards = roster.active.filter(
      ({ bundled, card }) => bundled || plan.steps.some(({ by }) => by === card.id),
    );
    const texts = await generalise(
      stage,
      cards.map(({ card }) => card),
      write,
    );
    if (!texts) return;

    const files = Object.entries(texts).map(([path, text]) => ({
      path,
      bytes: Buffer.from(text),
      executable: false,
    }));
    const pack = await installer.admitMade(files, source);

    await installer.store(pack, { actor: 'gateway' });
    await store.transaction(
      (tx) => tellAdmins(tx, run.origin.language, (w) => w.team.created(pack.card.id)),
      run.origin.scope,
    );
  }
}

/** Advice that was followed counts for or against itself by how its role then fared. With no model to say, all was followed. */
async function countUse(
  tx: Tx,
  { run, teamwork, board }: Stage,
  team: Version,
  observed: Observed | undefined,
  friction: Lesson[],
): Promise<void> {
  const worked = board.filter(({ attempts }) => attempts.some(({ isCurrent }) => isCurrent));

  for (const record of await openRecordsOf(tx, team, run.origin.scope)) {
    const isFor = (role: string | undefined) => !record.role || record.role === role;
    const places = worked.filter(({ step }) => isFor(step.by));
    if (places.length === 0 || !teamwork.advice.some(({ id }) => id === record.id)) continue;

    const used = observed?.followed.includes(record.id) ?? true;
    const wentWell =
      places.every(({ standing }) => standing.is === 'done') && !friction.some(({ role }) => isFor(role));
    const outcome = used ? { used: 1, [wentWell ? 'positive' : 'negative']: 1 } : {};

    await saveRecord(tx, team, withUsage(record, { presented: 1, ...outcome }));
  }
}
