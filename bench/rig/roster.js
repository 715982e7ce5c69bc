// A home with a synthetic roster, installed and indexed by the product's own commands.

import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { speaksOfTime } from '../../src/chat/when/booking.ts';
import { folder, Installation } from '../../test/support/gateway.js';
import { pack } from '../../test/support/packs.js';
import { syntheticRoster } from '../routing-roster.js';

const CANDIDATES = 3000;

/** `requests` are those that the local router settles, each with its expert. */
export async function rosterOf(size) {
  const home = join(inject('shared'), `roster-${size}`);
  const file = join(home, 'requests.json');

  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await prepare(home, size)));
  return { home, requests: JSON.parse(readFileSync(file, 'utf8')) };
}

async function prepare(home, size) {
  const { cards, cases } = syntheticRoster(size, CANDIDATES);
  const installation = new Installation();

  const packs = cards.map(({ id, examples }) => pack(id, { triggers: [], examples }));
  const source = folder(Object.assign({}, ...packs));
  const installed = await installation.cli(['expert', 'install', source, '--activate', '--grant']);
  expect(installed.status, installed.stderr).toBe(0);

  // Whether a request is meant for later is left to a model.
  const texts = cases.map(({ text }) => text).filter((text) => !speaksOfTime(text));
  const input = texts.map((text) => `${JSON.stringify({ text })}\n`).join('');
  const { stdout } = await installation.cli(['route', '--no-model', '--json'], { input });

  const routes = stdout.trim().split('\n').map(JSON.parse);
  cpSync(installation.home, home, { recursive: true });
  return routes.flatMap(({ confident, expert }, at) => (confident ? { text: texts[at], expert } : []));
}
