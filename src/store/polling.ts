// What another process has changed is seen only by looking again.

import { setTimeout as sleep } from 'node:timers/promises';

/** Looks at once, and then after each pause, until it finds something. Undefined once its time is up. */
export async function poll<Found>(
  { everyMs, forMs }: { everyMs: number; forMs: number },
  look: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  for (const deadline = Date.now() + forMs; Date.now() < deadline; await sleep(everyMs)) {
    const found = await look();
    if (found !== undefined) return found;
  }
  return undefined;
}

/**
 * Returns the way to end it, which resolves once the work in hand is over. A round is skipped while the last is still
 * going, as it is while the store is away.
 */
export function repeat(
  { everyMs, atOnce = false }: { everyMs: number; atOnce?: boolean },
  work: () => Promise<unknown>,
): () => Promise<void> {
  let inHand: Promise<unknown> | undefined;

  function round(): void {
    inHand ??= work().finally(() => {
      inHand = undefined;
    });
  }

  const timer = setInterval(round, everyMs);
  if (atOnce) round();

  return async () => {
    clearInterval(timer);
    await inHand;
  };
}
