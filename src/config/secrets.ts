import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unescape as decoded } from 'node:querystring';
import type { Config } from '../contracts/config.ts';
import type { Permissions } from '../contracts/expert.ts';
import { tryJson } from '../contracts/text.ts';
import { expandPath } from './home.ts';

export type Redact = (text: string) => string;

const SECRET_KEY = /(secret|token|key|password)$|^(access|refresh)$/i;

const PASSWORD_IN_URL = /(?<=^\w+:\/\/[^:/]*:).+(?=@)|(?<=[?&]password=)[^&]+/g;

/** Anything shorter is a placeholder, and hiding it would only garble ordinary words. */
const SHORTEST_SECRET = 8;

/** Hides every secret of the configuration. Logs, chats and stored reports all pass through it. */
export function redactor(config: Config): Redact {
  const { secrets: named = {}, mcp = {}, agents = {} } = config;
  const logins = Object.values(agents).flatMap(({ login }) =>
    login ? secretsOfLogin(expandPath(login)) : [],
  );
  const headers = Object.values(mcp).flatMap((server) => Object.values(server.headers));
  const tokens = headers
    .map((value) => value.replace(/^(Bearer|Basic) +/i, ''))
    .filter((value) => /\d/.test(value));

  const secrets = [
    ...secretsIn(config),
    ...Object.values(named),
    ...tokens,
    ...logins,
    ...passwordsIn(config.database),
  ]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce(hide, text);
}

/** A database's URL, fit to be shown. */
export function shownUrl(url: string): string {
  return url.replace(PASSWORD_IN_URL, '***');
}

function passwordsIn(url = ''): string[] {
  return (url.match(PASSWORD_IN_URL) ?? []).flatMap((written) => [written, decoded(written)]);
}

/** The variables that an expert's programs get. Advice needs no credential. */
export function secretsFor(
  { secrets, adviceOnly }: Permissions,
  named: Config['secrets'],
): Record<string, string> {
  return Object.fromEntries(Object.entries(named).filter(([name]) => !adviceOnly && secrets.includes(name)));
}

function hide(text: string, secret: string): string {
  if (!text.includes(secret.slice(0, SHORTEST_SECRET))) return text;

  // Text is often shortened before it gets here, and may then end in most of a secret.
  const stumps = Array.from(
    { length: secret.length - SHORTEST_SECRET },
    (_, at) => `${secret.slice(0, -at - 1)}…`,
  );
  return [secret, ...stumps].reduce((clean, part) => clean.replaceAll(part, '[secret]'), text);
}

/** Redacts each string inside a value that is plain JSON. */
export function redactAll<T>(value: T, redact: Redact): T {
  return JSON.parse(JSON.stringify(value, (_, part) => (typeof part === 'string' ? redact(part) : part)));
}

function secretsIn(value: unknown, key = ''): string[] {
  if (typeof value === 'string') return SECRET_KEY.test(key) ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, part]) => secretsIn(part, name));
}

/** An agent's login is a file, in JSON or a bare token, or a folder with such JSON files in it. */
function secretsOfLogin(path: string): string[] {
  try {
    if (statSync(path).isDirectory()) {
      const names = readdirSync(path).filter((name) => name.endsWith('.json'));
      return names.flatMap((name) => secretsOfLogin(join(path, name)));
    }

    const content = readFileSync(path, 'utf8').trim();
    return /^[{[]/.test(content) ? secretsIn(tryJson(content)) : (content.match(/[\w.~+/-]{20,}/g) ?? []);
  } catch {
    // What the gateway cannot read, it cannot give to an agent either.
    return [];
  }
}
