// Slack has no idempotency key. Each message carries ours as metadata, and after an attempt whose outcome
// is unknown, we look for it before we send again.

import { isRefusal } from './errors.ts';
import { messagesAt, type Seen, type Spot } from './history.ts';
import type { WebClient } from './sdk.ts';

const EVENT_TYPE = 'skillmoe_post';
const CLOCK_SKEW_MS = 60_000;

export function metadataOf(key: string) {
  return { event_type: EVENT_TYPE, event_payload: { id: key } };
}

/** If the app may not read there, it is not found: a repeat is better than a loss. */
export async function findSent(
  client: WebClient,
  spot: Spot,
  since: number,
  isOurs: (message: Seen) => boolean,
): Promise<Seen | undefined> {
  const oldest = ((since - CLOCK_SKEW_MS) / 1000).toFixed(6);

  try {
    for await (const message of messagesAt(client, spot, { oldest })) {
      if (isOurs(message)) return message;
    }
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  return undefined;
}
