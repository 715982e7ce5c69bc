// What the largest few of a series come to, as in "the top three make up 70%".

import { groupBy, sum } from '../../contracts/lists.ts';
import { pattern, words } from '../text/prose.ts';
import type { Fact } from './fact.ts';
import type { Figure } from './read.ts';
import { conversions } from './units.ts';

const COUNTS = [words('2 two 两 二'), words('3 three 三'), words('4 four 四'), words('5 five 五')];
const LARGEST = words('top first largest biggest leading 前 最[大高多]的');
const LEADERS = COUNTS.map((count) => pattern`${LARGEST} ?${count}|${count} ${LARGEST}`);

/** One result for each series. None unless the sentence says how many it means. */
export function ofLeaders(figure: Figure, facts: Fact[]): number[] {
  const at = LEADERS.findIndex((regex) => regex.test(figure.sentence));
  if (at < 0) return [];

  const count = at + 2;
  const members = facts.filter(({ total }) => total);

  return [...groupBy(members, ({ series }) => series).values()].flatMap((series) => {
    const [first] = series;
    if (!first?.total || series.length <= count) return [];

    const largestFirst = series.map(({ value }) => value).sort((a, b) => b - a);
    const added = sum(largestFirst.slice(0, count));

    if (figure.kind === 'percent' && first.kind !== 'percent') return [(100 * added) / first.total];
    return conversions(first, figure).map((factor) => added * factor);
  });
}
