// What one source may unpack to, across all the archives in it.

import { dirname, resolve } from 'node:path';
import { MEGABYTE } from '../../contracts/units.ts';
import { Refusal } from '../../outbox/wording.ts';

const LIMITS = {
  megabytes: 512,
  entries: 100_000,
  depth: 32,
  nesting: 3,
  ratio: 200,
  /** Small archives of repetitive text compress very well, and can do no harm. */
  megabytesAtAnyRatio: 16,
};

export type Limits = typeof LIMITS;

export interface Allowance {
  limits: Limits;
  signal: AbortSignal | undefined;
  used: { bytes: number; entries: number };
  /** By the folder that each archive went into, which is how one found there is known to be nested. */
  unpacked: Map<string, Nest>;
}

/** Nested archives share the room of the outermost, so that their ratios do not multiply. */
interface Nest {
  level: number;
  room: { bytes: number };
}

export interface Meter {
  spend(entries: number, bytes: number): void;
  /** Gives back all that was spent, so that a refused archive costs its neighbours nothing. */
  refund(): void;
}

export function allowance(signal?: AbortSignal, limits: Partial<Limits> = {}): Allowance {
  return { limits: { ...LIMITS, ...limits }, signal, used: { bytes: 0, entries: 0 }, unpacked: new Map() };
}

/** One archive's draw on an allowance. */
export function meterFor(
  { limits, signal, used, unpacked }: Allowance,
  archive: { name: string; file: string; size: number; into: string },
): Meter {
  const { name, file, size, into } = archive;
  const outer = nestAround(resolve(file), unpacked);
  const level = (outer?.level ?? 0) + 1;
  if (level > limits.nesting) throw new Refusal((w) => w.source.tooNested(name, limits.nesting));

  const room = outer?.room ?? { bytes: Math.max(size * limits.ratio, limits.megabytesAtAnyRatio * MEGABYTE) };
  const spent = { entries: 0, bytes: 0 };
  unpacked.set(resolve(into), { level, room });

  const count = (entries: number, bytes: number) => {
    for (const tally of [spent, used]) {
      tally.entries += entries;
      tally.bytes += bytes;
    }
    room.bytes -= bytes;
  };

  return {
    refund: () => count(-spent.entries, -spent.bytes),

    spend(entries, bytes) {
      signal?.throwIfAborted();

      if (used.entries + entries > limits.entries) {
        throw new Refusal((w) => w.source.tooMany(name, limits.entries));
      }
      if (used.bytes + bytes > limits.megabytes * MEGABYTE) {
        throw new Refusal((w) => w.source.tooLarge(name, limits.megabytes));
      }
      if (bytes > room.bytes) throw new Refusal((w) => w.source.tooDense(name, limits.ratio));

      count(entries, bytes);
    },
  };
}

function nestAround(path: string, unpacked: Map<string, Nest>): Nest | undefined {
  const folder = dirname(path);
  return folder === path ? undefined : (unpacked.get(folder) ?? nestAround(folder, unpacked));
}
