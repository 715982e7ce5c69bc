// A report as tables for a terminal.

import { oneLine } from '../contracts/text.ts';
import type { Figures } from './figures.ts';
import type { Difference, Report } from './report.ts';

type Table = string[][];

const MOST_ROWS = 12;
const PERCENTAGES = ['top1', 'recall20', 'coverage', 'precision', 'accuracy', 'success', 'stability'];
const LABELS: Record<string, string> = {
  top1: 'top-1',
  recall20: 'recall@20',
  p50Ms: 'P50 ms',
  p95Ms: 'P95 ms',
  promptTokens: 'prompt tokens, estimated',
};

export function tablesOf(report: Report): Table[] {
  const { figures, naive, byKind, byLanguage, confused = [], results, against } = report;
  const problems = results.filter(({ problem }) => problem);

  return [
    sideBySide('', { skillmoe: figures, ...(naive && { naive }) }),
    Object.keys(byKind).length > 1 ? sideBySide('By kind', byKind) : [],
    Object.keys(byLanguage).length > 1 ? sideBySide('By language', byLanguage) : [],
    listed(
      ['Meant for', 'taken for', 'cases'],
      confused.map(({ expected, got, count }) => [expected ?? 'no expert', got, String(count)]),
    ),
    listed(
      ['Went wrong', 'why'],
      problems.map(({ text, outcome, problem = '' }) => [
        outcome,
        `${oneLine(text, 40)} → ${oneLine(problem, 100)}`,
      ]),
    ),
    ...(against ? differenceTables(against) : []),
  ].filter((table) => table.length > 0);
}

function sideBySide(title: string, columns: Record<string, Figures>): Table {
  const all = Object.values(columns);
  const names = [...new Set(all.flatMap(Object.keys))];
  const measured = names.filter((name) => all.some((figures) => typeof figures[name] === 'number'));

  return [
    [title, ...Object.keys(columns)],
    ...measured.map((name) => [labelOf(name), ...all.map((figures) => shown(name, figures[name]))]),
  ];
}

function differenceTables({ figures, changed, added, removed }: Difference): Table[] {
  const moved = Object.entries(figures)
    .filter(([, { change }]) => change !== 0)
    .map(([name, { before, now, change }]) => [
      labelOf(name),
      shown(name, before),
      shown(name, now),
      `${change > 0 ? '+' : ''}${change}`,
    ]);

  return [
    [['Against the saved run', 'before', 'now', 'change'], ...moved],
    [[`Cases: ${changed.length} changed, ${added} added, ${removed} removed.`]],
    listed(
      ['Changed', 'before', 'now', 'case'],
      changed.map(({ is, before, now, text }) => [is, before, now, oneLine(text, 50)]),
    ),
  ];
}

function listed(heading: string[], rows: Table): Table {
  if (rows.length === 0) return [];

  const more = rows.length > MOST_ROWS ? [[`${rows.length - MOST_ROWS} more`, 'with --json']] : [];
  return [heading, ...rows.slice(0, MOST_ROWS), ...more];
}

function labelOf(name: string): string {
  return LABELS[name] ?? name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

function shown(name: string, value: number | null = null): string {
  if (value === null) return '-';
  return PERCENTAGES.includes(name) ? `${value.toFixed(1)}%` : String(value);
}
