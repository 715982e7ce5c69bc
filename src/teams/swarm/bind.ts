// Reads a team's limits from `bind.md`, where they are free text in tables and lists.

import { type Allowance, type Bounds, type Role, USUAL_BOUNDS } from '../../contracts/plan.ts';
import { chapterOn, chaptersOf, pointsIn } from '../../roster/formats/chapters.ts';
import { rolesIn } from './naming.ts';

export interface Bind {
  bounds: Bounds;
  /** By role. */
  allowances: Map<string, Allowance>;
  gates: string[];
}

const CEILINGS = { rounds: 5, retries: 3, parallel: 8 };
const COUNTS = {
  rounds: /round|cycle|iteration|loop|轮|循环/i,
  retries: /retr|重试/i,
  parallel: /parallel|并行|并发/i,
};
const TOKENS = /token/i;
const TIME = /wall.?clock|time|duration|时间|时长|超时/i;
const FOR_EACH = /per[ _-]?(role|node|step|teammate|agent)|每个?(角色|步)|单角色/i;

/** Of a range, the upper end. */
const AMOUNT = /^[\s≤<=~约*`]*(?:[\d.]+\s*[-–~]\s*)?(\d[\d,]*(?:\.\d+)?)\s*(\p{L}*)/u;
const TOKEN_UNITS: [RegExp, number][] = [
  [/^(k|千)/i, 1e3],
  [/^(万|w$)/, 1e4],
  [/^m$|^million/i, 1e6],
  [/^/, 1],
];
const TIME_UNITS: [RegExp, number][] = [
  [/^(h|个?小时)/i, 60],
  [/^(s|秒)/i, 1 / 60],
  [/^(m|分|$)/i, 1],
];

export function readBind(markdown: string, roles: Role[]): Bind {
  const bounds = { ...USUAL_BOUNDS };
  const own = new Map(roles.map(({ id }): [string, Allowance] => [id, {}]));
  const each: Allowance = {};
  const gates = pointsIn(chapterOn(chaptersOf(markdown), /quality gates?|质量门/i)?.whole);

  for (const [key, value] of settingsIn(markdown)) {
    const [role] = rolesIn(key, roles);
    const allowance = (role && own.get(role.id)) ?? (FOR_EACH.test(key) ? each : bounds);

    if (/quality.?gate|质量门/i.test(key)) gates.push(value);
    else if (TOKENS.test(key)) allowance.tokens ??= amountIn(value, TOKEN_UNITS) || undefined;
    else if (TIME.test(key) && !COUNTS.retries.test(key))
      allowance.minutes ??= amountIn(value, TIME_UNITS) || undefined;

    for (const name of ['rounds', 'retries', 'parallel'] as const) {
      const count = COUNTS[name].test(key) && !TOKENS.test(key) ? amountIn(value, [[/^/, 1]]) : undefined;
      if (count !== undefined)
        bounds[name] = Math.min(Math.max(count, name === 'parallel' ? 1 : 0), CEILINGS[name]);
    }
  }

  const allowances = [...own].map(
    ([id, { tokens = each.tokens, minutes = each.minutes }]) => [id, { tokens, minutes }] as const,
  );
  return { bounds, allowances: new Map(allowances), gates };
}

/** Each value with what it is a value of: its line's name and, in a table with several, its column's. */
function settingsIn(markdown: string): [key: string, value: string][] {
  let heads: string[] = [];

  return markdown.split(/\r\n?|\n/).flatMap((line): [string, string][] => {
    if (!line.trim().startsWith('|')) {
      heads = [];
      const [, key, value = ''] =
        /^\s*(?:[-*+]\s+)?[*`]*([\w -]+|\p{sc=Han}+)[*`]*\s*[:：=]\s*(.+)/u.exec(line) ?? [];
      return key ? [[key, value]] : [];
    }

    const [name = '', ...cells] = line
      .split('|')
      .slice(1)
      .map((cell) => cell.trim());
    if (heads.length === 0) {
      heads = cells;
      return [];
    }

    const limits = cells.flatMap((cell, at): [string, string][] =>
      TOKENS.test(heads[at] ?? '') || TIME.test(heads[at] ?? '') ? [[`${name} ${heads[at]}`, cell]] : [],
    );
    return limits.length > 0 ? limits : [[name, cells[0] ?? '']];
  });
}

function amountIn(value: string, units: [RegExp, number][]): number | undefined {
  const [, digits, unit = ''] = AMOUNT.exec(value.normalize('NFKC')) ?? [];
  const factor = units.find(([pattern]) => pattern.test(unit))?.[1];
  return digits && factor ? Number(digits.replaceAll(',', '')) * factor : undefined;
}
