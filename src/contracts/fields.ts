// Building blocks for the files that people write. Their YAML is read with every scalar as a string, so
// `1.10` stays a version and `"8787"` is still a port; these schemas give each value its type.

import { closest } from 'fastest-levenshtein';
import { z } from 'zod';

/** An object that refuses unknown keys, and names the nearest known one. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return 'expected keys and values, one "key: value" a line';

      const [key = ''] = issue.keys;
      return `unknown key "${key}"; did you mean "${closest(key, Object.keys(shape))}"?`;
    },
  });
}

export const text = z
  .string({
    error: (issue) => (issue.input === undefined ? 'is missing' : 'expected text; put it in quotes'),
  })
  .trim()
  .min(1, 'is empty');

export const amount = z.coerce.number('expected a number').nonnegative('cannot be negative');
export const count = amount.int('expected a whole number').min(1, 'must be at least 1');
export const flag = z.stringbool({ error: 'expected true or false' });

export const argv = z.tuple(
  [text],
  z.string(),
  'expected a program and its arguments, such as [node, ./main.js]',
);

export const url = text
  .pipe(z.url({ protocol: /^https?$/, error: 'expected a URL that starts with http:// or https://' }))
  .transform((value) => value.replace(/\/+$/, ''));

export function choice<const Values extends readonly string[]>(values: Values) {
  const error = `expected one of: ${values.join(', ')}`;
  return z.preprocess((value) => String(value).trim().toLowerCase(), z.enum(values, { error }));
}

/** A list, where a single item may stand without brackets. */
export function list<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
}
