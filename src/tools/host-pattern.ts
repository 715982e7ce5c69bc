// Matches a command against the patterns of `hostCommands`. No shell ever sees the words.

/** Joins arguments for matching. No argument can hold it. */
const GAP = '\0';

/** What a placeholder takes. None begins with a hyphen, so none can bring in an option. */
const SHAPES: Record<string, string> = { number: '\\d{1,9}', text: '[^-\\0\\r\\n][^\\0\\r\\n]*' };
const NAME = '[\\p{L}\\p{N}_][\\p{L}\\p{N}_.:@+-]*';

const PLACEHOLDER = /\{([\w|-]+)\}|(\*)/g;
const WORD = /(?:[^\s"']+|"[^"]*"|'[^']*')+/g;
const QUOTED = /"([^"]*)"|'([^']*)'/g;

/** Splits at spaces, and honours quotes. Throws on what only a shell could mean. */
export function wordsOf(command: string): string[] {
  const bare = command.replace(QUOTED, '');
  if (/["']/.test(bare)) throw new Error('A quote is not closed.');
  if (/[|&;<>`$\n]/.test(bare) || command.includes(GAP))
    throw new Error(
      'Host commands run without a shell. Give one command, with no pipe, redirection or variable.',
    );

  return (command.match(WORD) ?? []).map((word) => word.replace(QUOTED, '$1$2'));
}

export function commandLine(words: readonly string[]): string {
  return words
    .map((word) => (/^[\p{L}\p{N}_.,:@+=/%-]+$/u.test(word) ? word : JSON.stringify(word)))
    .join(' ');
}

/** The values of the pattern's placeholders by name, or undefined if the words do not fit. */
export function fit(pattern: string, words: string[]): Map<string, string> | undefined {
  const names: string[] = [];

  const shapeOf = (word: string) =>
    word.replace(/[.+?^$()[\]\\]/g, '\\$&').replace(/\{[\w|-]+\}|[*{}|]/g, (piece) => {
      if (piece.length === 1 && piece !== '*') return `\\${piece}`;

      const name = piece.replace(/[{}]/g, '');
      names.push(name);
      return `(${name.includes('|') ? name : Object.hasOwn(SHAPES, name) ? SHAPES[name] : NAME})`;
    });

  const source = partsOf(pattern).map(({ words, optional }) => {
    const all = words.map((word) => `${shapeOf(word)}\\x00`).join('');
    return optional ? `(?:${all})?` : all;
  });

  const values = new RegExp(`^${source.join('')}$`, 'u').exec(words.join(GAP) + GAP)?.slice(1);
  return values && new Map(names.map((name, at) => [name, values[at] ?? '']));
}

/** A command with the same placeholders as the one that was matched. */
export function fill(pattern: string, values: Map<string, string>): string[] {
  return partsOf(pattern)
    .flatMap(({ words }) => words)
    .map((word) => word.replace(PLACEHOLDER, (whole, name, star) => values.get(name ?? star) ?? whole));
}

/** Words in square brackets may be left out together. */
function partsOf(pattern: string): { words: string[]; optional: boolean }[] {
  return [...pattern.matchAll(/\[([^\]]+)\](?=\s|$)|(?:[^\s"']+|"[^"]*"|'[^']*')+/g)].map(
    ([whole, inside]) => ({
      words: ((inside ?? whole).match(WORD) ?? []).map((word) => word.replace(QUOTED, '$1$2')),
      optional: inside !== undefined,
    }),
  );
}
