// Edits the text of a `.env` file, and leaves every other line as it is.

import { parse } from 'dotenv';

const QUOTES = ['', "'", '"', '`'];

/** Its lines, in three parts: up to the value, the value, and any comment. */
const linesOf = (name: string) =>
  new RegExp(
    `^([ \\t]*(?:export[ \\t]+)?${name}[ \\t]*(?:=[ \\t]*|:[ \\t]+))('.*?'|".*?"|[^#\\n]*?)([ \\t]*(?:#.*)?)$`,
    'gm',
  );

/** Undefined if no quoting lets the value be read back. */
export function withVariable(source: string, name: string, value: string): string | undefined {
  function write(written: string): string {
    if (name in parse(source))
      return source.replace(linesOf(name), (_, start, _old, rest) => start + written + rest);
    return `${source.replace(/(?<=.)$/, '\n')}${name}=${written}\n`;
  }

  return QUOTES.filter((quote) => quote || /^[\w.:/+=@-]*$/.test(value))
    .map((quote) => write(quote + value + quote))
    .find((edited) => parse(edited)[name] === value);
}

export function withCommentedOut(source: string, name: string): string {
  return source.replace(linesOf(name), '# $&');
}
