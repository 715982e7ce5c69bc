// A team's limits and gates, from its bind.md.

import { type Allowance, type Bounds, type Role, USUAL_BOUNDS } from '../../contracts/plan.ts';
import { anyOf } from '../../contracts/text.ts';
import { bulletOf, type Chapter, chaptersOf, plain, pointsIn } from '../../roster/formats/chapters.ts';
import { countOf, minutesOf, tokensOf } from './amounts.ts';
import { roleCalled, rolesIn } from './mentions.ts';
import { type Table, tablesIn } from './tables.ts';

interface Bind {
  bounds: Bounds;
  /** By role. */
  allowances: Map<string, Allowance>;
  gates: string[];
}

interface Entry {
  key: string;
  value: string;
}

const CEILINGS = { rounds: 5, retries: 3, parallel: 8, minutes: 24 * 60 };

/** The first that a key matches says what it limits. */
const KINDS: [keyof Bounds, RegExp][] = [
  ['tokens', /token|令牌/i],
  ['retries', /retr(y|ies)|重试/i],
  ['minutes', /wall.?clock|(?<![a-z])time(out)?(?![a-z])|duration|minutes|时间|时长|时限|超时|耗时/i],
  ['parallel', /parallel|concurren|并行|并发/i],
  ['rounds', /(?<![a-z])rounds?|cycle|iteration|kick.?back|rework|轮|迭代|退回|回退|返工/i],
];
const FOR_EACH =
  /(?<![a-z])(per|each).(role|node|step|stage|teammate|member|agent)|(每|单)[个位]?(角色|步|阶段|节点|成员|人)/i;
const FOR_ALL = /total|overall|team|总|整|全|团队/i;
const BARE =
  /^(max.)?(tokens?|time|wall.?clock|duration|minutes|时间|时长|时限)?.?(budget|limit|预算|上限|限制)?$/i;
const CONDUCT = /failure|behaviou?r|失败|故障|异常|行为/i;
const GATES = /(?<![a-z])gates?(?![a-z])|质量门|门禁|验收/i;

const RETRIES_SAID = anyOf(
  /(?<=(retry|retried) (up to |at most )?)(\d|once|twice)\b/,
  /(?<=重试\s?)[\d一两二三](?=\s?次)/,
  /\b\d(?= retr(y|ies))/,
);
const ROUNDS_SAID = anyOf(
  /(?<=(max|at most|up to) )\d(?= ([\w-]+ ){0,2}(round|cycle|kick-?back))/,
  /(?<=最多\D{0,4})[\d一两二三四五](?=\s?轮)/,
);

export function readBind(text: string, roles: Role[]): Bind {
  const chapters = chaptersOf(text);
  const entries = outside(chapters, CONDUCT).flatMap(({ own }) => entriesIn(own, roles));

  const team: Partial<Bounds> = {};
  const each: Allowance = {};
  const own = new Map<string, Allowance>(roles.map(({ id }) => [id, {}]));

  for (const { key, value } of entries) {
    const [kind] = KINDS.find(([, pattern]) => pattern.test(key)) ?? [];
    if (kind !== 'tokens' && kind !== 'minutes') {
      if (kind) team[kind] ??= countOf(value);
      continue;
    }

    const amount = kind === 'tokens' ? tokensOf(value) : atMost(minutesOf(value, key), CEILINGS.minutes);
    for (const allowance of holdersOf(key)) if (amount) allowance[kind] ??= amount;
  }

  // The limit of something else, such as `http_timeout`, is nobody's.
  function holdersOf(key: string): Allowance[] {
    if (FOR_EACH.test(key)) return [each];

    const named = rolesIn(key.replace(/[\s_-](budget|limit)$/i, ''), roles).flatMap(
      ({ id }) => own.get(id) ?? [],
    );
    return named.length === 0 && (FOR_ALL.test(key) || BARE.test(key)) ? [team] : named;
  }

  const said = (pattern: RegExp) => countOf(pattern.exec(text)?.[0] ?? '');
  return {
    bounds: {
      ...team,
      rounds: Math.min(team.rounds ?? said(ROUNDS_SAID) ?? USUAL_BOUNDS.rounds, CEILINGS.rounds),
      retries: Math.min(team.retries ?? said(RETRIES_SAID) ?? USUAL_BOUNDS.retries, CEILINGS.retries),
      parallel: Math.min(team.parallel || USUAL_BOUNDS.parallel, CEILINGS.parallel),
    },
    allowances: new Map([...own].map(([id, allowance]) => [id, { ...each, ...allowance }])),
    gates: [
      ...entries.filter(({ key }) => /^(quality.gates?|质量门禁?)$/i.test(key)).map(({ value }) => value),
      ...chapters.filter(({ heading }) => GATES.test(heading)).flatMap(({ own }) => gatesIn(own)),
    ],
  };
}

function atMost(amount: number | undefined, ceiling: number): number | undefined {
  return amount && Math.min(amount, ceiling);
}

/** Leaves out the chapters with such a heading, and those under them. */
function outside(chapters: Chapter[], heading: RegExp): Chapter[] {
  let hiddenBelow = Number.POSITIVE_INFINITY;

  return chapters.filter((chapter) => {
    if (chapter.depth > hiddenBelow) return false;

    // A title may list all that the file covers.
    const isHidden = chapter.depth > 1 && heading.test(chapter.heading);
    hiddenBelow = isHidden ? chapter.depth : Number.POSITIVE_INFINITY;
    return !isHidden;
  });
}

function entriesIn(text: string, roles: Role[]): Entry[] {
  const listed = text.split('\n').flatMap((line) => {
    const [, key, value] = /^([^|:：=]{1,60})[:：=](.+)/.exec(plain(bulletOf(line) ?? line)) ?? [];
    return key && value ? { key: key.trim(), value: value.trim() } : [];
  });
  return [...tablesIn(text).flatMap((table) => entriesOf(table, roles)), ...listed];
}

/** A row is a limit with its value, or a role with a limit in each column. */
function entriesOf({ head, rows }: Table, roles: Role[]): Entry[] {
  return rows.flatMap((row) => {
    const [key = '', ...values] = row.map(plain);
    const role = roleCalled(key, roles);
    if (!role) return { key, value: values[0] ?? '' };

    return values.map((value, at) => ({ key: `${role.id} ${head[at + 1]?.replace(FOR_EACH, '')}`, value }));
  });
}

function gatesIn(text: string): string[] {
  const rows = tablesIn(text).flatMap((table) => table.rows);
  return rows.length > 0 ? rows.map((row) => plain(row.slice(0, 2).join(': '))) : pointsIn(text);
}
