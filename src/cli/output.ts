import type { Outgoing } from '../contracts/adapter.ts';

export const EXIT = { failed: 1, wrongCall: 2 };

/** The command cannot go on. Its message is all that the person needs. */
export class Failure extends Error {}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

export async function printMessage(message: Outgoing, files: string[] = []): Promise<void> {
  console.log(await forTerminal(message, files));
}

export async function forTerminal(message: Outgoing, files: string[] = []): Promise<string> {
  const { render } = await import('../../adapters/local/render.ts');
  return render(message, files, process.stdout.isTTY && !process.env.NO_COLOR);
}

export function printTable(rows: string[][]): void {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];

  for (const row of rows) {
    const line = row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
    console.log(line.replace(/\p{Cc}/gu, '').trimEnd());
  }
}

/** Says on standard error how far slow work has come, once a second at most. */
export function progress(
  say: (done: number, total?: number) => string,
): (done: number, total?: number) => void {
  let shownAt = Date.now();

  return (done, total) => {
    if (Date.now() - shownAt < 1000) return;
    shownAt = Date.now();
    console.error(say(done, total));
  };
}
