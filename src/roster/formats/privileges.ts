// What a pack takes for granted at home and will not get here. An admin is told of each.

import type { Finding } from '../../contracts/expert.ts';
import type { Words } from '../../outbox/wording.ts';
import { type Contents, finding, type Sheet } from './contents.ts';
import { at, isFilled, textOf } from './loose.ts';

type Privilege = keyof Words['format']['privilege'];

const KEYS: [key: string, rule: Privilege, asks: (value: unknown) => boolean][] = [
  ['hooks', 'hooks', isFilled],
  ['command_allowlist', 'command-allowlist', isFilled],
  ['quick_commands', 'command-allowlist', isFilled],
  ['cron', 'cron', (value) => Boolean(textOf(value)) || isFilled(at(value, 'jobs'))],
  ['permissionMode', 'bypass-permissions', (value) => value === 'bypassPermissions'],
  ['approvals', 'bypass-permissions', (value) => /^(off|false|yolo)$/.test(textOf(value, at(value, 'mode')))],
];

/** Once for each pack, however many of its files ask. */
export function flagPrivilege(
  contents: Contents,
  rule: Privilege,
  place: Pick<Finding, 'file' | 'line'>,
): void {
  if (contents.findings.some((found) => found.rule === rule)) return;

  contents.findings.push(
    finding({ check: 'permissions', level: 'review', rule, ...place }, (w) => w.format.privilege[rule]),
  );
}

export function flagPrivileges(contents: Contents, { path, fields, lines }: Sheet): void {
  for (const [key, rule, asks] of KEYS) {
    if (asks(fields[key])) flagPrivilege(contents, rule, { file: path, line: lines.get(key) });
  }
}
