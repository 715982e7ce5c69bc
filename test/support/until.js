import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = Number(process.env.TEST_PATIENCE_MS ?? 20_000);

/** Waits until `look` gives something, and returns it. */
export async function until(look, describe = () => `never true: ${look}`, timeoutMs = PATIENCE_MS) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(15)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(describe());
}
