// Turns the evidence into numbers that a figure can be held against.

import { groupBy, sum } from '../../contracts/lists.ts';
import type { Source } from '../ledger/evidence.ts';
import { clausesOf, found } from '../text/prose.ts';
import { withDurations } from './durations.ts';
import { type Fact, fact } from './fact.ts';
import { withImplied } from './numerals.ts';
import { type Figure, figuresIn } from './read.ts';
import { tableFacts } from './table-facts.ts';
import { tablesIn } from './tables.ts';

export interface Facts {
  proves: boolean;
  facts: Fact[];
}

const MOST_FACTS = 40_000;
const MOST_IN_PROSE = 12_000;
const MOST_TABLES = 30;
const LONGEST_LIST = 40;

export function factsOf(sources: Source[]): Facts[] {
  let [room, proseRoom] = [MOST_FACTS, MOST_IN_PROSE];

  return sources.map(({ text, typed, proves }, id) => {
    if (room <= 0) return { proves, facts: [] };

    const { tables, rest } = tablesIn(text);
    const chosen = tables.slice(0, MOST_TABLES);
    const notes = chosen.flatMap(({ header, rows }) => [header, ...rows.slice(0, 200)].flatMap(notesOf));

    const inProse = proseRoom > 0 ? proseFacts([rest, ...notes].join('\n'), String(id), proseRoom) : [];
    const inTables = chosen.flatMap((table, at) => tableFacts(table, `${id}.${at}`));

    // A total over a number that the expert put there is no better than that number.
    const own = new Set(typedNumbers(typed));
    const all = [...inProse, ...inTables];
    const kept = all.filter(({ value, worked }) => worked || !own.has(value));
    const facts = (kept.length < all.length ? kept.filter(({ worked }) => !worked) : kept).slice(0, room);

    room -= facts.length;
    proseRoom -= inProse.length;
    return { proves, facts };
  });
}

/** Cells such as "410 ms", each with the name of its row. */
function notesOf(row: string[]): string[] {
  const mixed = row.filter((cell) => /\d/.test(cell) && /[^\d.,%$¥+:/ -]/.test(cell));
  return mixed.map((cell) => (cell === row[0] ? cell : `${row[0]?.replace(/\d/g, '')} ${cell}`));
}

/** Small whole numbers are in every script, as indexes and precisions. */
function typedNumbers(typed: string): number[] {
  const bare = found(typed, /(?<![a-z\d.])\d+(\.\d+)?/).map(Number);
  const read = figuresIn(typed, 2000).map(({ value }) => value);
  const percents = found(typed, /\b\d+(?= ?%)/).map(Number);

  return [...bare, ...read].filter((value) => value > 4 || !Number.isInteger(value)).concat(percents);
}

function proseFacts(text: string, id: string, most: number): Fact[] {
  const figures = figuresIn(withImplied(text), most);
  const factOf = ({ value, kind, sizes, direction, before, after, sentence }: Figure) => {
    const label = `${clausesOf(before.slice(-60)).at(-1)} ${after.slice(0, 40)}`;
    const series = `${id} ${kind === 'count' ? 'plain' : kind} ${sizes[0]}`;
    return fact(value, { kind, sizes, direction, label, sentence, series });
  };

  // The parts of a duration can still be quoted, since "12 days 20 hours" may be told as "12 days".
  const wholes = new Set(withDurations(figures));
  const parts = figures.filter((figure) => !wholes.has(figure));

  const lists = [...groupBy([...wholes].map(factOf), ({ series }) => series).values()];
  return [
    ...parts.map((part) => ({ ...factOf(part), series: `${id} part` })),
    ...lists.flatMap((list) => (list.length > 1 && list.length <= LONGEST_LIST ? withTotals(list) : list)),
  ];
}

function withTotals(list: Fact[]): Fact[] {
  const total = sum(list.map(({ value }) => value));
  const { kind = 'plain', sizes = [1], series = '' } = list[0] ?? {};
  const details = { kind: kind === 'count' ? 'plain' : kind, sizes, worked: true } satisfies Partial<Fact>;

  return [
    ...list.map((member) => ({ ...member, total })),
    fact(total, { ...details, series: `${series} sum` }),
    fact(total / list.length, { ...details, series: `${series} mean` }),
  ];
}
