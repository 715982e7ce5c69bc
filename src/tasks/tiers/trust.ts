// How the economy group has done for each expert, and whether to trust it with more or with less.

import type { TierChoice } from '../../contracts/tier.ts';
import { DAY_MS } from '../../contracts/units.ts';
import { chooseTier } from '../../models/tiers.ts';
import { Refusal } from '../../outbox/wording.ts';
import { audit } from '../../roster/audit.ts';
import { fromJson } from '../../store/json.ts';
import type { Db, Tx } from '../../store/schema.ts';
import { limitOf, outcomeOf } from './tiers.ts';

export interface Round extends TierChoice {
  task: number;
  run: number;
  outcome: ReturnType<typeof outcomeOf>;
}

/** `rounds` counts the unrated too. */
export type Tally = Record<'rounds' | 'good' | 'bad', number>;

export interface Trust {
  expert: string;
  /** The greatest difficulty that economy gets. */
  limit: number;
  economy: Tally;
  strong: Tally;
  /** `moved` are the rounds that would have gone to the other group, with how they did where they were. */
  suggestion?: { limit: number; moved: Tally };
  /** Oldest first. */
  rounds: Round[];
}

export const ENOUGH_ROUNDS = 20;
const STEP = 15;
const LIMITS = { lowest: 0, highest: 85 };
const GOOD_SHARE = { more: 0.9, less: 0.7 };

export async function trustReport(db: Db, days: number): Promise<Trust[]> {
  const rows = await db
    .selectFrom('runs')
    .select(['expert', 'task_id', 'number', 'state', 'verdict', 'tier'])
    .where('tier', 'is not', null)
    .where('created_at', '>=', Date.now() - days * DAY_MS)
    .orderBy('id')
    .execute();

  const byExpert = new Map<string, Round[]>();
  for (const { expert, task_id: task, number: run, tier, ...ending } of rows) {
    if (!expert || !tier) continue;

    const rounds = byExpert.get(expert) ?? [];
    rounds.push({ ...fromJson(tier), task, run, outcome: outcomeOf(ending) });
    byExpert.set(expert, rounds);
  }

  const report: Trust[] = [];
  for (const [expert, rounds] of byExpert) report.push(trustIn(expert, await limitOf(db, expert), rounds));
  return report.sort((a, b) => b.rounds.length - a.rounds.length);
}

export function trustIn(expert: string, limit: number, all: Round[]): Trust {
  const rounds = withComplaints(all);
  const of = (group: Round['group']) => tally(rounds.filter((round) => round.group === group));

  return {
    expert,
    limit,
    economy: of('economy'),
    strong: of('strong'),
    suggestion: suggest(limit, rounds),
    rounds,
  };
}

/** Applies the suggestion that the report now makes. */
export async function acceptSuggestion(tx: Tx, expert: string, days: number, actor: string): Promise<number> {
  const difficulty = (await trustReport(tx, days)).find((trust) => trust.expert === expert)?.suggestion
    ?.limit;
  if (difficulty === undefined) throw new Refusal((w) => w.tiers.noSuggestion(expert));

  await tx
    .insertInto('economy_limits')
    .values({ expert, difficulty })
    .onConflict((conflict) => conflict.column('expert').doUpdateSet({ difficulty }))
    .execute();
  await audit(tx, { expert, action: 'set economy limit', actor, note: String(difficulty) });
  return difficulty;
}

/** A round that passed review was still a bad one if the next round began with the person saying so. */
function withComplaints(rounds: Round[]): Round[] {
  const afterBad = rounds.filter(({ signals }) => signals.last === 'bad');
  const bad = new Set(afterBad.map(({ task, run }) => `${task}.${run - 1}`));

  return rounds.map((round) =>
    bad.has(`${round.task}.${round.run}`) ? { ...round, outcome: 'bad' } : round,
  );
}

/**
 * Easy rounds say little about harder ones, so more trust needs its evidence from just below the limit. That also
 * keeps one body of evidence from being spent twice.
 */
function suggest(limit: number, rounds: Round[]): Trust['suggestion'] {
  const given = rounds.filter(({ group, signals }) => group === 'economy' && signals.difficulty <= limit);
  const nearLimit = given.filter(({ signals }) => signals.difficulty > limit - STEP);

  const poor = (goodShare(given) ?? 1) < GOOD_SHARE.less;
  const proven = (goodShare(nearLimit) ?? 0) >= GOOD_SHARE.more;
  if (!poor && !proven) return undefined;

  const groupUnder = (other: number, { signals }: Round) => chooseTier(signals, other).group;
  const step = poor ? -STEP : STEP;

  // Trusting it less goes down until the replay shows a difference. Trusting it more goes one step.
  for (let next = limit + step; next > LIMITS.lowest - STEP && next <= LIMITS.highest; next += step) {
    const candidate = Math.max(next, LIMITS.lowest);
    const moved = tally(rounds.filter((round) => groupUnder(candidate, round) !== groupUnder(limit, round)));

    if (poor ? moved.bad > 0 : moved.rounds > 0) return { limit: candidate, moved };
    if (!poor) break;
  }
  return undefined;
}

/** Undefined with too little evidence. */
function goodShare(rounds: Round[]): number | undefined {
  const { good, bad } = tally(rounds);
  return good + bad >= ENOUGH_ROUNDS ? good / (good + bad) : undefined;
}

function tally(rounds: Round[]): Tally {
  const count = (outcome: Round['outcome']) => rounds.filter((round) => round.outcome === outcome).length;
  return { rounds: rounds.length, good: count('good'), bad: count('bad') };
}
