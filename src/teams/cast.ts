// Who does each step of a plan.

import type { Plan, Teamwork } from '../contracts/plan.ts';
import type { Origin } from '../contracts/task.ts';
import { Refusal } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import type { Version } from '../roster/version.ts';

export type Cast = Teamwork['cast'];

/** Refuses a plan in which anyone is out of service, or is not for this person. `team` is absent for an ad hoc plan. */
export function castOf({ steps }: Plan, team: Version | undefined, roster: Roster, origin: Origin): Cast {
  function member(by: string): Cast[string] {
    const role = team?.card.roles?.find(({ id }) => id === by);
    if (team && role && !role.expert)
      return { expert: team.card.id, role: role.id, title: role.title[origin.language] };

    // A pack's words would otherwise direct an expert that has more permissions than the pack.
    if (team && !team.granted) throw new Refusal((w) => w.plan.flaw.notGranted(team.card.id));

    const { card } = roster.usable(role?.expert ?? by, origin.author);
    return { expert: card.id, title: card.title[origin.language] };
  }
  return Object.fromEntries(steps.map(({ by }) => [by, member(by)]));
}
