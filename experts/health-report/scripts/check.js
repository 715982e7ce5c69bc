// Review's check: measures the host again, and holds the delivered file and the summary against that.

import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { measure } from './readings.js';
import { FILE, figureOf, labelOf, wordsFor } from './wording.js';

const { brief, report } = JSON.parse(await text(process.stdin));
const w = wordsFor(brief.language);
const file = readFileSync(FILE, 'utf8');
const readings = measure();

/** @type {(text: string, before: string) => number} */
const numberAfter = (text, before) => Number.parseFloat(text.split(before)[1] ?? '');

const problems = readings.flatMap((reading) => {
  const label = labelOf(reading, w);
  const figures = [
    numberAfter(file, `| ${label} | `),
    ...(reading.limits ? [numberAfter(report.text, `- ${label}: `)] : []),
  ];

  const wrong = figures.find((figure) => !(Math.abs(figure - reading.value) <= reading.drift));
  if (wrong === undefined) return [];
  if (Number.isNaN(wrong)) return [`${label} ${w.missing}`];

  const written = figureOf({ ...reading, value: wrong }, w);
  return [`${label} ${w.differs.replace('WRITTEN', written).replace('MEASURED', figureOf(reading, w))}`];
});

console.log(problems.join('; ') || w.confirmed.replace('COUNT', String(readings.length)));
process.exitCode = problems.length > 0 ? 1 : 0;
