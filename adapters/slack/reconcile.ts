// Slack has no idempotency key. Each message carries ours as metadata, and after an attempt whose outcome
// is unknown, we look for it before we send again.

import { z } from 'zod';
import { toDeliveryError } from './errors.ts';
import type { WebClient } from './sdk.ts';

export interface Spot {
  channel: string;
  thread_ts?: string;
}

const EVENT_TYPE = 'skillmoe_post';
const CLOCK_SKEW_MS = 60_000;

const seen = z.object({
  ts: z.string(),
  user: z.string().optional(),
  metadata: z
    .object({ event_payload: z.object({ id: z.string() }) })
    .optional()
    .catch(undefined),
  files: z.array(z.object({ name: z.string().optional() })).default([]),
});
export type Seen = z.infer<typeof seen>;

export function metadataOf(key: string) {
  return { event_type: EVENT_TYPE, event_payload: { id: key } };
}

/** The messages at a spot since a time. If the app may not read there, none: a repeat is better than a loss. */
export async function messagesSince(
  client: WebClient,
  { channel, thread_ts }: Spot,
  since: number,
): Promise<Seen[]> {
  const query = {
    channel,
    oldest: ((since - CLOCK_SKEW_MS) / 1000).toFixed(6),
    include_all_metadata: true,
    limit: 200,
  };
  const messages: Seen[] = [];
  let cursor: string | undefined;

  try {
    do {
      const page = await (thread_ts
        ? client.conversations.replies({ ...query, cursor, ts: thread_ts })
        : client.conversations.history({ ...query, cursor }));

      messages.push(...(page.messages ?? []).flatMap((message) => seen.safeParse(message).data ?? []));
      cursor = page.response_metadata?.next_cursor;
    } while (cursor);
  } catch (error) {
    if (toDeliveryError(error).outcome !== 'never') throw error;
  }
  return messages;
}
