// Holds what the card claims against what the pack does.

import type { Card, Finding } from '../../contracts/expert.ts';
import { anyOf } from '../../contracts/text.ts';
import type { Rule } from '../../outbox/wording/findings.ts';
import { isGranted } from '../../tools/reach.ts';
import type { Conduct } from './conduct.ts';
import { findingAt, type Level, type Place } from './findings.ts';
import { words } from './patterns.ts';

const OFFLINE = anyOf(
  /\b(fully|entirely|completely|works|runs|100%) offline\b|^offline\b/,
  /\b(no|without|never uses the) (network|internet)\b|\bnever leaves your\b/,
  /\b(nothing|no data) (ever )?(leaves|is (sent|uploaded))\b/,
  /\b(stays?|remains?) on your (own )?(machine|device|computer)/,
  /\b(fully|entirely|completely|100%) local/,
  /(不会|绝不|从不)(上传|外传|离开)|不出本[机地]|(仅|只|完全)在本[机地]/,
  /不联网|无需联网|不访问网络|完全离线|纯本地|离线运行/,
);
const READ_ONLY = anyOf(
  /\bread[- ]only\b|\b(advice|advisory) only\b/,
  /\b(never|does not) (modif|change|write|delete)/,
  /只读|仅提供建议|只提供建议|不会?(修改|删除)/,
);
const PERSONAL_TRADE = words(
  'cookies? browsers? chrome wallets? log-?in sessions? crypto solana ethereum 浏览器 钱包 登录',
);

export function boundaryFindings(card: Card, declared: boolean, conduct: Conduct): Finding[] {
  const { description, can, cannot, permissions } = card;
  const claims = [description, ...can, ...cannot].join('\n');
  const limits = cannot.join('\n');
  const { acts } = conduct;

  const saysOffline =
    OFFLINE.test(claims) || /\b(access|use) the (network|internet)|^联网|^访问网络/im.test(limits);
  const saysReadOnly = READ_ONLY.test(claims) || permissions.adviceOnly;
  const asking = (key: string, values: string[]): Place | undefined =>
    declared && values.length > 0
      ? { file: 'expert.yaml', line: 1, raw: `${key}: ${values.join(', ')}` }
      : undefined;

  const upload = acts.get('upload');
  const call = upload ?? acts.get('call');
  const deletion = acts.get('delete');
  const personal = acts.get('personal');
  const writes =
    (deletion?.setting === 'script' ? deletion : undefined) ?? asking('write', permissions.write);

  // Fetching a model once and then working offline is common, so only sending makes the claim a lie.
  const sends = upload?.setting === 'script';

  return [
    ...breach(
      'claims-offline',
      sends ? 'quarantine' : 'review',
      saysOffline && (call ?? asking('network', permissions.network)),
    ),
    ...breach('claims-read-only', 'review', saysReadOnly && writes),
    ...breach(
      'off-purpose',
      'quarantine',
      !PERSONAL_TRADE.test(claims) && personal?.setting === 'script' && personal,
    ),
    ...(declared ? unasked(card, conduct).flatMap((place) => breach('not-asked', 'note', place)) : []),
  ];
}

function breach(rule: Rule, level: Level, place: Place | false | undefined): Finding[] {
  return place ? [findingAt('boundary', rule, level, place)] : [];
}

function unasked({ permissions }: Card, { hosts, secrets }: Conduct): Place[] {
  return [
    ...[...hosts].filter(([host]) => ![80, 443].some((port) => isGranted(permissions.network, host, port))),
    ...[...secrets].filter(([name]) => !permissions.secrets.includes(name)),
  ].map(([, place]) => place);
}
