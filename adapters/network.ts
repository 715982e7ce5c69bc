import { TooLarge } from '../src/contracts/adapter.ts';

/** Reads a download into memory, and stops as soon as it is too large. */
export async function readAtMost(pieces: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Uint8Array> {
  const kept: Uint8Array[] = [];
  let size = 0;

  for await (const piece of pieces) {
    size += piece.length;
    if (size > maxBytes) throw new TooLarge(maxBytes);
    kept.push(piece);
  }
  return Buffer.concat(kept);
}

/** Network errors after which the request certainly never left. */
export function neverLeft(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  if ('code' in error && /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(NET|HOST)UNREACH)$/.test(String(error.code)))
    return true;
  return 'cause' in error && neverLeft(error.cause);
}

/** A small server's uplink may carry one megabit a second, and be shared. */
const SLOWEST_BYTES_A_MS = 50;

/** How long an upload may take. With one deadline for every size, a large file would fail at every try. */
export function uploadMs(bytes: number): number {
  return 30_000 + Math.ceil(bytes / SLOWEST_BYTES_A_MS);
}
