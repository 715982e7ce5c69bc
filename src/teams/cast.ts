// Who does each step of a plan.

import type { Member, Plan, PlanStep, Teamwork } from '../contracts/plan.ts';
import type { Origin } from '../contracts/task.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import type { Version } from '../roster/version.ts';
import type { Run } from '../tasks/runs.ts';

export type Cast = Teamwork['cast'];

/** Refuses a plan in which anyone is out of service, or is not for this person. `team` is absent for an ad hoc plan. */
export function castOf({ steps }: Plan, team: Version | undefined, roster: Roster, origin: Origin): Cast {
  function member(by: string): Member {
    const role = team?.card.roles?.find(({ id }) => id === by);
    if (team && role && !role.expert)
      return { expert: team.card.id, role: role.id, title: role.title[origin.language] };

    // A pack's words would otherwise direct an expert that has more permissions than the pack.
    if (team && !team.granted) throw new Refusal((w) => w.plan.flaw.notGranted(team.card.id));

    const { card } = roster.usable(role?.expert ?? by, origin.author);
    return { expert: card.id, title: card.title[origin.language] };
  }

  function titled(step: PlanStep): Member {
    const found = member(step.by);
    const hasTwin = steps.some(({ id, by, each }) => id !== step.id && by === step.by && each === step.each);
    return hasTwin ? { ...found, title: `${found.title} (${step.id})` } : found;
  }
  return Object.fromEntries(steps.map((step) => [step.id, titled(step)]));
}

/** The run, with those of its cast marked who have been taken out of service, or from this person, since it began. */
export function withAbsences(run: Run, roster: Roster): Run {
  const { team, trial, origin } = run;
  const w = WORDS[origin.language];

  function absenceOf({ expert, role }: Member): string | undefined {
    if (!roster.get(expert)) return w.failure.expertGone(expert);

    try {
      if (!trial || !role) roster.usable(expert, origin.author);
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return error.phrase(w);
    }
  }

  const cast = Object.entries(team?.cast ?? {}).map(([id, each]) => [
    id,
    { ...each, absence: absenceOf(each) },
  ]);
  return { ...run, team: team && { ...team, cast: Object.fromEntries(cast) } };
}
