import type { Unit } from './units.ts';

/** A number that the evidence holds, or that follows from one of its tables or lists. */
export interface Fact extends Unit {
  value: number;
  direction: number;
  /** What it is a number of: its row and its column, or the words beside it. */
  label: string;
  /** The name of its row or group, if it has one. */
  row: string;
  /** The sentence around it, if it stands in prose. */
  sentence: string;
  /** Facts of one series measure the same thing of different subjects. */
  series: string;
  /** It was worked out here, and is not written in the evidence. */
  worked: boolean;
  /** The sum of its series, of which it is a share. */
  total?: number;
}

export function fact(value: number, details: Partial<Fact>): Fact {
  return {
    kind: 'plain',
    sizes: [1],
    direction: value < 0 ? -1 : 0,
    label: '',
    row: '',
    sentence: '',
    series: '',
    worked: false,
    ...details,
    value: Math.abs(value),
  };
}
