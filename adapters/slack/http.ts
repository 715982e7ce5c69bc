// Events, commands and clicks by HTTP, all at one URL.

import type { Logger } from 'pino';
import { z } from 'zod';
import { tryJson } from '../../src/contracts/text.ts';
import { bolt } from './sdk.ts';

/** Commits a payload, and gives what to acknowledge it with. */
export type Handle = (payload: unknown) => Promise<{ text: string } | undefined>;

const FURTHEST_AHEAD_SECONDS = 300;
const challenge = z.object({ type: z.literal('url_verification'), challenge: z.string() });

export async function serveHttp(
  signingSecret: string,
  handle: Handle,
  log: Logger,
  request: Request,
): Promise<Response> {
  const body = await request.text();
  const form = request.headers.get('content-type')?.includes('urlencoded')
    ? new URLSearchParams(body)
    : undefined;
  if (form?.has('ssl_check')) return new Response();

  const time = Number(request.headers.get('x-slack-request-timestamp'));
  const headers = {
    'x-slack-signature': request.headers.get('x-slack-signature') ?? '',
    'x-slack-request-timestamp': time,
  };

  if (
    !bolt().isValidSlackRequest({ signingSecret, body, headers }) ||
    time > Date.now() / 1000 + FURTHEST_AHEAD_SECONDS
  ) {
    const error = "The signature is wrong or too old. Check slack.signingSecret and the server's clock.";
    log.warn(`refused an HTTP request: ${error}`);
    return Response.json({ error }, { status: 401 });
  }

  const payload = form ? (tryJson(form.get('payload') ?? '') ?? Object.fromEntries(form)) : tryJson(body);
  if (!payload) return Response.json({ error: 'The body is not a Slack payload.' }, { status: 400 });

  const verification = challenge.safeParse(payload).data;
  const answer = verification ? { challenge: verification.challenge } : await handle(payload);
  return answer ? Response.json(answer) : new Response();
}
