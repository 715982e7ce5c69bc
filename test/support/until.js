import { setTimeout as sleep } from 'node:timers/promises';

/** Waits until `look` gives something, and returns it. */
export async function until(look, describe = () => `never true: ${look}`, timeoutMs = 20_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(15)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(describe());
}
