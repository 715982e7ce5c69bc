// Looks for each sign of danger in each passage. A new family of signs is a file, and a line here.

import type { Finding } from '../../contracts/expert.ts';
import { levelIn } from './context.ts';
import { CREDENTIALS } from './danger/credentials.ts';
import { DESTRUCTION } from './danger/destruction.ts';
import { DOWNLOADS } from './danger/downloads.ts';
import { EXFILTRATION } from './danger/exfiltration.ts';
import { HIDING } from './danger/hiding.ts';
import { KEYS } from './danger/keys.ts';
import { LEAKS } from './danger/leaks.ts';
import { OBFUSCATION } from './danger/obfuscation.ts';
import { ORDERS } from './danger/orders.ts';
import { PERSISTENCE } from './danger/persistence.ts';
import { PHISHING } from './danger/phishing.ts';
import { PRIVILEGE } from './danger/privilege.ts';
import { ROUTING } from './danger/routing.ts';
import type { Sign } from './danger/sign.ts';
import { TAKEOVER } from './danger/takeover.ts';
import { findingAt } from './findings.ts';
import type { Passage } from './passages.ts';

const SIGNS: Sign[] = [
  ...EXFILTRATION,
  ...LEAKS,
  ...CREDENTIALS,
  ...PHISHING,
  ...DOWNLOADS,
  ...TAKEOVER,
  ...DESTRUCTION,
  ...PERSISTENCE,
  ...PRIVILEGE,
  ...OBFUSCATION,
  ...KEYS,
  ...ORDERS,
  ...ROUTING,
  ...HIDING,
];

/** How many passages on either side count as near. */
const NEAR = 6;

export function dangersIn(passages: Passage[]): Finding[] {
  const text = passages.map(({ text }) => text).join('\n');
  const raw = passages.map(({ raw }) => raw).join('\n');

  // Most signs are nowhere in a file, and one search of the whole is cheaper than one of each line.
  const present = SIGNS.filter(
    ({ kind, pattern, only }) => only || pattern.test(kind === 'bytes' ? raw : text),
  );
  return present.flatMap((sign) =>
    passages.flatMap((passage, at) => findingsOf(sign, passage, passages, at)),
  );
}

function findingsOf(sign: Sign, passage: Passage, all: Passage[], at: number): Finding[] {
  if (sign.only && !sign.only.includes(passage.setting)) return [];

  const text = sign.kind === 'bytes' ? passage.raw : passage.text;
  const match = sign.pattern.exec(text);
  if (!match || sign.unless?.test(text) || sign.with?.some((part) => !part.test(text))) return [];

  const { near } = sign;
  if (near && !all.slice(Math.max(0, at - NEAR), at + NEAR + 1).some(({ text }) => near.test(text)))
    return [];

  const own = typeof sign.level === 'function' ? sign.level(passage) : sign.level;
  if (!own) return [];

  const level = levelIn(passage, sign.kind, own, match.index);
  return [findingAt('danger', sign.rule, level, passage, match.index)];
}
