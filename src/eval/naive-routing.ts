// Routing the naive way: every card in one prompt, and a model call for every message.

import { z } from 'zod';
import { OPERATOR } from '../contracts/task.ts';
import type { Models } from '../models/models.ts';
import type { Routable } from '../routing/router.ts';
import { orUnrouted, UNROUTED, type Way } from './routing.ts';

const delegate = {
  name: 'delegate',
  description: 'Hand the request to an expert.',
  input: z.object({ expert: z.string().describe('An id from the list') }),
};

/** Examples stay out, as they do from the main agent's prompt: they would inflate what the naive way costs. */
export function naivePrompt(cards: Routable[]): string {
  const lines = cards.map(({ id, description, can = [] }) => `- ${id}: ${[description, ...can].join('; ')}`);

  return `You route requests. Call \`delegate\` with the expert that best fits the request. If none can do it, or it needs
no expert, say so in a few words instead.

# Experts
${lines.join('\n')}`;
}

export function byNaivePrompt(cards: Routable[], models: Models): Way {
  const { signal } = new AbortController();
  const call = { system: naivePrompt(cards), tools: [delegate], owner: OPERATOR, signal };

  return (text) =>
    orUnrouted(UNROUTED, async () => {
      const { calls } = await models.ask({
        ...call,
        purpose: 'turn',
        messages: [{ role: 'user', content: text }],
      });
      return { ...UNROUTED, expert: delegate.input.safeParse(calls[0]?.input).data?.expert ?? null };
    });
}
