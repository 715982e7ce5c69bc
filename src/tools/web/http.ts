// What fetching and searching share: limits on size and time, and failures in plain words.

import { messageOf } from '../../contracts/text.ts';
import { MEGABYTE } from '../../contracts/units.ts';

export const USER_AGENT = 'Mozilla/5.0 (compatible; SkillMoE)';

/** The stream is already decompressed, so a small download that inflates is stopped as well. */
export async function bytesOf(body: AsyncIterable<Uint8Array> | null, megabytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;

  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > megabytes * MEGABYTE) throw new Error(`The response is larger than ${megabytes} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Ends on time even where the work cannot be aborted, as a name look-up cannot. */
export async function within<Result>(
  seconds: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();

  const limit = new AbortController();
  const stop = () => limit.abort(signal.reason);
  const late = () => limit.abort(new Error(`There was no complete answer within ${seconds} seconds`));
  const timer = setTimeout(late, seconds * 1000);
  signal.addEventListener('abort', stop);

  try {
    return await new Promise((resolve, reject) => {
      limit.signal.addEventListener('abort', () => reject(limit.signal.reason));
      work(limit.signal).then(resolve, (error) => reject(explained(error)));
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
  }
}

/** By itself, fetch says only "fetch failed". */
function explained(error: unknown): unknown {
  if (!(error instanceof TypeError && error.cause)) return error;

  const cause = error.cause instanceof AggregateError ? error.cause.errors[0] : error.cause;
  return new Error(`The request failed: ${messageOf(cause)}`);
}
