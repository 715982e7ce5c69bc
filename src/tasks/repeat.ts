/** Returns the way to end it. A turn is skipped while the last is still going, as it is while the store is away. */
export function repeat(everyMs: number, work: () => Promise<unknown>): () => void {
  let busy = false;

  const timer = setInterval(() => {
    if (busy) return;
    busy = true;
    void work().finally(() => {
      busy = false;
    });
  }, everyMs);

  return () => clearInterval(timer);
}
