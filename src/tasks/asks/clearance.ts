// Whether an outside act may be done, as a pure function of what people have said.

import { isDeepStrictEqual } from 'node:util';
import type { Act } from '../../store/schema.ts';
import type { Ask } from './asks.ts';
import { covers, type Standing } from './standing.ts';

interface Circumstances {
  act: Act;
  /** The acts that are to follow it, in order. */
  later: Act[];
  /** An act before it in its sequence failed, or was refused. */
  broken: boolean;
  adviceOnly: boolean;
  unattended: boolean;
  /** The person has said something that the expert has not heard yet. */
  unheard: boolean;
  standing: Standing[];
  run: number;
  /** Those of the run, and of the attempts that it reworks. */
  asks: Ask[];
}

/** `why` is for the model. */
export type Clearance = { is: 'clear' } | { is: 'refused'; why: string } | { is: 'to ask'; acts: Act[] };

const MOST_ACTS_LISTED = 10;

export function clearanceOf({
  act,
  later,
  broken,
  adviceOnly,
  unattended,
  unheard,
  standing,
  run,
  asks,
}: Circumstances): Clearance {
  if (adviceOnly) return refused('this task may change nothing outside its workspace.');
  if (unheard)
    return refused("the person has said more. Read their words, and call again if it's still wanted.");
  if (broken) return refused('an earlier step of the sequence was not done.');

  const needsAsking = ({ action }: Act) => !standing.some((approval) => covers(approval, action));
  const approved = asks.filter((ask) => ask.state === 'approved' && ask.run === run).flatMap(actsOf);
  if (!needsAsking(act) || approved.some((other) => isDeepStrictEqual(other, act))) return { is: 'clear' };

  if (unattended) return refused('a scheduled run has nobody to approve it. Say so in your report.');

  // A part of a denied list may be asked for again, since that may be what the approver wanted.
  const acts = [act, ...later.filter(needsAsking)].slice(0, MOST_ACTS_LISTED);
  const denied = asks.find(
    (ask) => ask.state === 'denied' && isDeepStrictEqual(actionsOf(actsOf(ask)), actionsOf(acts)),
  );
  if (!denied) return { is: 'to ask', acts };

  const reason = denied.reason ? ` They said: ${denied.reason}` : '';
  return refused(`the approver denied it. Do not try it another way, unless they asked for that.${reason}`);
}

function refused(why: string): Clearance {
  return { is: 'refused', why: `Not done: ${why}` };
}

function actsOf({ request }: Ask): Act[] {
  return request.for === 'approval' ? request.acts : [];
}

/** What would be done, however it is explained. */
function actionsOf(acts: Act[]) {
  return acts.map(({ action: { line, detail } }) => ({ line, detail }));
}
