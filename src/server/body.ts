import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { tryJson } from '../contracts/text.ts';

export async function bodyOf<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  return checked(tryJson(await context.req.text()), schema);
}

export function checked<T>(input: unknown, schema: z.ZodType<T>): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new HTTPException(400, { message: z.prettifyError(result.error) });
}
