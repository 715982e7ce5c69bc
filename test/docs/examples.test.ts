import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { folder, Installation, ROOT } from '../support/gateway.js';
import { says, startModel } from '../support/model.js';

const examplesIn = (page, language) =>
  fromMarkdown(readFileSync(join(ROOT, 'docs', page)))
    .children.filter(({ lang }) => lang === language)
    .map(({ value }) => `${value}\n`);

async function install(files) {
  const model = await startModel({ expert: () => says('hello') });
  const installation = new Installation(model.config);

  const installed = await installation.cli(['expert', 'install', folder(files), '--activate', '--grant']);
  expect(installed).toMatchObject({ status: 0 });
  return installation;
}

test("the manual's expert installs as written, and its example finds it", async () => {
  const [card] = examplesIn('experts.md', 'yaml');
  const installation = await install({
    'SKILL.md': '---\nname: tides\ndescription: Reads tide tables.\n---\n',
    'expert.yaml': card,
  });

  const { json } = await installation.cli(['route', 'When is high tide?', '--no-model', '--json']);
  expect(json.expert).toBe('tides');
});

test("the manual's team installs as written, and code reads its workflow", async () => {
  const [skill, workflow] = examplesIn('teams.md', 'markdown');
  const installation = await install({ 'SKILL.md': skill, 'workflow.md': workflow });

  const { stdout } = await installation.cli(['team', 'show', 'post-team']);
  expect(stdout).toMatch(
    /as its workflow states it.*1\. owner.*2\. writer.*3\. checker.*if 2 finds code.*may send 2 back/s,
  );
});
