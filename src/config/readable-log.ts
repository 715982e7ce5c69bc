import { z } from 'zod';
import { tryJson } from '../contracts/text.ts';

const DIM = 2;
const COLOURS: Record<string, number> = { info: 32, warn: 33, error: 31, fatal: 31 };

const entry = z.looseObject({
  level: z.string(),
  time: z.string(),
  msg: z.string().default(''),
  task: z.number().nullish(),
});

/** One JSON line of the log, for a person: `09:30:05 WARN  #12 not delivered platform=slack`, and any stack below it. */
export function readable(line: string, coloured: boolean): string {
  const parsed = entry.safeParse(tryJson(line));
  if (!parsed.success) return line;

  const { level, time, msg, task, err, ...fields } = parsed.data;
  const paint = (code: number, text: string) => (coloured && text ? `\x1b[${code}m${text}\x1b[0m` : text);
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    value === null ? [] : `${name}=${shown(value)}`,
  );

  const head = [
    paint(DIM, new Date(time).toTimeString().slice(0, 8)),
    paint(COLOURS[level] ?? DIM, level.toUpperCase().padEnd(5)),
    task && `#${task}`,
    harmless(msg),
    paint(DIM, harmless(pairs.join(' '))),
  ];
  const stack = err === undefined ? [] : (typeof err === 'string' ? err : JSON.stringify(err)).split('\n');
  return `${[head.filter(Boolean).join(' '), ...stack.map((each) => `    ${harmless(each)}`)].join('\n')}\n`;
}

function shown(value: unknown): string {
  return typeof value === 'string' && /^\S+$/.test(value) ? value : JSON.stringify(value);
}

/** Words from a platform or a model can neither drive the terminal nor pass for another line. */
function harmless(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}
