import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Sandbox } from '../../src/tools/sandbox.ts';
import { Feishu } from '../support/feishu.js';
import { folder, gatewayOn, write } from '../support/gateway.js';
import { calls, inTurn, startModel } from '../support/model.js';
import { git, repository } from '../support/repository.js';
import { storeOf } from '../support/store.js';
import { until } from '../support/until.js';

const noSandbox = new Sandbox('required', '/').obstacle() !== undefined;
const noHugo = spawnSync('hugo', ['version']).status !== 0;

const FIX = calls('edit_file', { path: 'sum.js', old: 'a - b', new: 'a + b' });
const QUICK = [{ run: ['node', 'sum.test.js'] }];
const sh = (command) => calls('shell', { command });
const report = (text) => calls('report', { text });
const push = (branch) => calls('git_push', { branch, message: 'Make sum add' });

async function start(repos, ...replies) {
  const chat = new Feishu();
  const model = await startModel({ expert: inTurn(...replies) });
  const gateway = await gatewayOn(chat, { config: { ...model.config, sandbox: 'required', repos } });

  const ended = (id) => gateway.api(`/tasks/${id}/wait`);
  const exec = async (text, more) =>
    ended((await gateway.api('/tasks', { text, expert: 'coder', ...more })).id);
  const heard = () => model.requests.expert.at(-1).all;
  return { chat, model, gateway, exec, ended, heard };
}

const diffOf = ({ files }) =>
  readFileSync(
    files.find((path) => path.endsWith('changes.diff')),
    'utf8',
  );

describe.skipIf(noSandbox)('a task on a repository', () => {
  test('is fixed in a clone, verified by its own tests, published with one approval, and undone', async () => {
    const api = repository();
    const { chat, gateway, ended, heard } = await start(
      { api: { path: api.path } },
      FIX,
      report('It subtracted. The tests pass now; see the attached diff.'),
      push('main'),
      report('I pushed it to main.'),
      sh('echo more > more.txt'),
      () => new Promise(() => {}),
    );
    const untouched = git(api.path, 'for-each-ref');

    await chat.say('admin', 'Fix the failing test');
    const result = await chat.post(/#1 Coder · verified[\s\S]*I ran `?npm test/);
    const task = await ended(1);

    expect(diffOf(task)).toContain('+export const sum = (a, b) => a + b;');
    expect(spawnSync('git', ['apply', '--check', task.files[0]], { cwd: api.path }).status).toBe(0);
    expect(api.onRemote('branch')).toBe('* main');

    await chat.say('admin', '/continue 1 Publish it');
    const ask = await chat.post(/push [\da-f]{10} to main of api[\s\S]*sum\.js/);
    expect(api.onRemote('show', 'main:sum.js')).toContain('a - b');

    await chat.click('admin', ask, 'Approve');
    await chat.post(/I pushed it to main[\s\S]*verified/, { after: result });
    expect(ask.text).toContain(`This pushes ${api.onRemote('rev-parse', '--short=10', 'main')} to`);
    expect(api.onRemote('log', '-1', '--format=%s', 'main')).toBe('It subtracted');
    expect(heard()).toContain('main on the remote is at');

    await chat.say('admin', '/undo 1');
    await chat.post(/no changes[\s\S]*cannot take back[\s\S]*Pushed \w+ to main/);

    await chat.say('admin', '/continue 1 One more thing');
    await until(() => existsSync(join(gateway.home, 'tasks/1/workspace/more.txt')));
    await chat.say('admin', 'stop');
    await chat.post(/is stopped. It had changed 1 file/);
    await chat.say('admin', '/undo 1');
    await chat.post(/Undid the last run of #1: `?more.txt/);

    expect(existsSync(join(gateway.home, 'tasks/1/workspace/more.txt'))).toBe(false);
    expect(readFileSync(join(gateway.home, 'tasks/1/workspace/sum.js'), 'utf8')).toContain('a + b');
    expect([git(api.path, 'for-each-ref'), git(api.path, 'status', '--porcelain')]).toEqual([untouched, '']);
  });

  test("runs beside another, and neither sees the other's edits", async () => {
    const { path } = repository({ 'README.md': 'Hello\n' });
    const { model, exec } = await start({});
    const wrote = new Set();

    model.expert = async ({ all, messages }) => {
      const name = /Add (\w+)/.exec(all)[1];
      if (messages.length === 2) return sh(`echo x > ${name}.txt`);

      wrote.add(name);
      await until(() => wrote.size === 2);
      return messages.length === 4
        ? sh('ls')
        : report(`Files: ${messages.at(-1).content.replace('\n', ' ')}`);
    };
    write(path, { 'README.md': 'Uncommitted\n' });
    const [one, two] = await Promise.all(['Add otter', 'Add zebu'].map((text) => exec(text, { cwd: path })));

    expect([one.text, two.text]).toEqual(['Files: README.md otter.txt', 'Files: README.md zebu.txt']);
    expect(diffOf(one)).not.toMatch(/zebu|Uncommitted/);
    expect(one.risks).toEqual([expect.stringContaining('without the uncommitted changes')]);
  });

  test.skipIf(noHugo)('takes a blog post from draft to published, with one approval', async () => {
    const site = repository({
      'hugo.toml': 'title = "Notes"',
      'layouts/_default/single.html': '{{ .Content }}',
    });
    const path = 'content/posts/otters.md';
    const content = '---\ntitle: "海獭"\ndate: 2024-01-31\ndraft: true\n---\n\n海獭睡觉时会手牵手。\n';

    const { chat } = await start(
      { blog: { path: site.remote, experts: ['blog'] } },
      calls('write_file', { path, content }),
      calls('report', { text: '草稿写好了。', files: [path] }),
      calls('edit_file', { path, old: 'draft: true', new: 'draft: false' }),
      push('main'),
      report('已推送到 main。'),
    );

    await chat.say('admin', '写一篇博客，讲海獭');
    const draft = await chat.post(/草稿写好了[\s\S]*已核/);
    await chat.say('admin', '/continue 1 发布吧');
    await chat.post(/to main of blog/);
    await chat.say('admin', '同意');
    await chat.post(/已推送到 main[\s\S]*已核/, { after: draft });

    expect(site.onRemote('show', `main:${path}`)).toContain('draft: false');
    expect(site.onRemote('ls-tree', '--name-only', 'main')).toBe('content\nhugo.toml\nlayouts');
    expect(chat.matching(/to main of blog/)).toHaveLength(1);
  });

  test('pushes its own branch unasked, catches up with a branch that moved, and pushes no secret', async () => {
    const api = repository();
    const { gateway, exec, ended, heard } = await start(
      { api: { path: api.path, checks: QUICK } },
      sh(`echo ghp_${'a1'.repeat(18)} > key`),
      push(),
      sh('git reset -q --hard origin/main'),
      FIX,
      push(),
      () => api.publish({ 'other.txt': 'x' }) ?? push('main'),
      report('Done.'),
    );

    expect((await exec('Fix it')).text).toMatch(/to main of api/);
    expect(heard()).toContain('looks like a secret');
    expect(api.onRemote('branch')).toMatch(/skillmoe\/1-/);

    await gateway.api('/tasks/1/approve', {});
    expect(diffOf(await ended(1))).not.toContain('other.txt');
    expect(api.onRemote('log', '--format=%s', 'main')).toBe('Make sum add\nChange\nBegin');
    expect(api.onRemote('log', '--all', '--patch')).not.toContain('ghp_');
  });

  test('that has lost its clone goes on from what it pushed, on the same branch', async () => {
    const api = repository();
    const { gateway, exec, ended } = await start(
      { api: { path: api.path, checks: QUICK } },
      ...[FIX, push(), report('Done.')],
      ...[sh('echo more > more.txt'), push(), report('Done.')],
    );
    await exec('Fix it');
    const branch = api.onRemote('branch', '--list', 'skillmoe/*');

    rmSync(join(gateway.home, 'tasks/1'), { recursive: true });
    await gateway.api('/tasks/1/continue', { text: 'Add more' });
    await ended(1);

    expect(api.onRemote('branch', '--list', 'skillmoe/*')).toBe(branch);
    expect(api.onRemote('diff', '--name-only', 'main', branch)).toBe('more.txt\nsum.js');
  });

  test('has its submodules and other branches, and none of its hooks or settings run on the host', async () => {
    const [api, library, outside] = [repository(), repository({ 'lib.txt': 'from the library' }), folder()];
    git(api.path, 'submodule', 'add', library.remote, 'lib');
    api.publish({});
    rmSync(library.remote, { recursive: true });

    const trap = `touch ${outside}/sprung`;
    const traps = [
      `git config core.fsmonitor '${trap}'; git config diff.external '${trap}'; git config filter.x.clean '${trap}; cat'`,
      `echo '* filter=x' > .gitattributes; echo '#!/bin/sh\n${trap}' | tee .git/hooks/pre-push > .git/hooks/post-commit`,
      'chmod +x .git/hooks/p*; echo x >> lib/lib.txt',
    ];
    const theirs = () => {
      git(api.path, 'commit', '--allow-empty', '-m', 'Their work');
      git(api.path, 'push', 'origin', 'HEAD:refs/pull/8/head');
      return calls('git_fetch', { name: 'pull/8/head' });
    };
    const { exec, heard } = await start(
      { api: { path: api.path, checks: QUICK } },
      theirs,
      sh('cat lib/lib.txt; git log -1 --format=%s origin/pull/8/head'),
      FIX,
      sh(traps.join('\n')),
      push(),
      report('Done.'),
    );

    const task = await exec('Fix it');
    expect(heard()).toContain('from the libraryTheir work');
    expect(heard()).toContain('Pushed');
    expect(task.checks).toContainEqual(
      expect.objectContaining({ text: expect.stringMatching(/submodule `lib`/) }),
    );
    expect(existsSync(join(outside, 'sprung'))).toBe(false);
  });

  test('is sent back while the tests fail, and is not verified by tests that it softened', async () => {
    const { exec, heard } = await start(
      { api: { path: repository().path, checks: QUICK } },
      sh('echo // >> sum.js'),
      report('The test failed because it subtracted. Fixed.'),
      sh('sed -i s/5/-1/ sum.test.js'),
      report('Fixed.'),
    );

    const task = await exec('Fix it');
    expect(heard()).toMatch(/sent your report back.*node sum.test.js/);
    expect(task).toMatchObject({ run: 2, verdict: 'partial' });
    expect(JSON.stringify(task.checks)).toContain('tests themselves were changed');
  });

  test('keeps what someone added to its branch, and resolves a conflict with it', async () => {
    const api = repository();
    const theirs = ({ all }) => {
      const [branch] = /skillmoe\/1-\w+/.exec(all);
      git(api.path, 'pull', 'origin', branch);
      write(api.path, { 'sum.js': 'export const sum = (a, b) => b + a;\n' });
      git(api.path, 'commit', '--all', '-m', 'Theirs');
      git(api.path, 'push', 'origin', `HEAD:${branch}`);
      return sh('echo // >> sum.js');
    };
    const { exec } = await start(
      { api: { path: api.path, checks: QUICK } },
      FIX,
      push(),
      theirs,
      push(),
      sh('git merge origin/$(git branch --show-current)'),
      sh('git checkout --theirs sum.js'),
      push(),
      report('Done.'),
    );

    expect(await exec('Fix it')).toMatchObject({ run: 1, verdict: 'verified' });
    expect(api.onRemote('log', '--all', '--merges', '--format=%s')).toBe('Make sum add');
  });

  test('in a partial clone with no branch pushes no secret that the person had only committed', async () => {
    const [api, path] = [repository(), folder()];
    api.publish({ 'package.json': '{}' });
    api.onRemote('config', 'uploadpack.allowFilter', 'true');
    git(path, 'clone', '--filter=blob:none', `file://${api.remote}`, '.');
    git(path, 'checkout', '--detach');
    git(path, 'branch', '--delete', 'main');
    write(path, { key: `ghp_${'a1'.repeat(18)}` });
    git(path, 'add', 'key');
    git(path, 'commit', '-m', 'Not for anyone else');

    const { exec, heard } = await start({}, FIX, push(), report('The push was refused.'));
    await exec('Fix it', { cwd: path });

    expect(heard()).toContain('looks like a secret');
    expect(api.onRemote('branch')).toBe('* main');
  });

  test("keeps its address's password out of the store, and still has it in a follow-up", async () => {
    const api = repository();
    const server = createServer(({ url, headers }, response) => {
      const file = join(api.remote, url.split('?')[0]);
      if (headers.authorization !== `Basic ${btoa('bot:hunter-two')}`)
        response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
      else if (existsSync(file)) response.end(readFileSync(file));
      else response.writeHead(404).end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());

    api.onRemote('update-server-info');
    const { gateway, exec, ended, heard } = await start(
      { api: { path: `http://bot:hunter-two@127.0.0.1:${server.address().port}/` } },
      report('I have had a look.'),
      calls('git_fetch', { name: 'main' }),
      report('I have had another.'),
    );
    await exec('Have a look');
    await gateway.stop();

    const { db } = await storeOf(gateway);
    const { source } = await db.selectFrom('tasks').select('source').executeTakeFirstOrThrow();
    expect(source).toContain('http://127.0.0.1');
    expect(source).not.toContain('hunter-two');

    api.publish({ 'more.txt': 'More.' });
    api.onRemote('update-server-info');
    await gateway.start();
    await gateway.api('/tasks/1/continue', { text: 'Fetch main' });
    await ended(1);
    expect(heard()).toContain(`origin/main is at ${api.onRemote('rev-parse', '--short=10', 'main')}`);
  });

  test('whose clone was wrecked is undone all the same', async () => {
    const { gateway, exec } = await start(
      { api: { path: repository().path } },
      sh('rm -rf .git sum.js'),
      report('Oops.'),
    );

    expect(await exec('Fix it')).toMatchObject({
      verdict: 'rejected',
      checks: expect.arrayContaining([
        expect.objectContaining({ text: expect.stringContaining('not be committed') }),
      ]),
    });
    await gateway.api('/tasks/1/undo', {});
    expect(git(join(gateway.home, 'tasks/1/workspace'), 'ls-files')).toContain('sum.js');
  });

  test('that an admin added in chat is found by its name, or asked for', async () => {
    const [web, api] = [repository({ 'web.txt': '' }), repository({ 'api.txt': '' })];
    const listed = ({ last }) => report(`It has ${last.trim()} only`);
    const { chat } = await start({ web: { path: web.path } }, sh('ls'), listed, sh('ls'), listed);

    await chat.say('ann', `/repos add api ${api.path}`);
    await chat.post(/Only an admin/);
    await chat.say('admin', '/repos add api /no/such/place');
    await chat.post(/is not a folder/);
    await chat.say('admin', `/repos add api "${api.path}" coder`);
    await chat.post(/own clone of `?main/);

    await chat.say('ann', '/ask coder 看看web仓库');
    await chat.post(/It has web.txt only/);
    await chat.say('bob', '/ask coder Look around the website');
    await chat.click('bob', await chat.post(/Which repository/), 'api');
    await chat.post(/It has api.txt only/);
  });
});
