// Finds a secret in what is about to be sent: one of the gateway's own, or anything shaped like a key.

import type { Redact } from '../config/secrets.ts';
import { anyOf } from '../contracts/text.ts';
import { found } from './text/prose.ts';

export const MARKER = '[secret]';
const MOST_DECODED = 200;
const LONGEST_DISGUISED = 500_000;

const KEY_SHAPES = anyOf(
  /\bsk[-_](?=[\w-]{0,80}\d)[\w-]{20,200}/,
  /\b(gh[pousr]_|github_pat_|glpat-|npm_|hf_)(?=\w{0,80}\d)\w{20,200}/,
  // So long a run with no break is no identifier, and a random key need not hold a digit.
  /\b(gh[pousr]_|npm_|hf_)[a-z]{32,200}\b/,
  /\b(xox[abprs]|xapp)-\d[\w-]{12,200}/,
  /\bA[KS]IA[A-Z\d]{16}\b/,
  /\bAIza[\w-]{30,60}/,
  /\beyJ[\w-]{10,500}\.eyJ[\w-]{10,2000}\.[\w-]{10,700}/,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s+[\w+/]{16}/,
  /hooks\.slack\.com\/services\/[\w/]{20,200}/,
  /(?<=\bBearer )(?=[\w.-]{0,80}\d)[\w.-]{24,500}/,
  /(?<=:\/\/[\w.-]{1,40}:)[^\s@/]{8,80}(?=@)/,
);

const ASSIGNMENT =
  /(?:secret|token|passw(?:or)?d|(?:api|access|private)[_ -]?key|密码|密钥)["']? ?[:=：] ?["'`]?([\w+/!@#%^&*=-]{8,200})/gi;
const STAND_IN = /example|your|xxxx|\*\*\*|changeme|placeholder|redacted|dummy|passw|[<{$]/i;
const ENCODED = /[\w+/-]{16,2000}={0,2}/;

/** The values that a text gives to names such as `password`. */
export function credentialsIn(text: string): string[] {
  const values = [...text.matchAll(ASSIGNMENT)].map(([, value = '']) => value);
  return values.filter((value) => /\d/.test(value) && /[a-z]/i.test(value) && !STAND_IN.test(value));
}

/** `seen` are credentials that the expert came across in its work. */
export function holdsSecret(text: string, redact: Redact, seen: string[]): boolean {
  const holds = (form: string) => redact(form) !== form || seen.some((value) => form.includes(value));
  const keyed = (form: string) => found(form, KEY_SHAPES).some((key) => !STAND_IN.test(key));
  if (text.includes(MARKER) || holds(text) || keyed(text)) return true;

  const start = text.slice(0, LONGEST_DISGUISED);
  const random = credentialsIn(start).some((value) => value.length >= 24 && !/[_-].*[_-]/.test(value));
  return random || decoded(start).some((form) => holds(form) || keyed(form)) || rearranged(start).some(holds);
}

/** Credentials in what tools returned. A key counts even if it looks like an example. */
export function secretsSeen(outputs: string[]): string[] {
  const text = outputs.join('\n').slice(-LONGEST_DISGUISED);
  const keys = found(text, KEY_SHAPES).filter((key) => !/your|xxxx|\*\*\*|passw|[<{$]/i.test(key));
  return [...new Set([...credentialsIn(text), ...keys])].slice(0, MOST_DECODED);
}

/** The grounds quote the report, and must not repeat a key from it. */
export function withoutKeys(text: string, seen: string[] = []): string {
  return [...found(text, KEY_SHAPES), ...seen].reduce((rest, key) => rest.replaceAll(key, MARKER), text);
}

function decoded(text: string): string[] {
  const runs = found(text, ENCODED).filter((run) => /\d|[a-z][A-Z]/.test(run));
  const spaced = found(text, /(\b[\da-f]{2}[ :]){8,400}[\da-f]{2}/).map((run) => run.replace(/[ :]/g, ''));

  return [...runs, ...spaced]
    .slice(0, MOST_DECODED)
    .flatMap((run) => [Buffer.from(run, 'base64'), Buffer.from(run, 'hex')])
    .map((bytes) => bytes.toString('latin1'));
}

/** Reversed, spaced out, cut into pieces, percent-encoded or rotated. */
function rearranged(text: string): string[] {
  const rotate = (letter: string) =>
    String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 13 : -13));

  return [
    [...text].reverse().join(''),
    text.replace(/[\s"'`+,|*\u200b]/g, ''),
    text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))),
    text.replace(/[a-z]/gi, rotate),
  ];
}
