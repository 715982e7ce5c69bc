// Folds a conversation's older lines into its summary.

import type { Redact } from '../../config/secrets.ts';
import { conversationKey, updateDigest } from '../../memory/digests.ts';
import { summarise } from '../../memory/summary.ts';
import type { Write } from '../../models/models.ts';
import type { Store } from '../../store/store.ts';
import { type Line, latestLines, summaryOf, tokensOf, unsummarised } from '../history.ts';
import { answeredMessage, type Message } from '../message.ts';

const COMPRESS_FROM = { lines: 28, tokens: 2500 };
const KEPT = { lines: 8, tokens: 1200 };
const COMPRESSED_AT_ONCE = { lines: 200, tokens: 16_000 };
const LOOKED_AT_AGAIN = { lines: 2 * COMPRESSED_AT_ONCE.lines, tokens: Number.POSITIVE_INFINITY };
const SUMMARY_TOKENS = 600;

export async function compress(
  store: Store,
  { origin, row }: Message,
  write: Write,
  redact: Redact,
): Promise<void> {
  const { db } = store;
  const lines = await unsummarised(db, origin, COMPRESSED_AT_ONCE);
  if (lines.length < COMPRESS_FROM.lines && tokensOf(lines) < COMPRESS_FROM.tokens) return;

  // Lines of the same instant go together, since the summary's end is a time.
  const until = latestLines(lines, KEPT)[0]?.at ?? 0;
  const older = lines.filter(({ at }) => at < until);
  const soFar = await summaryOf(db, origin);
  const text = older.map(transcribe).join('\n');

  const summary = text && (await summarise(write, { soFar, text, mostTokens: SUMMARY_TOKENS }));
  if (!summary) return;

  await store.transaction(async (tx) => {
    // A message that was deleted or edited meanwhile must not live on in it.
    const now = (await unsummarised(tx, origin, LOOKED_AT_AGAIN)).map(transcribe);
    const unchanged = older.every((line) => line.from !== 'person' || now.includes(transcribe(line)));

    if (unchanged && (await answeredMessage(tx, row)))
      await updateDigest(tx, conversationKey(origin), { summary: redact(summary), summarised_to: until });
  }, origin.scope);
}

function transcribe({ from, who, text, context }: Line): string {
  const speaker = { person: who, bot: 'Bot', task: `Task #${who}` }[from];
  return `${speaker}: ${[context, text].filter(Boolean).join('\n')}`;
}
