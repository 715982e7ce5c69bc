// The roster in words, as Markdown.

import type { Card, Finding } from '../contracts/expert.ts';
import { oneLine } from '../contracts/text.ts';
import type { Phrase, Words } from '../outbox/wording.ts';
import { requestsIn } from './admission/requests.ts';
import type { historyOf } from './audit.ts';
import { CONCERNS, type Health } from './health.ts';
import { asking, type Remark } from './results.ts';
import type { Expert } from './roster.ts';
import type { Version } from './version.ts';

const STATES = ['active', 'validated', 'pending', 'quarantined'] as const;

export const PAGE = 15;
const MOST_FINDINGS = 8;
const MOST_OF_A_CONCERN = 8;

/** Whoever is not an admin is shown what it does, and not where it came from. `newest` is the version that the findings are of. */
export function describeExpert(expert: Expert, w: Words, newest?: Version): string {
  const { card, state, next, source } = expert;
  const lists = (['can', 'cannot', 'inputs', 'outputs', 'examples'] as const).map(
    (name): [string, string[]] => [
      w.roster.heading[name],
      inLanguage(card[name], w).slice(0, name === 'examples' ? 3 : 6),
    ],
  );

  const open = newest?.findings.filter(({ rule }) => rule !== 'asks' || !newest.granted) ?? [];
  const sections = [...lists, [w.roster.heading.permissions, requestsIn(card.permissions)] as const]
    .filter(([, lines]) => lines.length > 0)
    .map(([heading, lines]) => `${heading}\n- ${lines.join('\n- ')}`);

  return [
    `**${card.title[w.language]}** (\`${card.id}\` ${card.version}, ${w.expertState[state]}, ${w.roster.risk[card.risk]})`,
    oneLine(card.description, 600),
    ...sections,
    newest && w.roster.from(card.format, source),
    next &&
      newest &&
      `${w.roster.updateWaiting(card.id)} ${permissionChange(expert.portable, newest.portable)(w)}`,
    newest &&
      open.length > 0 &&
      `${w.roster.heading.findings}\n${describeFindings(newest, open, w, open.length)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Each has its number among all of the version's findings, which is what `waive` takes. */
export function describeFindings(
  version: Version,
  findings: Finding[],
  w: Words,
  most = MOST_FINDINGS,
): string {
  const lines = findings
    .slice(0, most)
    .map((finding) => `- [${version.findings.indexOf(finding) + 1}] ${describeFinding(finding, w)}`);
  return [...lines, ...(findings.length > most ? [`- ${w.roster.more(findings.length - most)}`] : [])].join(
    '\n',
  );
}

export function grantNeeded(way: 'needsGrant' | 'awaitsGrant', version: Version, open: Finding[]): Remark {
  return asking(
    (w) => open.map((finding) => describeFinding(finding, w)).join(' '),
    (w) => w.roster[way](version.card.id, describeFindings(version, open, w)),
  );
}

export function describeFinding({ file, line, text, context, waived }: Finding, w: Words): string {
  return [
    file && `${code(line ? `${file}:${line}` : file)}`,
    text[w.language],
    context && code(context),
    waived && w.roster.waivedBy(waived.by, waived.reason),
  ]
    .filter(Boolean)
    .join(' ');
}

export function permissionChange(before: Card, after: Card): Phrase {
  const [had, has] = [before, after].map(eachPermission);
  const only = (these: string[] = [], those: string[] = []) =>
    these.filter((permission) => !those.includes(permission));

  return (w) => w.roster.permissionChange(only(has, had), only(had, has));
}

function eachPermission({
  permissions: { shell, adviceOnly, hostCommands, ...lists },
  servers,
}: Card): string[] {
  return [
    ...Object.entries(lists).flatMap(([key, values]) => values.map((value) => `${key}: ${value}`)),
    ...hostCommands.map((command) => `hostCommands: ${Object.values(command).join(', ')}`),
    ...Object.entries(servers).map(
      ([name, server]) => `${name}: ${'url' in server ? server.url : server.command.join(' ')}`,
    ),
    ...(shell ? ['shell'] : []),
    ...(adviceOnly ? ['adviceOnly'] : []),
  ];
}

/** A count of each state, and the experts themselves while they are few enough to read. */
export function describeRoster(experts: Expert[], w: Words, health?: Health): string {
  const counts = STATES.flatMap((state) => {
    const count = experts.filter((expert) => expert.state === state).length;
    return count > 0 ? [w.roster.count(count, w.expertState[state])] : [];
  });
  const concerns = CONCERNS.flatMap((name) =>
    health?.[name].length ? w.roster.concern[name](health[name].length) : [],
  );

  return [
    w.roster.summary(experts.length, counts),
    concerns.length > 0 && w.roster.attention(concerns),
    experts.length > PAGE ? w.roster.tooMany : listExperts(experts, w),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function describeHealth(health: Health, w: Words, most = MOST_OF_A_CONCERN): string {
  const sections = CONCERNS.filter((name) => health[name].length > 0).map((name) => {
    const all = health[name];
    const lines = all.slice(0, most).map(({ experts, detail }) => {
      const names = experts.slice(0, most).map(code).join(', ') + (experts.length > most ? ', …' : '');
      return `- ${names}${detail ? `: ${oneLine(detail, 300)}` : ''}`;
    });
    const rest = all.length > most ? [`- ${w.roster.more(all.length - most)}`] : [];
    return [`**${w.roster.concern[name](all.length)}** ${w.roster.remedy[name]}`, ...lines, ...rest].join(
      '\n',
    );
  });
  return sections.join('\n\n') || w.roster.healthy;
}

export function describeHistory(
  changes: Awaited<ReturnType<typeof historyOf>>,
  w: Words,
  timeZone?: string,
): string {
  return changes
    .map(({ at, actor, action, note, reason }) => {
      const time = new Date(at).toLocaleString('sv', { timeZone }).slice(0, -3);
      return [
        `- ${time} ${actor}: ${w.roster.acts[action] ?? action}`,
        note && code(note.replace(/\b([\da-f]{12})[\da-f]{52}\b/, '$1')),
        reason && `(${oneLine(reason, 300)})`,
      ]
        .filter(Boolean)
        .join(' ');
    })
    .join('\n');
}

export function listExperts(experts: Expert[], w: Words): string {
  return experts
    .map(({ card, state }) => {
      const [can = card.description] = inLanguage(card.can, w);
      const note = state === 'active' ? '' : ` [${w.expertState[state]}]`;
      const title = card.title[w.language];
      return `- ${title === card.id ? '' : `**${title}** `}\`${card.id}\`${note}: ${oneLine(can, 90)}`;
    })
    .join('\n');
}

/** Those of a card's lines that the reader can read, or all of them if there are none. */
export function inLanguage(lines: string[], w: Words): string[] {
  const readable = lines.filter((line) => /\p{sc=Han}/u.test(line) === (w.language === 'zh'));
  return readable.length > 0 ? readable : lines;
}

/** A pack's own words, which must stay text. */
function code(text: string): string {
  return `\`${oneLine(text, 200).replaceAll('`', "'")}\``;
}
