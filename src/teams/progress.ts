// The part of a plan's announcement that is edited as its steps move.

import type { Plan } from '../contracts/plan.ts';
import { oneLine } from '../contracts/text.ts';
import type { Words } from '../outbox/wording.ts';
import { stateOf } from '../tasks/messages.ts';
import type { Place } from './board.ts';
import type { Cast } from './cast.ts';
import { bestOf, type Track } from './history.ts';

const LONGEST_ITEM = 40;

/** A line for the steps that are done once, and one for each item. */
export function progressOf(board: Place[], plan: Plan, cast: Cast, w: Words): string {
  const begun = board.filter(({ attempts, standing }) => attempts.length > 0 && standing.is !== 'skipped');

  return [...new Set(begun.map(({ item }) => item))]
    .map((item) => {
      const places = begun.filter((place) => place.item === item);
      const line = places
        .map((place) => `${cast[place.step.id]?.title} ${standingOf(place, plan, w)}`)
        .join(' · ');
      return item ? w.plan.gap.line(oneLine(item, LONGEST_ITEM), line) : line;
    })
    .join('\n');
}

/** As people know it. */
export function titleOfPart({ step, item }: Omit<Track, 'attempts'>, cast: Cast): string {
  return [cast[step.id]?.title ?? step.by, item && oneLine(item, LONGEST_ITEM)].filter(Boolean).join(' · ');
}

function standingOf(place: Place, { bounds }: Plan, w: Words): string {
  const { progress } = w.plan;
  const { standing, attempts } = place;
  const last = attempts.at(-1);

  if (standing.is === 'done') return `✓ ${w.plan.outcome(bestOf(place)?.result?.outcome ?? '')}`.trim();
  if (standing.is === 'ahead' || standing.is === 'due') return '…';
  if (standing.is !== 'working' || !last) return '✗';

  const { run, cause } = last;
  if (run.state === 'waiting' || run.state === 'interrupted') return stateOf(run, w);
  if (run.state === 'queued' && run.progress) return run.progress;
  if (cause !== 'sent back' && cause !== 'clash') return progress.working;

  const round = attempts.filter((each) => each.isCurrent && each.cause === cause).length;
  return (cause === 'clash' ? progress.clash : progress.sentBack)(round, Math.max(round, bounds.rounds));
}
