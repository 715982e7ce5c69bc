import { styleText } from 'node:util';
import type { Language } from '../../contracts/text.ts';
import { WORDS } from '../../outbox/wording.ts';
import { EXIT, printJson } from '../output.ts';
import { passed, type Result } from './check.ts';

export type Row = Result & { check: string };

const MARKS = { ok: ['green', 'ok  '], warn: ['yellow', 'warn'], fail: ['red', 'FAIL'] } as const;
const NAME_WIDTH = 11;

/** Prints the rows, and sets the exit status. */
export async function report(
  rows: AsyncIterable<Row> | Row[],
  language: Language,
  { json }: { json?: boolean },
): Promise<void> {
  const checks: Row[] = [];
  for await (const row of rows) {
    checks.push(row);
    if (!json) console.log(asText(row));
  }

  const counted = (wanted: Row['status']) => checks.filter(({ status }) => status === wanted).length;
  if (json) printJson({ ok: passed(checks), checks });
  else console.log(`\n${WORDS[language].doctor.summary(counted('fail'), counted('warn'))}`);

  if (!passed(checks)) process.exitCode = EXIT.failed;
}

function asText({ check, status, message }: Row): string {
  const [colour, mark] = MARKS[status];
  const shown = process.stdout.isTTY && !process.env.NO_COLOR ? styleText(colour, mark) : mark;
  const lines = message.split('\n').map((line) => line.replace(/\p{Cc}/gu, ''));

  return `${shown}  ${check.padEnd(NAME_WIDTH)}${lines.join(`\n${' '.repeat(mark.length + 2 + NAME_WIDTH)}`)}`;
}
