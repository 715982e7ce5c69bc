// Reads the brief on standard input, writes the report file, and prints the report.

import { writeFileSync } from 'node:fs';
import { arch, hostname, release, type } from 'node:os';
import { text } from 'node:stream/consumers';
import { largestProcesses, levelOf, measure } from './readings.js';
import { FILE, figureOf, labelOf, wordsFor } from './wording.js';

const w = wordsFor(JSON.parse(await text(process.stdin)).language);

/** @type {(columns: string[], rows: unknown[][]) => string} */
const table = (columns, rows) =>
  [columns, columns.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

const readings = measure().map((reading) => {
  const level = levelOf(reading);
  return {
    ...reading,
    level,
    cells: [labelOf(reading, w), figureOf(reading, w), level ? w.levels[level] : ''],
  };
});

const troubled = readings.filter(({ level }) => level && level !== 'fine');
const headline = troubled.length > 0 ? w.notFine : w.allFine;
const advice = Object.entries(w.advice).flatMap(([kind, line]) =>
  troubled.some((each) => each.kind === kind) ? [line] : [],
);
const processes = largestProcesses().map(({ name, pid, mib }) => [
  `\`${name.replace(/[|`]/g, '?')}\``,
  pid,
  `${mib} MiB`,
]);

const file = [
  `# ${w.title}: ${hostname()}`,
  `${type()} ${release()} ${arch()}, ${new Date().toLocaleString('sv', { timeZoneName: 'short' })}`,
  headline,
  table(
    w.columns,
    readings.map(({ cells }) => cells),
  ),
  ...(advice.length > 0 ? [`## ${w.adviceTitle}`, ...advice] : []),
  ...(processes.length > 0 ? [`## ${w.processes}`, w.processNote, table(w.processColumns, processes)] : []),
];
writeFileSync(FILE, `${file.join('\n\n')}\n`);

const judged = readings
  .filter(({ level }) => level)
  .map(({ cells: [label, figure, level] }) => `- ${label}: ${figure} (${level})`);
console.log(JSON.stringify({ text: [headline, judged.join('\n'), ...advice].join('\n\n'), files: [FILE] }));
