// `skillmoe eval`: run the cases, compare, print and save.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { productPath } from '../../config/product.ts';
import { differenceOf, type Evaluation, type Report, readSaved } from '../../eval/report.ts';
import { tablesOf } from '../../eval/tables.ts';
import { Failure, printJson, printTable } from '../output.ts';
import { loadSetting } from '../setting.ts';
import { evaluateRouting } from './routing.ts';
import { evaluateTasks } from './tasks.ts';

interface Options {
  model: boolean;
  repeat: number;
  naive?: boolean;
  cards?: string;
  save?: string;
  against?: string;
  json?: boolean;
}

const EVALUATIONS = { routing: evaluateRouting, tasks: evaluateTasks };

export async function evaluate(evaluation: Evaluation, cases: string | undefined, options: Options) {
  const { save, against, json } = options;

  // An exit removes the temporary home, where the signal's own ending would not.
  const leave = () => process.exit(130);
  process.once('SIGINT', leave).once('SIGTERM', leave);

  // A wrong path should show before any money is spent.
  const earlier = against ? readSaved(against, evaluation) : undefined;
  if (save) mkdirSync(dirname(save), { recursive: true });

  const file = cases ?? productPath(`cases/${evaluation}.jsonl`);
  const report = await EVALUATIONS[evaluation](loadSetting(), file, options);
  const compared = { ...report, against: earlier && differenceOf(earlier, report) };

  if (json) printJson(compared);
  else print(compared);
  if (save) writeFileSync(save, `${JSON.stringify(report, null, 2)}\n`);

  if (report.figures.errors || report.naive?.errors)
    throw new Failure('A model did not answer for some cases, which are counted as wrong.');
}

function print(report: Report): void {
  const passes = report.repeats > 1 ? `, ${report.repeats} times; counts are for one pass` : '';
  console.log(`Evaluated ${report.evaluation} with ${report.model ? 'a' : 'no'} model${passes}.`);

  for (const table of tablesOf(report)) {
    console.log();
    printTable(table);
  }
}
