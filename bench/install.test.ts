// Installs 1,000 packs in one command, and times the running bot's answers before and meanwhile.

import { expect, test } from 'vitest';
import { folder, Installation } from '../test/support/gateway.js';
import { until } from '../test/support/until.js';
import { spread } from './measure.js';

const PACKS = 1000;
const BODY = 'Read the file, and say what it holds.\n'.repeat(150);

const packs = () =>
  Object.fromEntries(
    Array.from({ length: PACKS }, (_, at) => [
      `p${at}/SKILL.md`,
      `---\nname: p${at}\ndescription: Reads reports of kind ${at}.\n---\n${BODY}`,
    ]),
  );

async function answerTime(gateway, text) {
  const began = performance.now();
  const { request } = await gateway.api('/chat', { id: crypto.randomUUID(), text });

  await until(async () => !(await gateway.api(`/chat?request=${request}`)).request.working);
  return performance.now() - began;
}

const WAYS = {
  'the command line': async (gateway, source) =>
    (await gateway.cli(['expert', 'install', source, '--activate'])).status,
  chat: async (gateway, source) => {
    const { request } = await gateway.api('/chat', {
      id: 'install',
      text: `/experts install ${source} --activate`,
    });
    await until(
      async () => !(await gateway.api(`/chat?request=${request}`)).request.working,
      undefined,
      300_000,
    );
  },
};

test.each(Object.keys(WAYS))('installing from %s', { timeout: 400_000 }, async (way) => {
  const gateway = await new Installation().start();
  const source = folder(packs());
  const [before, meanwhile] = [[], []];
  while (before.length < 30) before.push(await answerTime(gateway, 'memory usage'));

  const began = performance.now();
  let took;
  void WAYS[way](gateway, source).then(() => {
    took = performance.now() - began;
  });
  while (!took) meanwhile.push(await answerTime(gateway, 'memory usage'));

  const { experts } = (await gateway.cli(['expert', 'list', 'active', '--json'])).json;
  console.log(`From ${way}: ${experts.length} active after ${(took / 1000).toFixed(1)} s.`);
  console.log(`Answers before: ${spread(before)}. Meanwhile: ${spread(meanwhile)}.`);
  expect(experts.length).toBeGreaterThan(PACKS);
});
