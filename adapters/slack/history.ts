// Reads messages back from Slack.

import { z } from 'zod';
import { content } from './content.ts';
import type { WebClient } from './sdk.ts';

export interface Spot {
  channel: string;
  thread_ts?: string;
}

const optional = z.string().optional().catch(undefined);

const seen = content.extend({
  ts: z.string(),
  user: optional,
  subtype: optional,
  username: optional,
  bot_profile: z.object({ name: optional }).optional().catch(undefined),
  metadata: z
    .object({ event_payload: z.object({ id: z.string() }) })
    .optional()
    .catch(undefined),
});
export type Seen = z.infer<typeof seen>;

/** A thread's messages come oldest first, and a channel's newest first. A page is fetched when it is reached. */
export async function* messagesAt(
  client: WebClient,
  { channel, thread_ts }: Spot,
  range: { oldest?: string; latest?: string },
): AsyncGenerator<Seen> {
  const query = { channel, ...range, include_all_metadata: true, limit: 200 };
  let cursor: string | undefined;

  do {
    const page = await (thread_ts
      ? client.conversations.replies({ ...query, cursor, ts: thread_ts })
      : client.conversations.history({ ...query, cursor }));

    yield* (page.messages ?? []).flatMap((message) => seen.safeParse(message).data ?? []);
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
}
