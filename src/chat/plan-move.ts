// How the main agent forms a team. It first only says that it wants one, so that other turns do not pay for the
// description of plans.

import { z } from 'zod';
import { type Plan, planStep, USUAL_BOUNDS } from '../contracts/plan.ts';
import type { Language } from '../contracts/text.ts';
import { WORDS } from '../outbox/wording.ts';
import type { Expert } from '../roster/roster.ts';
import { flawIn } from '../teams/flaws.ts';
import { outlineOf } from '../teams/outline.ts';
import { type Decision, notice } from './decision.ts';
import type { Move, Step } from './moves.ts';

export const FORM_TEAM: Move = {
  name: 'form_team',
  description: 'Only if no one expert can do all of it: plan steps for several.',
  input: z.object({}).transform((): Step => ({ do: 'form team' })),
};

export const PLANNING = `# Planning a team

Call \`plan\` with as few steps as will do. Each is a task for one expert, who sees the person's request and attachments, its own goal, and the results of the steps that it \`needs\`. Steps that need nothing of each other run in parallel. The gateway checks each result before the next step gets it, and posts the last results together, so add no step that only collects them.

- For several things of a kind, have one step find them, and give each later step \`each\`: it then runs once for every item, and sees the other steps' results for that item alone.
- For a choice, give a step \`outcomes\`, and a later one \`when\`.
- A step that \`reviews\` another can send the work back to it, a few times at most.
- A step that needs two others makes them settle any clash between their results.
- Leave to the person what only they can decide, such as merging or paying.`;

const id = z.string().regex(/^[\p{L}\p{N}_-]{1,40}$/u, 'expected one short word');

const stepSchema = z.object({
  id: id.describe('One short word'),
  expert: z.string().describe('An id from the list'),
  goal: z.string().trim().min(1).describe("What this step alone must do, in the person's language"),
  needs: z.array(id).default([]).describe('Steps whose results it builds on'),
  each: id.optional().describe('The step that lists its items'),
  outcomes: z
    .array(z.string().trim().min(1))
    .default([])
    .describe('One-word findings, of which it must give one'),
  when: z.object({ step: id, is: z.array(z.string()) }).optional(),
  reviews: id.optional(),
  acceptance: z.array(z.string()).default([]).describe('Up to three checkable criteria'),
  optional: z.boolean().default(false).describe('Later steps go on if it fails'),
  shown: z.boolean().default(false).describe('Post its result though a later step builds on it'),
});

export function plan(request: string, listed: Expert[], language: Language): Move {
  const w = WORDS[language];
  const members = new Map(listed.map(({ card }) => [card.id, { isTeam: card.roles !== undefined, card }]));
  const lines = z.array(z.string()).optional();

  return {
    name: 'plan',
    description: 'Start the team.',
    input: z
      .object({
        steps: z.array(stepSchema),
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
          steps: steps.map(({ expert, ...step }) => planStep({ ...step, by: expert })),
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
