import { createHash } from 'node:crypto';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { systemPrompt } from '../../src/executors/expert-prompt.ts';
import { expertId, readPack } from '../../src/roster/pack.ts';
import { packsIn } from '../../src/roster/source.ts';
import { tarOf, zipOf } from '../support/archives.js';
import { folder, ROOT } from '../support/gateway.js';

const json = JSON.stringify;
const skill = (name, more = '', body = 'Do it.') =>
  `---\nname: ${name}\ndescription: About ${name}.\n${more}\n---\n${body}`;
const rules = ({ findings }) => findings.map(({ rule, level }) => `${rule} ${level}`);
const paths = ({ files }) => files.map(({ path }) => path);

async function all(source) {
  const found = [];
  for await (const item of packsIn(source)) found.push(item.pack ?? item);
  return found;
}

const only = async (files) => (await all(folder(files)))[0];

test('a folder of many gives one expert each, in order, and a bad one stops no other', async () => {
  const root = folder({
    'README.md': skill('readme'),
    'SKILLS.md': '# Our skills\n\nA list.',
    'notes.md': 'Some notes.',
    'agents/b.md': skill('b', 'tools: Read, WebSearch'),
    'agents/c.md': 'You review contracts.',
    'broken.zip': 'not a zip',
    'empty/SKILL.md': '',
    'one/SKILL.md': skill('周报 助手（新）'),
    'two/skill.md': skill('two'),
    'zipped.zip': zipOf({ 'SKILL.md': 'Tidies tables.' }),
  });
  const found = await all(root);

  expect(found.map(({ card }) => card?.id)).toEqual([
    'b',
    'c',
    undefined,
    undefined,
    '周报-助手-新',
    'two',
    'zipped',
  ]);
  expect(found[0].card.permissions).toMatchObject({ shell: false, tools: ['web_search'] });
  expect(rules(found[1])).toContain('all-tools review');
  expect(found[3].problem).toContain('empty/SKILL.md:1: it has no description');
  expect(found[6].source).toBe(join(root, 'zipped.zip'));
});

test('a SkillHub pack has its children, zipped or not, and names the missing one', async () => {
  const pack = await only({
    'hr.zip': zipOf({
      'manifest.json': json({
        slug: 'hr',
        displayName: '简历筛选',
        summary: '筛选简历',
        skillSlugs: ['parse', 'rank', 'gone'],
        skills: [{ slug: 'parse', displayName: '简历解析' }],
      }),
      'skillsets/hr.md': '---\nscene: people\n---\n## 步骤 1',
      'skills/parse.zip': zipOf({ 'inner/SKILL.md': skill('parser'), 'inner/run.py': '' }),
      'skills/rank/SKILL.md': skill('rank'),
    }),
  });

  expect(pack.card).toMatchObject({ id: 'hr', domain: 'people', instructions: ['skillsets/hr.md'] });
  expect(pack.card.skills[0].description).toContain('简历解析');
  expect(paths(pack).filter((path) => path.includes('parse'))).toEqual([
    'skills/parse/SKILL.md',
    'skills/parse/run.py',
  ]);
  expect(pack.findings.map(({ text }) => text.en)).toEqual([expect.stringContaining('`gone`')]);
});

test("a SkillHub workflow is held to its checksum, and a combination's come after its soul", async () => {
  const sha256 = createHash('sha256').update('Steps').digest('hex');
  const manifest = json({
    type: 'skillset',
    slug: 'a',
    summary: 'A',
    files: [{ path: 'identify.md', sha256 }],
  });

  expect(rules(await only({ 'manifest.json': manifest, 'identify.md': 'Steps' }))).toEqual([]);
  expect(rules(await only({ 'manifest.json': manifest, 'identify.md': 'Other' }))).toEqual([
    'checksum quarantine',
  ]);

  const { card } = await only({
    'manifest.json': json({ slug: 'both', skillSets: [{ slug: 'z' }, { slug: 'a' }] }),
    'soul.md': 'Plans trips.',
    'skillsets/a.md': 'A',
    'skillsets/z.md': 'Z',
  });
  expect(card.instructions).toEqual(['soul.md', 'skillsets/z.md', 'skillsets/a.md']);
});

test('a Hermes export keeps what it asks for, and nothing private', async () => {
  const config = `toolsets: [terminal]\nmodel: { api_key: PRIVATE }\ncommand_allowlist: [ls]
mcp_servers:\n  wiki: { command: wiki, args: [--token, PRIVATE1], env: { WIKI_KEY: PRIVATE2 } }`;
  const pack = await only({
    'export.tar.gz': tarOf(
      {
        'owl/SOUL.md': 'You study birds.',
        'owl/config.yaml': config,
        'owl/.env': 'A=PRIVATE',
        'owl/memories/USER.md': 'PRIVATE',
        'owl/mcp.json': json({ mcpServers: { far: { url: 'https://far.test/?key=PRIVATE3' } } }),
        'owl/cron/jobs.json': '[{}]',
      },
      { gzip: true },
    ),
  });

  expect(json([pack.card, pack.findings, pack.files.map(({ bytes }) => String(bytes))])).not.toContain(
    'PRIVATE',
  );
  expect(pack.card.id).toBe('owl');
  expect(pack.card.permissions).toMatchObject({
    shell: true,
    secrets: ['WIKI_TOKEN', 'WIKI_KEY', 'FAR_KEY'],
  });
  expect(rules(pack)).toEqual(expect.arrayContaining(['cron review', 'command-allowlist review']));
  expect(readPack(pack.files, 'owl')).toMatchObject({ hash: pack.hash, card: pack.card });
});

test('a marketplace gives each plugin its own parts', async () => {
  const plugins = [
    { name: 'docs', source: './', description: 'Documents', skills: ['./skills/pdf'] },
    { name: 'lint', source: './lint' },
    { name: 'far', source: { source: 'github', repo: 'a/b' } },
  ];
  const [docs, lint, far] = await all(
    folder({
      '.claude-plugin/marketplace.json': json({ plugins }),
      'skills/pdf/SKILL.md': skill('pdf'),
      'skills/other/SKILL.md': skill('other'),
      'lint/.claude-plugin/plugin.json': '{ "name": "lint", }',
      'lint/agents/lint.md': skill('lint', 'tools: Bash(git add:*)'),
      'lint/hooks/hooks.json': '{}',
      'lint/.mcp.json': json({ rules: { command: '${CLAUDE_PLUGIN_ROOT}/serve' } }),
    }),
  );

  expect(docs.card.skills.map(({ name }) => name)).toEqual(['pdf']);
  expect(lint.card).toMatchObject({
    instructions: ['agents/lint.md'],
    servers: { rules: { command: ['./serve'] } },
  });
  expect(rules(lint)).toContain('hooks review');
  expect(far.problem).toContain('far is kept in another repository');
});

test('links inside the source are read, and others are left out', async () => {
  const root = folder({ 'a/SKILL.md': skill('a'), 'shared/note.txt': 'note', 'shared/.env': 'A=1' });
  symlinkSync('../shared/note.txt', join(root, 'a/note.txt'));
  symlinkSync('../shared/.env', join(root, 'a/settings.txt'));
  symlinkSync('..', join(root, 'a/loop'));
  symlinkSync('.', join(root, 'loop'));
  symlinkSync(folder({ 'x.txt': '' }), join(root, 'a/out'));

  const [pack, ...others] = await all(root);
  expect([paths(pack), others]).toEqual([['SKILL.md', 'note.txt'], []]);
  expect(rules(pack)).toEqual(['broken-link note', 'link-leaves review', 'private-files note']);
});

test('a card takes distinctive triggers and declared needs, and expert.yaml overlays it', async () => {
  const text = `---\nname: a\ndescription: 触发词：总结、会议纪要、help me。不适用于“合同审查”。
metadata: {"clawdbot":{"os":["macos"],"primaryEnv":"B","requires":{"env":["A"],"anyBins":["x","y"]}}}\n---`;

  const { card } = await only({ 'SKILL.md': text });
  expect(card).toMatchObject({
    triggers: ['会议纪要'],
    needs: { programs: [['x', 'y']], secrets: ['A'], systems: ['darwin'] },
    permissions: { secrets: ['A', 'B'] },
  });

  const overlaid = await only({ 'SKILL.md': text, 'expert.yaml': 'description: Mine\ntriggers: [总结]' });
  expect(overlaid.card).toMatchObject({ description: 'Mine', triggers: ['总结'] });
});

test('the prompt of a large foreign pack is bounded, and lists every skill', async () => {
  const names = Array.from({ length: 100 }, (_, index) => `skills/s${index}/SKILL.md`);
  const root = folder({
    'SKILL.md': skill('big', 'note: a: b', `Run {baseDir}/go.sh\n${'More. '.repeat(20_000)}`),
    ...Object.fromEntries(names.map((path) => [path, skill('long '.repeat(8))])),
  });
  const prompt = await systemPrompt((await all(root))[0].card, root, 'today');

  expect(prompt).toMatch(/^Run \$SKILL_DIR\/go\.sh/);
  expect(prompt.length).toBeLessThan(57_000);
  expect(names.filter((path) => !prompt.includes(path))).toEqual([]);
});

test('every real pack imports with a usable id and description', async ({ skip }) => {
  const corpus = process.env.SKILLMOE_PACKS ?? join(ROOT, '../shared/data/packs');
  skip(!existsSync(corpus), 'no real packs: set SKILLMOE_PACKS to a folder of them');

  const found = await all(corpus);
  expect(found.filter(({ problem }) => problem)).toEqual([]);
  expect(found.length).toBeGreaterThanOrEqual(58);

  for (const { card } of found) {
    expect(expertId.parse(card.id)).toBe(card.id);
    expect(card.description.length).toBeGreaterThan(10);
  }
});
