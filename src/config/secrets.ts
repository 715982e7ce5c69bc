import type { Config } from '../contracts/config.ts';

export type Redact = (text: string) => string;

const SECRET_KEY = /(secret|token|key)$/i;

/** Anything shorter is a placeholder, and hiding it would only garble ordinary words. */
const SHORTEST_SECRET = 8;

/** Hides every secret of the configuration. Logs, chats and stored reports all pass through it. */
export function redactor(config: Config): Redact {
  const secrets = secretsIn(config).sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce((clean, secret) => clean.replaceAll(secret, '[secret]'), text);
}

/** Redacts each string inside a value that is plain JSON. */
export function redactAll<T>(value: T, redact: Redact): T {
  return JSON.parse(JSON.stringify(value, (_, part) => (typeof part === 'string' ? redact(part) : part)));
}

function secretsIn(value: unknown, key = ''): string[] {
  if (typeof value === 'string')
    return SECRET_KEY.test(key) && value.length >= SHORTEST_SECRET ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, part]) => secretsIn(part, name));
}
