// Chooses a run's tier when it first starts. It is stored, so no wait and no restart changes it.

import type { Card } from '../../contracts/expert.ts';
import { anyOf } from '../../contracts/text.ts';
import type { Signals, Tier } from '../../contracts/tier.ts';
import { termsOf } from '../../memory/terms.ts';
import { chooseTier, difficultyOf, USUAL_LIMIT } from '../../models/tiers.ts';
import { toJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import type { Lease } from '../runner/lease.ts';
import { previousRun, type Run } from '../runs.ts';

const COMPLAINT = anyOf(
  /\b(still (fail|broken|wrong|red|not|doesn|crash)|(that|this|it)('s| is) (wrong|incorrect|not right))/,
  /\b(did|does)(n't| not) (work|help|fix)\b|\bsame (error|problem)\b|\byou (broke|missed|forgot)\b/,
  /还是(不|没|有问题|报错|失败|错)|仍然?(不|报错|失败)|(?<!对)不对(?![外称齐])|搞错|算错|没修好|没解决|(?<!行|如果|要是|实在)不行(?!的话|就)|同样的(错|问题)/,
);
const GO_ON = anyOf(
  /\b(again|retry|go on|continue|keep going|fix (it|that|them))\b/,
  /再试|重试|重来|重新|继续|接着|修一下/,
);

/** The share of a follow-up's words that must come from the last round, for it to be about that. */
const SAME_SUBJECT = 0.5;

export async function settleTier(db: Db, lease: Lease, card: Card, isLookup: boolean): Promise<Tier> {
  const { run } = lease;
  if (run.tier) return run.tier;

  const signals = signalsOf(run, run.number > 1 ? await previousRun(db, run) : undefined);
  const tier = isLookup
    ? chooseTier({ ...signals, difficulty: 0 }, 0, card.effort)
    : chooseTier(signals, await limitOf(db, card.id), card.effort);

  const isProgram = card.executor.every((each) => each !== 'model' && 'command' in each);
  if (!run.shortcut && !isProgram)
    await lease.write((tx) =>
      tx
        .updateTable('runs')
        .set({ tier: toJson(tier) })
        .where('id', '=', run.id)
        .execute(),
    );
  return tier;
}

export async function limitOf(db: Db, expert: string): Promise<number> {
  const row = await db
    .selectFrom('economy_limits')
    .select('difficulty')
    .where('expert', '=', expert)
    .executeTakeFirst();
  return row?.difficulty ?? USUAL_LIMIT;
}

export function signalsOf(
  { brief, reworks }: Pick<Run, 'brief' | 'reworks'>,
  before: Run | undefined,
): Signals {
  const difficulty = difficultyOf(brief);
  if (!before) return { last: 'none', difficulty, carriesOver: false };

  // The person's word outweighs a verdict.
  if (reworks > 0 || COMPLAINT.test(brief.request)) return { last: 'bad', difficulty, carriesOver: true };

  const goesOn = GO_ON.test(brief.request) || isAbout(brief.request, before);
  const last = outcomeOf(before);
  return {
    last,
    // "Go on" is as hard as what it goes on with.
    difficulty:
      goesOn && before.state !== 'done' ? Math.max(difficulty, difficultyOf(before.brief)) : difficulty,
    carriesOver: last === 'bad' && goesOn,
  };
}

export function outcomeOf({
  state,
  verdict,
}: Pick<Run, 'state' | 'verdict'>): Exclude<Signals['last'], 'none'> {
  if (state === 'failed' || verdict === 'rejected') return 'bad';
  return verdict === 'verified' || verdict === 'reviewed' ? 'good' : 'unrated';
}

function isAbout(request: string, { brief, checks, ending }: Run): boolean {
  const faults = checks.filter(({ status }) => status === 'failed').map(({ text }) => text);
  const earlier = new Set(termsOf([brief.request, ending, ...faults].join('\n')));
  const terms = termsOf(request).filter((term) => /^\p{sc=Han}{2}$|^.{4}/u.test(term));

  return terms.filter((term) => earlier.has(term)).length >= terms.length * SAME_SUBJECT;
}
