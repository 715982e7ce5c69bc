// A route and its description are one thing: the schemas that it is described by check its input and type its answer.

import type { Context, Handler } from 'hono';
import { z } from 'zod';
import { bodyOf, checked } from './body.ts';

export interface Operation<Input = unknown, Answer = unknown> {
  summary: string;
  /** The query of a GET, or the JSON body of a POST. */
  input: z.ZodType<Input>;
  answer: z.ZodType<Answer>;
}

export const NOTHING = z.unknown();

const operations = new WeakMap<object, Operation>();

export function operation<Input, Answer>(
  description: Operation<Input, Answer>,
  handle: (input: Input, c: Context) => Promise<NoInfer<Answer>>,
): Handler {
  const { input } = description;
  const handler: Handler = async (c) => {
    const given = c.req.method === 'POST' ? await bodyOf(c, input) : checked(c.req.query(), input);
    return Response.json(await handle(given, c));
  };

  operations.set(handler, description);
  return handler;
}

export function operationOf(handler: object): Operation | undefined {
  return operations.get(handler);
}
