// surface.txt holds every public name that has been released. Lines are added to it, and never changed or removed.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { publicSurface } from './surface.js';

test('every released name is still there, and every public name is listed', {
  timeout: 120_000,
}, async () => {
  const listed = readFileSync(new URL('surface.txt', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/);
  const present = await publicSurface();

  expect(
    listed.filter((name) => !present.includes(name)),
    'These were released, and people rely on them. Bring them back',
  ).toEqual([]);
  expect(
    present.filter((name) => !listed.includes(name)),
    'These are new. Add them to surface.txt, and they are there for good',
  ).toEqual([]);
});
