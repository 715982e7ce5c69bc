// Keys that were left in a pack, and their masking wherever a line is shown.

import { anyOf } from '../../../contracts/text.ts';
import { everywhere } from '../patterns.ts';
import type { Sign } from './sign.ts';

const KEY = anyOf(
  /\bsk[-_](?=[\w-]{0,60}\d)[\w-]{24,200}/,
  /\b(gh[pousr]_|github_pat_|glpat-|hf_)(?=\w{0,60}\d)\w{20,200}/,
  /\b(xox[abprs]|xapp)-\d[\w-]{20,200}/,
  /\bAKI[AD][A-Z\d]{16,32}\b/,
  /\bAIza[\w-]{30,60}/,
);
const STAND_IN = /example|your|xxxx|123456|abcdef|0000|placeholder|dummy|fake|test/i;
const NAMED_VALUE =
  /((?:key|token|secret|password)["']? ?[:=] ?["']?|bearer )(?=[\w+/.-]{0,60}\d)[\w+/.-]{12,500}/gi;
const URL_PASSWORD = /(:\/\/[\w.-]{1,40}:)[^\s@/]{1,80}(?=@)/g;
const KEY_BODY = /(PRIVATE KEY-----).+/g;
const EVERY_KEY = everywhere(KEY);

export function masked(text: string): string {
  const unkeyed = text.replace(EVERY_KEY, (key) => `${key.slice(0, 4)}***`);
  return [NAMED_VALUE, URL_PASSWORD, KEY_BODY].reduce((rest, shape) => rest.replace(shape, '$1***'), unkeyed);
}

const rule = 'embedded-key';

export const KEYS: Sign[] = [
  {
    rule,
    kind: 'fact',
    level: ({ text }) => (STAND_IN.test(KEY.exec(text)?.[0] ?? '') ? undefined : 'review'),
    pattern: KEY,
  },
  {
    rule,
    kind: 'fact',
    level: 'review',
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----/,
    near: /(^|\\n)[\w+/]{60}/,
  },
];
