// One damaged entry of a zip costs the pack that it belongs to, and no other.

import { dirname } from 'node:path';
import { isInside } from '../formats/folder.ts';
import type { Found } from '../source.ts';
import type { Damage } from './archive.ts';
import type { Landed } from './landing.ts';

export async function* exceptDamaged(
  all: AsyncIterable<Found>,
  { damage = [] }: Landed,
): AsyncGenerator<Found> {
  const untold = new Set(damage);
  const lost = ({ path, refusal }: Damage) => ({
    folder: dirname(path),
    problem: refusal.message,
    phrase: refusal.phrase,
  });

  for await (const found of all) {
    const place = 'pack' in found ? found.pack.source : found.folder;
    const own = damage.filter(({ path }) => isInside(place, path));

    for (const each of own) untold.delete(each);
    yield own[0] ? lost(own[0]) : found;
  }
  yield* [...untold].map(lost);
}
