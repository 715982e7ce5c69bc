import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { tryJson } from '../contracts/text.ts';

export async function bodyOf<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  const body = schema.safeParse(tryJson(await context.req.text()));
  if (body.success) return body.data;
  throw new HTTPException(400, { message: z.prettifyError(body.error) });
}
