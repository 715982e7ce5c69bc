// How the main agent forms a team. It first only says that it wants one, so that other turns do not pay for the
// description of plans.

import { z } from 'zod';
import { type Plan, USUAL_BOUNDS } from '../../contracts/plan.ts';
import type { Language } from '../../contracts/text.ts';
import { WORDS } from '../../outbox/wording.ts';
import type { Expert } from '../../roster/roster.ts';
import { flawIn } from '../../teams/flaws.ts';
import { outlineOf } from '../../teams/outline.ts';
import { ABOUT_PLANS, writtenSteps } from '../../teams/planning.ts';
import { type Decision, notice } from '../decision.ts';
import type { Move, Step } from './moves.ts';

export const FORM_TEAM: Move = {
  name: 'form_team',
  description: 'Only if no one expert can do all of it: plan steps for several.',
  input: z.object({}).transform((): Step => ({ do: 'form team' })),
};

export const PLANNING = `# Planning a team

Call \`plan\` with as few steps as will do. ${ABOUT_PLANS}`;

export function plan(request: string, listed: Expert[], language: Language): Move {
  const w = WORDS[language];
  const members = new Map(listed.map(({ card }) => [card.id, { isTeam: card.roles !== undefined, card }]));
  const lines = z.array(z.string()).optional();

  return {
    name: 'plan',
    description: 'Start the team.',
    input: z
      .object({
        steps: writtenSteps,
        rounds: z
          .number()
          .int()
          .min(1)
          .max(5)
          .default(USUAL_BOUNDS.rounds)
          .describe('How often work may go back'),
        background: z.string().optional().describe('What every step must know from the conversation'),
        limits: lines.describe("The person's constraints"),
        forbidden: lines.describe('What the person said not to do'),
      })
      .transform(({ steps, rounds, ...brief }): Step => {
        const made: Plan = {
          steps,
          acceptance: [],
          bounds: { ...USUAL_BOUNDS, rounds },
        };

        const flaw = flawIn(made, members);
        if (flaw) return { do: 'correct', fault: flaw(WORDS.en), otherwise: notice(w.plan.refused(flaw(w))) };

        const outline = outlineOf(made, (by) => members.get(by)?.card.title[language] ?? by, w);
        return { do: 'plan', plan: made, outline, draft: { ...brief, request } } satisfies Decision;
      }),
  };
}
