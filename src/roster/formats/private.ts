// Files that belong to whoever used a pack, and not to the pack.

import type { Finding } from '../../contracts/expert.ts';
import { anyOf, oneLine } from '../../contracts/text.ts';
import { finding } from './contents.ts';

const SAMPLE = anyOf(/\.(example|sample|template)$/, /(^|[/.])(example|sample|template)\.env$/);

const IN_ANY_PACK = anyOf(
  /(^|\/)\.env(\.[\w.-]+)?$/,
  /\.env$/,
  /(^|\/)(token|credentials|secrets?|client_secret[^/]*|(access|refresh|oauth)[_-]tokens?)\.json$/,
  /(^|\/)(auth\.json|\.netrc|\.git-credentials|\.credentials\.json)$/,
  /^(memories|sessions|logs)\/.*\.(md|txt|jsonl?|log|db)$/,
);

/** An agent keeps these at a skill's root. Capitals tell them from a guide such as `memory.md`. */
const REMEMBERED = /^(skills\/[^/]+\/)?((USER|MEMORY)\.md$|memory\/.*\.(md|txt|jsonl?|log|db|sqlite)$)/;
const GUIDE = /\/(README|SKILL)\.md$|\/references?\//;

const IN_A_HOME = anyOf(
  /^(memories|memory|sessions|logs|profiles|pairing|checkpoints|backups|mcp-tokens)(\/|$)/,
  /^(\w+_)?cache(\/|$)|^cron\/output(\/|$)/,
  /^(USER\.md|MEMORY\.md|\.hermes_history|auth\.lock|channel_directory\.json|gateway_state\.json)$/,
  /^[^/]+\.db(-wal|-shm)?$|^config\.yaml[.~]|^[^/]*(token|secret|oauth)[^/]*\.json$/,
);

export function isPrivate(path: string, isHome = false): boolean {
  const isRemembered = REMEMBERED.test(path) && !GUIDE.test(path);
  return !SAMPLE.test(path) && (isRemembered || IN_ANY_PACK.test(path) || (isHome && IN_A_HOME.test(path)));
}

export function privateNote(paths: string[]): Finding[] {
  if (paths.length === 0) return [];

  const named = oneLine(paths.join(', '), 300);
  return [finding({ check: 'source', rule: 'private-files', level: 'note' }, (w) => w.format.private(named))];
}
