// The table. A benchmark adds a line with `row`, and the reporter prints them all at the end.

import { cpus, release, totalmem, type } from 'node:os';

/** `met` is left out where there is no target. A miss fails the run, after the other rows have been measured. */
export function row({ task, expect }, { measure, figures, target = '', met }) {
  task.meta.rows = [...(task.meta.rows ?? []), { measure, figures, target, met }];
  if (target) expect.soft(met, `${measure}: ${figures}`).toBe(true);
}

export const shown = (value, unit) => `${Number(value.toPrecision(3)).toLocaleString('en')} ${unit}`;

/** A row for one figure beside another. */
export function ratio(context, measure, unit, ours, [name, theirs], most) {
  const figures = `${shown(ours, unit)} to ${shown(theirs, unit)} ${name}: ${(ours / theirs).toFixed(2)} ×`;
  row(context, {
    measure,
    figures,
    ...(most && { target: `at most ${most} ×`, met: ours <= most * theirs }),
  });
}

export class TableReporter {
  onTestRunEnd(modules) {
    const rows = modules
      .toSorted((a, b) => a.moduleId.localeCompare(b.moduleId))
      .flatMap((module) => [...module.children.allTests()])
      .flatMap((test) => test.meta().rows ?? [])
      .map(({ measure, figures, target, met }) => [
        measure,
        figures,
        target,
        target && (met ? 'met' : 'MISSED'),
      ]);

    if (rows.length > 0)
      console.log(`\n${markdown(['Measure', 'Result', 'Target', ''], rows)}\n\n${hardware()}`);
  }
}

function markdown(heading, rows) {
  const widths = heading.map((_, at) => Math.max(...[heading, ...rows].map((cells) => cells[at].length), 3));
  const rule = widths.map((width) => '-'.repeat(width));

  return [heading, rule, ...rows]
    .map((cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`)
    .join('\n');
}

function hardware() {
  const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GB`;
  return `${cpus().length} cores of ${cpus()[0].model}, ${memory}, ${type()} ${release()}, Node ${process.versions.node}.`;
}
