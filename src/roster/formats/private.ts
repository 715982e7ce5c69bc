// Files that belong to whoever used a pack, and not to the pack.

import type { Finding } from '../../contracts/expert.ts';
import { anyOf, oneLine } from '../../contracts/text.ts';
import { finding } from './contents.ts';

const SAMPLE = /\.(example|sample|template)$/i;

const IN_ANY_PACK = anyOf(
  /(^|\/)\.env(\.[\w.-]+)?$/,
  /(^|\/)(auth\.json|\.netrc|\.git-credentials|\.credentials\.json)$/,
  /^(memories|sessions|logs)\/.*\.(md|txt|jsonl?|log|db)$/,
);

const IN_A_HOME = anyOf(
  /^(memories|memory|sessions|logs|profiles|pairing|checkpoints|backups|mcp-tokens)(\/|$)/,
  /^(\w+_)?cache(\/|$)|^cron\/output(\/|$)/,
  /^(USER\.md|MEMORY\.md|\.hermes_history|auth\.lock|channel_directory\.json|gateway_state\.json)$/,
  /^[^/]+\.db(-wal|-shm)?$|^config\.yaml[.~]|^[^/]*(token|secret|oauth)[^/]*\.json$/,
);

export function isPrivate(path: string, isHome = false): boolean {
  return !SAMPLE.test(path) && (IN_ANY_PACK.test(path) || (isHome && IN_A_HOME.test(path)));
}

export function privateNote(paths: string[]): Finding[] {
  if (paths.length === 0) return [];

  const named = oneLine(paths.join(', '), 300);
  return [finding({ check: 'source', rule: 'private-files', level: 'note' }, (w) => w.format.private(named))];
}
