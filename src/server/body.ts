import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { tryJson } from '../contracts/text.ts';

export function limitBody(maxSize: number, onError: () => Response): MiddlewareHandler {
  const limit = bodyLimit({ maxSize, onError });

  return (context, next) => {
    // Hono copies a request of unknown length as it measures it, and the Node server's own kind cannot be copied.
    const { url, method, headers, body, signal } = context.req.raw;
    if (body && !headers.has('content-length'))
      context.req.raw = new Request(url, { method, headers, body, signal, duplex: 'half' });
    return limit(context, next);
  };
}

export async function bodyOf<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  const text = await context.req.text();
  const body = tryJson(text);
  if (text.trim() && body === undefined) throw new HTTPException(400, { message: 'The body must be JSON.' });
  return checked(body, schema);
}

export function checked<T>(input: unknown, schema: z.ZodType<T>): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new HTTPException(400, { message: z.prettifyError(result.error) });
}
