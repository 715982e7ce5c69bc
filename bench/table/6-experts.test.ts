import { test } from 'vitest';
import { sized } from '../measure.js';
import { rosterOf } from '../rig/roster.js';
import { tenfold } from '../rig/tenfold.js';

test('ten times the experts', async (context) => {
  await tenfold(context, '2,000 experts', await rosterOf(sized(2000, 1000)), [
    'with 200',
    await rosterOf(200),
  ]);
});
