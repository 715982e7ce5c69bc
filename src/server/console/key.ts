// The secret that pairs a browser. It outlives a restart, and opens the console's routes and no others.

import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

/** Made when it is first asked for. */
export function consoleKey(file: string): string {
  return (existsSync(file) && readFileSync(file, 'utf8').trim()) || renewKey(file);
}

/** Every browser that was paired is locked out at once. */
export function renewKey(file: string): string {
  const key = randomBytes(24).toString('base64url');
  writeFileSync(`${file}.new`, key, { mode: 0o600 });
  renameSync(`${file}.new`, file);
  return key;
}

/** A browser sends no fragment to any server, so the key is in no request line and no referrer. */
export function pairingLink(url: string, key: string): string {
  return `${url}/#key=${key}`;
}
