// What GitHub's errors mean for us.

import { z } from 'zod';
import { DeliveryError } from '../../src/contracts/adapter.ts';
import { messageOf, oneLine } from '../../src/contracts/text.ts';
import { neverLeft } from '../network.ts';

/** GitHub asks for this much after a secondary limit that names no time. */
const DEFAULT_REST_MS = 60_000;
const SHORTEST_REST_MS = 1000;

const reason = z.union([
  z.string(),
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.object({ field: z.string(), code: z.string() }).transform(({ field, code }) => `${field} is ${code}`),
]);

const failure = z.object({
  response: z.object({
    url: z.string(),
    status: z.number(),
    headers: z.record(z.string(), z.string()),
    data: z
      .object({ message: z.string(), errors: z.array(reason).catch([]) })
      .catch({ message: '', errors: [] }),
  }),
});
type Answer = z.infer<typeof failure>['response'];

/** Thrown by a rate limit, and then in place of every call until it is over. */
export class Limited extends DeliveryError {
  constructor(
    readonly until: number,
    now: number,
  ) {
    const time = new Date(until).toISOString().slice(11, 19);
    super('later', `GitHub's rate limit is reached. Calls resume at ${time} UTC.`, until - now);
  }
}

function answerIn(error: unknown): Answer | undefined {
  return failure.safeParse(error).data?.response;
}

export function statusOf(error: unknown): number | undefined {
  return answerIn(error)?.status;
}

/** A limit comes as 403, 422 or 429, and only the headers or the words tell it from a refusal. */
export function limitIn(error: unknown, now: number): Limited | undefined {
  const answer = answerIn(error);
  if (!answer) return undefined;

  const { status, headers, data } = answer;
  const after = (ms: number) => new Limited(now + Math.max(ms || 0, SHORTEST_REST_MS), now);

  if (/submitted too quickly/.test([data.message, ...data.errors].join())) return after(DEFAULT_REST_MS);
  if (status !== 403 && status !== 429) return undefined;

  if (headers['retry-after']) return after(Number(headers['retry-after']) * 1000);
  if (headers['x-ratelimit-remaining'] === '0')
    return after(Number(headers['x-ratelimit-reset']) * 1000 - (Date.parse(headers.date ?? '') || now));
  return status === 429 || /rate limit|abuse/i.test(data.message) ? after(DEFAULT_REST_MS) : undefined;
}

/** The error in words, with its fix where one is known. */
export function explain(error: unknown): string {
  if (error instanceof z.ZodError)
    return "The answer is not GitHub's. Check github.apiUrl, which on Enterprise Server ends in /api/v3.";

  const answer = answerIn(error);
  if (!answer)
    return neverLeft(error)
      ? `GitHub cannot be reached: ${messageOf(error)}. Check github.apiUrl.`
      : messageOf(error);

  const { status, url, data } = answer;
  const said = oneLine([data.message, ...data.errors].filter(Boolean).join(': '), 300).replace(/\.$/, '');
  const path = new URL(url).pathname.replace(/^.*?\/repos\//, '');
  return `GitHub answered ${status} for ${path}${said && ` (${said})`}. ${fixFor(answer)}`.trim();
}

function fixFor({ status, url, headers, data }: Answer): string {
  if (status === 401) return 'Check github.token, which may have expired.';
  if (headers['x-github-sso']) return "Authorise github.token for the organisation's single sign-on.";

  if (status === 403 && !/locked|archived/i.test(data.message))
    return "github.token must be a user's token that may read and write Issues and Pull requests there.";
  if (status !== 404) return '';

  if (!url.includes('/repos/')) return 'Check github.apiUrl, which on Enterprise Server ends in /api/v3.';
  return 'Either it does not exist, or github.token may not see it. Check github.repos and the repositories of the token.';
}

export function restMs(error: unknown): number {
  return toDeliveryError(error).retryAfterMs ?? 0;
}

export function toDeliveryError(error: unknown): DeliveryError {
  if (error instanceof DeliveryError) return error;

  // A token that has expired is replaced in time, and what it could not send should then go.
  const status = statusOf(error);
  if (status === 401 || neverLeft(error)) return new DeliveryError('later', explain(error));
  return new DeliveryError(status && status < 500 ? 'never' : 'unknown', explain(error));
}
