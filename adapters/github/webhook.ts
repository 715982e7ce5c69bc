// Events by HTTP.

import { verify } from '@octokit/webhooks-methods';
import type { Logger } from 'pino';
import { z } from 'zod';
import { tryJson } from '../../src/contracts/text.ts';
import { comment, issue, repository, review, reviewComment, user } from './shapes.ts';
import { fromComment, fromIssue, fromReview, fromReviewComment, type Writing } from './writing.ts';

export interface Delivery {
  change: 'new' | 'edited' | 'deleted';
  /** Whoever did it, who for an edit may not be the author. */
  by: string;
  writing: Writing;
}

const CHANGES = new Map<string, Delivery['change']>([
  ['opened', 'new'],
  ['created', 'new'],
  ['submitted', 'new'],
  ['edited', 'edited'],
  ['deleted', 'deleted'],
]);

const envelope = z.object({ action: z.string(), repository, sender: user });

const WRITINGS = new Map<string | null, z.ZodType<Writing>>(
  Object.entries({
    issues: envelope
      .extend({ issue })
      .transform((event) => fromIssue(event.repository.full_name, event.issue)),

    pull_request: envelope
      .extend({ pull_request: issue })
      .transform((event) => fromIssue(event.repository.full_name, event.pull_request)),

    issue_comment: envelope
      .extend({ comment })
      .transform((event) => fromComment(event.repository.full_name, event.comment)),

    pull_request_review: envelope
      .extend({ review, pull_request: z.object({ number: z.number() }) })
      .transform((event) =>
        fromReview({ repo: event.repository.full_name, ...event.pull_request }, event.review),
      ),

    // The payload lacks the time of its review, and a draft is updated when that is submitted.
    pull_request_review_comment: envelope
      .extend({ comment: reviewComment })
      .transform((event) =>
        fromReviewComment(event.repository.full_name, event.comment, event.comment.updated_at),
      ),
  }),
);

/** Answers only once `handle` has committed the delivery. It gives the reason, if it will not take one. */
export async function serveWebhook(
  secret: string,
  handle: (delivery: Delivery) => Promise<string | undefined>,
  log: Logger,
  request: Request,
): Promise<Response> {
  function refuse(status: number, error: string): Response {
    log.warn(`refused an HTTP request: ${error}`);
    return Response.json({ error }, { status });
  }

  const body = await request.text();
  const signature = request.headers.get('x-hub-signature-256');
  if (!body || !signature || !(await verify(secret, body, signature)))
    return refuse(
      401,
      "The signature is wrong or missing. Check github.webhookSecret against the webhook's secret.",
    );

  const isForm = request.headers.get('content-type')?.includes('urlencoded');
  const payload = tryJson(isForm ? (new URLSearchParams(body).get('payload') ?? '') : body);
  if (!payload) return refuse(400, 'The body is not a GitHub payload.');

  const delivery = deliveryIn(request.headers.get('x-github-event'), payload);
  const objection = delivery && (await handle(delivery));
  return objection ? refuse(422, objection) : new Response(null, { status: 204 });
}

/** Undefined for a ping, a push, a label, and all else that is not writing. */
function deliveryIn(event: string | null, payload: unknown): Delivery | undefined {
  const { action = '', sender } = envelope.safeParse(payload).data ?? {};
  const change = CHANGES.get(action);
  const writing = WRITINGS.get(event)?.safeParse(payload).data;

  return change && sender && writing && { change, by: sender.login, writing };
}
