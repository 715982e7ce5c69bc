import type { Member } from './members.ts';

export interface Candidate extends Pick<Member, 'id' | 'presence'> {
  /** It has the task's repository, or its folder. */
  hasSource: boolean;
  /** Lower is better, and infinite where the expert cannot run. */
  rank: number;
}

/** `wait` is for one that is away. With `nowhere`, no worker has the task's source. */
export type Place = { at: string } | 'wait' | 'nowhere';

/** Where a run belongs: with its workspace, else on the worker best able to do it, and by preference on the one that asks. */
export function placeAmong(
  candidates: Candidate[],
  { task, holder, self }: { task: number; holder: string | null; self: string },
): Place {
  const up = candidates.filter(({ presence }) => presence === 'up');
  if (holder && up.some(({ id }) => id === holder)) return { at: holder };

  const isAble = ({ hasSource, rank }: Candidate) => hasSource && Number.isFinite(rank);
  const mayReturn = candidates.some((each) => each.presence === 'away' && isAble(each));
  if (!up.some(isAble) && mayReturn) return 'wait';

  // Where the expert can run on none, one of them takes the run in order to say why.
  const near = up.filter(({ hasSource }) => hasSource);
  const best = near.filter(({ rank }) => near.every((other) => rank <= other.rank));
  const chosen = best.find(({ id }) => id === self) ?? best[task % best.length];
  return chosen ? { at: chosen.id } : 'nowhere';
}
