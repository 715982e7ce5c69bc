// Reads a duration in several parts, such as "1 h 35 min", as the one figure that it is.

import type { Figure } from './read.ts';

const MINUTE = 60;

/** These mean minutes only beside another part of a duration. */
const SHORT_MINUTES = /^ ?(m(?![a-z])|分)/;
const ONLY_A_UNIT = /^ ?([a-z]+|个?小时|分钟?|[年天周]|个月) ?(and |[零又])?$/i;

/** The figures in order, with the parts of each duration joined. */
export function withDurations(figures: Figure[]): Figure[] {
  const joined: Figure[] = [];

  for (const figure of figures) {
    const whole = join(joined.at(-1), figure);
    if (whole) joined.pop();
    joined.push(whole ?? figure);
  }
  return joined;
}

function join(head: Figure | undefined, tail: Figure): Figure | undefined {
  if (!head || head.after.trim() !== tail.before.trim() || !ONLY_A_UNIT.test(tail.before)) return undefined;
  if (head.kind !== 'time' && tail.kind !== 'time') return undefined;

  const [large, small] = [secondsIn(head), secondsIn(tail)];
  if (!large || !small || tail.value * small >= large) return undefined;

  const value = (head.value * large) / small + tail.value;
  const text = `${head.text} ${tail.text}`;
  return { ...head, text, value, kind: 'time', sizes: [small], slack: tail.slack, after: tail.after };
}

function secondsIn({ kind, sizes, after }: Figure): number | undefined {
  if (kind === 'time') return sizes[0];
  return SHORT_MINUTES.test(after) ? MINUTE : undefined;
}
