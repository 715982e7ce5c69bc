// Enforces the import rules of docs/architecture.md on the tree in the current folder.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A room imports only the rooms before it. */
const ROOMS =
  `contracts config store outbox models memory tools roster routing executors review workspaces tasks teams chat
  eval server app cli`.split(/\s+/);
const WIRING = ['app', 'cli'];
const PLATFORMS = ['feishu', 'slack', 'github', 'local'];
const IMPORT = /(?:\bfrom |^import |(\bimport\())['"](\.[^'"]+)['"]/gm;

/** @type {(from: string, to: string, lazy: boolean) => string | undefined} */
function brokenRule(from, to, lazy) {
  const [fromTree, fromRoom = ''] = from.split('/');
  const [toTree, toRoom = ''] = to.split('/');

  if (fromTree === 'adapters') {
    if (toTree === 'adapters') {
      return toRoom !== fromRoom && PLATFORMS.includes(toRoom) ? 'an adapter imports no other' : undefined;
    }
    return toRoom === 'contracts' ? undefined : 'an adapter imports only contracts from the core';
  }

  if (toTree === 'adapters') {
    return WIRING.includes(fromRoom) && lazy ? undefined : 'only the wiring imports an adapter, and lazily';
  }

  if (!ROOMS.includes(fromRoom) || !ROOMS.includes(toRoom)) return 'every source file belongs to a room';
  return ROOMS.indexOf(toRoom) > ROOMS.indexOf(fromRoom) ? 'a room imports only rooms above it' : undefined;
}

const files = ['src', 'adapters']
  .flatMap((tree) => readdirSync(tree, { recursive: true, encoding: 'utf8' }).map((file) => join(tree, file)))
  .filter((file) => file.endsWith('.ts'));

for (const file of files) {
  for (const [, lazy, path = ''] of readFileSync(file, 'utf8').matchAll(IMPORT)) {
    const rule = brokenRule(file, join(dirname(file), path), lazy !== undefined);
    if (!rule) continue;

    console.error(`${file} imports ${path}: ${rule}`);
    process.exitCode = 1;
  }
}
