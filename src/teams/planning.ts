// How a model writes a plan, whether for a request or from a team's prose.

import { z } from 'zod';
import { planStep } from '../contracts/plan.ts';

export const ABOUT_PLANS = `Each step is a task of its own, which sees the person's request and attachments, its own goal, and the results of the steps that it \`needs\`. Steps that need nothing of each other run in parallel. The gateway checks each result before the next step gets it, and posts the last results together, so add no step that only collects them.

- For several things of a kind, have one step find them, and give each later step \`each\`: it then runs once for every item, and sees the other steps' results for that item alone.
- For a choice, give a step \`outcomes\`, and a later one \`when\`.
- A step that \`reviews\` another can send the work back to it, a few times at most.
- A step that needs two others makes them settle any clash between their results.
- Leave to the person what only they can decide, such as merging or paying.`;

const id = z.string().regex(/^[\p{L}\p{N}_-]{1,40}$/u, 'expected one short word');

export const writtenSteps = z.array(
  z
    .object({
      id: id.describe("One short word, in the person's language"),
      by: z.string().describe('An id from the list'),
      goal: z.string().trim().min(1).describe("What this step alone must do, in the person's language"),
      needs: z.array(id).default([]).describe('Steps whose results it builds on'),
      each: id.optional().describe('The step that lists its items'),
      outcomes: z.array(id).default([]).describe('One-word findings, of which it must give one'),
      when: z.object({ step: id, is: z.array(id) }).optional(),
      reviews: id.optional(),
      acceptance: z.array(z.string()).default([]).describe('Up to three checkable criteria'),
      optional: z.boolean().default(false).describe('Later steps go on if it fails'),
      shown: z.boolean().default(false).describe('Post its result though a later step builds on it'),
    })
    .transform(planStep),
);
