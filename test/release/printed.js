// What the product hands to a user's programs: the JSON of its commands, and the brief of a `command` expert.

import { folder } from '../support/gateway.js';
import { pack } from '../support/packs.js';

const MIRROR = pack('mirror', { script: "console.log(Object.keys(brief).join(' '))" });

/** What is under these depends on an evaluation's cases. */
const BY_CASES = ['byKind', 'byLanguage', 'confused'];

const NOTEBOOK = ['--user', 'slack:U0ANN'];

export async function printedBy(gateway) {
  const cwd = folder(MIRROR);
  const run = async (...args) => (await gateway.cli([...args, '--json'], { cwd })).json;

  const commands = {
    'expert check': ['mirror'],
    'expert install': ['mirror', '--activate', '--grant'],
    'expert list': [],
    'expert show': ['mirror'],
    'expert history': ['mirror'],
    route: ['--no-model', 'mirror'],
    'task exec': ['--expert', 'mirror', 'Look'],
    'task list': [],
    chat: ['/status 1'],
    'memory add': [...NOTEBOOK, 'Likes tables'],
    'memory list': [],
    'team list': [],
    'team show': ['travel-planning'],
    'eval routing': ['--no-model'],
    usage: [],
    doctor: [],
    console: [],
    backup: [folder()],
  };

  const json = [];
  for (const [name, args] of Object.entries(commands)) {
    const printed = await run(...name.split(' '), ...args);
    if (!printed || printed.error) throw new Error(`${name} printed ${JSON.stringify(printed)}`);
    json.push(...keysIn(printed).map((key) => `${name}: ${key}`));
  }

  return { json, brief: (await run('task', 'result', '1')).text.split(' ') };
}

function keysIn(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((each) => keysIn(each, path));
  if (typeof value !== 'object' || value === null) return [];

  return Object.entries(value).flatMap(([key, inner]) => [
    path + key,
    ...(BY_CASES.includes(key) ? [] : keysIn(inner, `${path}${key}.`)),
  ]);
}
