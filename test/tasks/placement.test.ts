import { expect, test } from 'vitest';
import { placeAmong } from '../../src/tasks/crew/placement.ts';

const worker = (id, more) => ({ id, presence: 'up', hasSource: true, rank: 0, ...more });
const UNABLE = { rank: Number.POSITIVE_INFINITY };
const AWAY = { presence: 'away' };
const LACKING = { hasSource: false };

test.each([
  ['stays where it is asked', {}, {}, null, { at: 'me' }],
  ['goes to its workspace', {}, { rank: 1 }, 'other', { at: 'other' }],
  ['leaves a workspace whose worker is away', {}, AWAY, 'other', { at: 'me' }],
  ['goes to the first executor of its list', { rank: 1 }, {}, null, { at: 'other' }],
  ['falls back rather than wait', { rank: 1 }, AWAY, null, { at: 'me' }],
  ['goes to its repository, even for a later executor', LACKING, { rank: 1 }, null, { at: 'other' }],
  ['waits for the only worker that can', UNABLE, AWAY, null, 'wait'],
  ['is refused by a worker where none can', UNABLE, UNABLE, null, { at: 'me' }],
  ['has no place without its repository', LACKING, LACKING, null, 'nowhere'],
])('a run %s', (_, me, other, holder, place) => {
  const workers = [worker('other', other), worker('me', me)];
  expect(placeAmong(workers, { task: 2, holder, self: 'me' })).toEqual(place);
});
