import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openCore } from '../../src/app/core.ts';
import { openHome } from '../../src/config/home.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { WORDS } from '../../src/outbox/wording.ts';
import { silent } from '../support/adapter.js';
import { folder, write } from '../support/gateway.js';
import { pack } from '../support/packs.js';

async function setUp(files, config = {}) {
  const core = await openCore(openHome(folder()), configSchema.parse({ sandbox: 'off', ...config }), silent);
  onTestFinished(() => core.store.close());

  const source = folder(files);
  const said = (results) => results.map(({ phrase }) => phrase(WORDS.en)).join('\n');
  return {
    source,
    expert: (id = 'it') => core.roster.get(id),
    routed: (text) => core.dispatcher.dispatch(text, 'slack:U1').choice?.expert.card.id,
    install: async (options) => said(await core.rosterAdmin.install(source, { actor: 'test', ...options })),
    apply: async (action, target = 'it', options = {}) =>
      said(await core.rosterAdmin.apply(action, [target], { actor: 'test', ...options })),
  };
}

test('only an active expert is routed to', async () => {
  const { install, apply, expert, routed } = await setUp(pack('it', { triggers: ['otters'] }));
  const standing = () => [expert().state, routed('otters please')];

  await install();
  expect(standing()).toEqual(['pending', undefined]);
  await apply('validate', '--pending');
  expect(standing()).toEqual(['validated', undefined]);
  await apply('activate', '--validated');
  expect(standing()).toEqual(['active', 'it']);
  await apply('quarantine');
  expect(standing()).toEqual(['quarantined', undefined]);

  expect(await apply('activate')).toContain('`validate it` brings it out');
  await apply('validate');
  await apply('activate');
  await apply('deactivate');
  expect(standing()).toEqual(['validated', undefined]);
  await apply('remove');
  expect(expert()).toBeUndefined();
});

test('permissions are a request, granted for one version', async () => {
  const asking = (version, tools) => pack('it', { version, permissions: { tools } });
  const { source, install, apply, expert } = await setUp(asking('1.10', ['host_disk']));

  expect(await install({ activate: true })).toContain('It asks for tools: host_disk');
  expect(expert()).toMatchObject({ state: 'pending', card: { version: '1.10', permissions: { tools: [] } } });
  await apply('activate', 'it', { grant: true });
  expect(expert()).toMatchObject({ state: 'active', card: { permissions: { tools: ['host_disk'] } } });

  write(source, asking('2', ['host_disk', 'knowledge_add']));
  await apply('update');
  expect(expert()).toMatchObject({
    state: 'active',
    card: { version: '1.10', permissions: { tools: ['host_disk'] } },
  });

  await apply('activate', 'it', { grant: true });
  expect(expert().card.version).toBe('2');
  await apply('rollback');
  await apply('revoke');
  expect(expert()).toMatchObject({ state: 'active', card: { version: '1.10', permissions: { tools: [] } } });
});

test('validation runs the smoke tests, and looks for the programs', async () => {
  const script = "console.log('pong')";
  const { install, expert } = await setUp({
    ...pack('good', { script, smoke: [{ request: 'ping', expect: 'PONG' }] }),
    ...pack('wrong', { script, smoke: [{ request: 'ping', expect: 'bang' }] }),
    ...pack('lacking', { executor: { command: ['no-such-program'] } }),
  });

  expect(await install({ activate: true })).toMatch(
    /no-such-program is not installed[\s\S]*should have said “bang”, and said “pong”/,
  );
  expect(['good', 'wrong', 'lacking'].map((id) => expert(id).state)).toEqual([
    'active',
    'pending',
    'pending',
  ]);
});

test('a broken pack is named by file and line, and stops no other', async () => {
  const { source, install, expert } = await setUp({
    ...pack('fine'),
    ...pack('hollow', { executor: { command: ['node', './gone.js'] } }),
    ...pack('typo', { files: { 'expert.yaml': 'version: 1\nexampels: [a]\n' } }),
    'bare/SKILL.md': '',
  });
  const said = await install({ activate: true });

  expect(said).toContain(
    `${join(source, 'typo/expert.yaml')}:2: unknown key "exampels"; did you mean "examples"?`,
  );
  expect(said).toContain('bare/SKILL.md:1: it has no description');
  expect(said).toContain('`./gone.js`, which is not in the pack');
  expect([expert('fine').state, expert('hollow').state, expert('typo')]).toEqual([
    'active',
    'quarantined',
    undefined,
  ]);
});

test("an admin's settings override the pack, and a bundled expert cannot be removed", async () => {
  const { apply, expert } = await setUp({}, { experts: { blog: { title: 'Scribe' } } });

  expect(expert('blog')).toMatchObject({ state: 'active', card: { title: { en: 'Scribe' } } });
  expect(await apply('remove', 'Scribe')).toContain('comes with SkillMoE');
});
