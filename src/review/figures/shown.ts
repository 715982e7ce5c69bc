// Arithmetic that a sentence shows, as in "$45 × 8 seats × 12 months".

import { pattern } from '../text/prose.ts';
import { calculate } from './arithmetic.ts';
import type { Figure } from './read.ts';

export interface ShownSum {
  operands: Figure[];
  value: number;
}

const OPERATORS: [RegExp, string][] = [
  [/[×*✕]|\sx\s|\btimes\b|乘以?/, '*'],
  [/[÷/]|\bdivided by\b|除以/, '/'],
  [/[+＋]|\bplus\b|加上/, '+'],
  [/−|\s[-–]\s|\bminus\b|减去/, '-'],
];
const UNIT_WORDS = /[^=≈,，;；:：|()]{0,24}?/;
const JOINTS = OPERATORS.map(([sign, operator]) => ({
  operator,
  regex: pattern`^${UNIT_WORDS}(\)*) ?${sign} ?(\(*)[$€£¥￥]?$`,
}));

/** The figures are those of one sentence, in order. */
export function sumsShownBy(figures: Figure[]): ShownSum[] {
  const runs: { operands: Figure[]; sum: string }[] = [];

  for (const figure of figures) {
    const [run, joint] = [runs.at(-1), jointOf(figure.before)];
    const operand = figure.kind === 'percent' ? `(${figure.value}/100)` : String(figure.value);

    if (run && joint) {
      run.operands.push(figure);
      run.sum += joint + operand;
    } else runs.push({ operands: [figure], sum: operand });
  }

  return runs
    .filter(({ operands }) => operands.length > 1)
    .map(({ operands, sum }) => ({ operands, value: Math.abs(calculate(balanced(sum)).value) }));
}

function jointOf(gap: string): string | undefined {
  const text = gap.replaceAll('（', '(').replaceAll('）', ')');

  return JOINTS.flatMap(({ regex, operator }) => {
    const match = regex.exec(text);
    return match ? `${match[1]}${operator}${match[2]}` : [];
  })[0];
}

/** The brackets before the first operand and after the last are not between figures, so they are put back. */
function balanced(sum: string): string {
  let [depth, lowest] = [0, 0];

  for (const character of sum) {
    depth += Number(character === '(') - Number(character === ')');
    lowest = Math.min(lowest, depth);
  }
  return `${'('.repeat(-lowest)}${sum}${')'.repeat(depth - lowest)}`;
}
