// How likely an invented figure would be to match. A match that anything would get proves nothing.

import type { Figure } from './read.ts';

const NEIGHBOURS = 20;

/** Allows for the last bits of floating-point arithmetic. */
export const agrees = ({ value, slack }: Figure, other: number) =>
  Math.abs(other - value) <= slack * 1.000001;

/** The share of a figure's neighbours, at the same precision, that one of the values would also match. */
export function chanceOf({ value, slack }: Figure, values: number[]): number {
  const step = 2 * slack;
  const hit = new Set(values.map((other) => Math.round((other - value) / step)));

  const below = Math.min(NEIGHBOURS, Math.floor(value / step));
  const matched = [...hit].filter((place) => place !== 0 && Math.abs(place) <= NEIGHBOURS);
  return matched.length / (NEIGHBOURS + below);
}
