// Builds patterns from named parts. Every gap is bounded, so that no text makes a search slow.

/** The parts in this order, with at most `gap` characters between one and the next. */
export function inOrder(gap: number, ...parts: RegExp[]): RegExp {
  return new RegExp(parts.map(({ source }) => `(?:${source})`).join(`[^。]{0,${gap}}?`), 'i');
}

/** Any of these words, given with spaces between them. `_` stands for a space. Latin ones match only whole. */
export function words(list: string): RegExp {
  const all = list
    .trim()
    .split(/\s+/)
    .map((word) => word.replaceAll('_', ' '));
  const latin = all.filter((word) => /^[a-z]/i.test(word));
  const others = all.filter((word) => !/^[a-z]/i.test(word));
  return new RegExp(
    [...(latin.length > 0 ? [`\\b(?:${latin.join('|')})\\b`] : []), ...others].join('|'),
    'i',
  );
}

export function everywhere({ source, flags }: RegExp): RegExp {
  return new RegExp(source, `${flags}g`);
}
