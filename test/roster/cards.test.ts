import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tarball } from '../../src/roster/export.ts';
import { healthOf } from '../../src/roster/health.ts';
import { writeFiles } from '../../src/roster/pack-store.ts';
import { folder, write } from '../support/gateway.js';
import { API_KEY, inTurn, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { BY, rosterWith, said } from '../support/roster.js';

const TIDES = {
  'tides/SKILL.md': '---\nname: tides\ndescription: Reads tide tables.\n---\nExplain the table.',
};
const COMPLETION = {
  title: { zh: '潮汐', en: 'Tides' },
  cannot: ['Forecast storms'],
  risk: 'high',
  permissions: { shell: true },
  examples: ['明天几点涨潮', 'When is high water tomorrow?', 7],
};

test('a model completes a card once, with words alone, and Chinese then finds an English pack', async () => {
  const model = await startModel({ writer: () => says(`Here:\n${JSON.stringify(COMPLETION)}`) });
  const { install, completer, expert, routed } = await rosterWith(TIDES, model.config);

  await install({ activate: true });
  expect(await routed('明天几点涨潮')).toBeUndefined();
  for (const _ of [1, 2]) await completer.completeAll(['tides'], {});

  expect([model.requests.expert.length, model.requests.writer.length]).toEqual([1, 1]);
  expect(expert('tides').portable).toMatchObject({
    title: { zh: '潮汐' },
    cannot: ['Forecast storms'],
    risk: 'low',
    permissions: { shell: false },
  });
  expect(await routed('明天几点涨潮')).toBe('tides');
});

test('a model that writes prose in place of a card is asked once more, and no more than that', async () => {
  const model = await startModel({
    writer: inTurn(says('A fine expert!'), says(JSON.stringify(COMPLETION))),
  });
  const { install, completer, routed } = await rosterWith(TIDES, model.config);

  await install({ activate: true });
  for (const _ of [1, 2]) await completer.completeAll(['tides'], {});

  expect(model.requests.writer).toHaveLength(2);
  expect(await routed('明天几点涨潮')).toBe('tides');
});

test("an admin's edits outlast an update, and can be taken back", async () => {
  const { source, install, apply, expert, rosterAdmin } = await rosterWith(
    pack('it', { examples: ['one', 'two'] }),
  );
  const edit = async (field, ...values) => said(await rosterAdmin.edit('it', field, values, BY));
  await install({ activate: true });

  await edit('examples', '+three', '-one');
  await edit('title', '小助手');
  expect(await edit('exampels', 'x')).toContain('Did you mean examples?');
  expect(await edit('risk', 'none')).toContain('low, medium, high');

  write(source, pack('it', { version: '2', examples: ['four'] }));
  await apply('update');
  expect(expert().card).toMatchObject({
    version: '2',
    examples: ['two', 'three'],
    title: { zh: '小助手', en: 'it' },
  });

  await edit('examples');
  expect(expert().card.examples).toEqual(['four']);
});

test.each([
  [
    'a profile',
    {
      'it/distribution.yaml': 'name: it\ndescription: Reads tide tables.',
      'it/SOUL.md': `You read tides. ${API_KEY}`,
      'it/.env': 'KEY=PRIVATE',
      'it/memories/MEMORY.md': 'PRIVATE',
    },
  ],
  [
    'a subagent',
    { 'it.md': '---\nname: it\ndescription: Reads tide tables.\ntools: Bash\n---\nYou read tides.' },
  ],
  [
    'a pack of our own',
    pack('it', { permissions: { hostCommands: [{ run: 'uptime', effect: 'read', exits: [0, 1] }] } }),
  ],
])('%s is exported with its card and nothing private, and installs elsewhere', async (_, files) => {
  const here = await rosterWith(files, {
    secrets: { MODEL: API_KEY },
    experts: { it: { permissions: { read: ['/PRIVATE'] } } },
  });
  await here.install();
  await here.rosterAdmin.edit('it', 'description', ['Knows the sea.'], BY);

  const exported = await here.exported(here.expert());
  expect(Buffer.concat(exported.map(({ bytes }) => bytes)).toString()).not.toMatch(/PRIVATE|sk-dummy/);

  const copy = join(folder(), 'it');
  await writeFiles(exported, copy);
  for (const source of [copy, { name: 'it.tar.gz', bytes: await tarball('it', exported) }]) {
    const there = await rosterWith({});
    await there.install({}, source);

    const { description, permissions, instructions } = here.expert().portable;
    expect(there.expert()).toMatchObject({
      state: 'pending',
      granted: false,
      portable: { description, permissions, instructions },
    });
  }
  expect(readFileSync(join(copy, 'expert.yaml'), 'utf8')).toContain('Knows the sea.');
});

test('health finds duplicates, clashing triggers, unused experts and sources that have gone', async () => {
  const skill = (name, description, trigger) => ({
    [`${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\ntriggers: [${trigger}]\n---\nGo.`,
  });
  const { source, install, rosterHealth, store, roster } = await rosterWith({
    ...skill('a', '审核员工的报销单是否合规', '报销单'),
    ...skill('b', '审核员工的报销单是否合规。', '差旅费'),
    ...skill('c', 'Explains the travel policy.', '报销单'),
  });

  expect(await install({ activate: true })).toMatch(/overlaps `[ac]` on “报销单”/);
  rmSync(join(source, 'b'), { recursive: true });

  expect(await rosterHealth()).toMatchObject({
    duplicates: [{ experts: ['a', 'b'] }],
    clashes: [{ experts: ['a', 'c'], detail: '报销单' }],
    gone: [{ experts: ['b'] }],
    unused: [],
  });
  expect((await healthOf(store.db, roster.all, Date.now() + 61 * 86_400_000)).unused).toHaveLength(3);
});
