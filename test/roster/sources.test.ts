import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addressOf } from '../../src/roster/sources/address.ts';
import { hasGone } from '../../src/roster/sources/gone.ts';
import { openSource } from '../../src/roster/sources/open.ts';
import { findingsOnTransport, mayConnect } from '../../src/roster/sources/request.ts';
import { tarOf, zipOf } from '../support/archives.js';
import { folder, write } from '../support/gateway.js';
import { startHub } from '../support/hub.js';

const SKILL = { 'SKILL.md': '---\nname: it\n---\nHello' };
const NO_HUB = { hub: '' };

async function open(source, options = NO_HUB) {
  const opened = await openSource(source, options);
  onTestFinished(opened.close);

  const { path } = opened;
  const all = statSync(path).isFile() ? [] : readdirSync(path, { recursive: true });
  const files = all.filter((file) => statSync(join(path, file)).isFile()).sort();
  return {
    ...opened,
    files,
    name: basename(path),
    said: opened.findings.map(({ text }) => text.en).join('\n'),
  };
}

async function serve(answer) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

function repository(files) {
  const root = folder();
  const cwd = join(root, 'team', 'packs');
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8' }).trim();

  const commit = (more) => {
    write(cwd, more);
    git('add', '.');
    git('commit', '-qm', 'Change');
    return git('rev-parse', 'HEAD');
  };

  write(cwd, files);
  git('init', '-qb', 'main');
  return { root, cwd, git, commit, first: commit({}) };
}

/** Serves the repositories under `root` with git's own backend, and moves `/old/` to `/team/`. */
function serveGit(root) {
  return serve(async (request, response) => {
    const [path, query = ''] = request.url.split('?');
    if (path.startsWith('/old/')) {
      return response.writeHead(301, { location: request.url.replace('old', 'team') }).end();
    }
    if (!path.startsWith('/team/packs/')) return response.writeHead(404).end();

    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
    };
    const output = execFileSync('git', ['http-backend'], {
      env,
      input: Buffer.concat(await request.toArray()),
    });
    const type = /Content-Type: (.*)/.exec(output.toString())[1];
    response.writeHead(200, { 'content-type': type }).end(output.subarray(output.indexOf('\r\n\r\n') + 4));
  });
}

test('a folder stays where it is, and an archive or upload lands under its own name', async () => {
  const root = folder({ ...SKILL, 'notes.tar.gz': tarOf(SKILL, { gzip: true }) });
  const archive = join(root, 'notes.tar.gz');

  expect(await open(root)).toMatchObject({ path: root, origin: undefined });
  expect(await open(join(root, 'SKILL.md'))).toMatchObject({ name: 'SKILL.md', origin: undefined });
  expect(await open(archive)).toMatchObject({ name: 'notes', origin: archive, files: ['SKILL.md'] });

  const upload = await open({ name: '../周报.zip', bytes: zipOf(SKILL) });
  expect(upload).toMatchObject({ name: '周报', origin: 'upload:周报.zip', files: ['SKILL.md'] });
});

test('closing, failing and stopping each leave nothing', async () => {
  const stop = new AbortController();
  const url = await serve(() => stop.abort(new Error('Stopped')));
  const temporary = folder();
  vi.stubEnv('TMPDIR', temporary);
  onTestFinished(() => void vi.unstubAllEnvs());

  await (await openSource({ name: 'a.zip', bytes: zipOf(SKILL) }, NO_HUB)).close();
  await expect(open({ name: 'a.zip', bytes: Buffer.from('no') })).rejects.toThrow('a.zip is not a zip');
  await expect(open(`${url}/a.git`, { hub: '', signal: stop.signal })).rejects.toThrow('Stopped');

  expect(readdirSync(temporary)).toEqual([]);
});

test('a download follows redirects, and its credentials go to one host and into no text', async () => {
  const seen = [];
  const store = await serve((request, response) => {
    seen.push(request.headers.authorization);
    response.end(zipOf(SKILL));
  });
  const url = await serve((request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(request.url.startsWith('/notes') ? 302 : 403, { location: `${store}/blob` }).end();
  });
  const secret = url.replace('//', '//me:hunter2@');

  const opened = await open(`${secret}/notes.zip?v=2&token=hunter2`);
  expect(opened).toMatchObject({ name: 'notes', origin: `${url}/notes.zip?v=2`, findings: [] });
  expect(seen).toEqual([`Basic ${btoa('me:hunter2')}`, undefined]);

  await expect(open(`${secret}/x.zip?token=hunter2`)).rejects.toThrow(`${url}/x.zip answered HTTP 403`);
});

test('a URL may be Markdown, but not a page, a loop or too large', async () => {
  const url = await serve((request, response) => {
    if (request.url === '/loop') response.writeHead(302, { location: '/loop' }).end();
    else if (request.url === '/huge') response.writeHead(200, { 'content-length': 2 ** 30 }).write('PK');
    else response.end(request.url === '/page.md' ? '<!DOCTYPE html><p>Log in' : SKILL['SKILL.md']);
  });

  expect((await open(`${url}/notes/SKILL.md`)).path).toMatch(/\/notes\/SKILL\.md$/);
  await expect(open(`${url}/page.md`)).rejects.toThrow('is a web page');
  await expect(open(`${url}/loop`)).rejects.toThrow('keeps redirecting');
  await expect(open(`${url}/huge`)).rejects.toThrow('larger than 200 MB');
});

test('a public host may not lead to a private one, and plain http is put to review', () => {
  expect(mayConnect(['10.0.0.1'], [])).toBe(true);
  expect(mayConnect(['10.0.0.1'], ['10.0.0.2'])).toBe(true);
  expect(mayConnect(['203.0.113.2'], ['203.0.113.1'])).toBe(true);
  expect(mayConnect(['203.0.113.2', '127.0.0.1'], ['203.0.113.1'])).toBe(false);

  expect(findingsOnTransport(new URL('http://127.example.com/a'))).toMatchObject([{ level: 'review' }]);
  expect(findingsOnTransport(new URL('https://example.com/a'))).toEqual([]);
});

test.each([
  ['https://me:pw@github.com/a/b/', { origin: 'https://github.com/a/b', remote: 'https://github.com/a/b' }],
  ['https://gitlab.com/a/b/c/-/blob/v1/x.md#L3', { remote: 'https://gitlab.com/a/b/c', page: 'v1/x.md' }],
  ['git@example.com:a/b.git#v1', { remote: 'git@example.com:a/b.git', ref: 'v1' }],
  ['git+ssh://git:pw@example.com/a#v1', { origin: 'git+ssh://git@example.com/a#v1', ref: 'v1' }],
  ['https://github.com/a/b/archive/main.zip', { kind: 'web' }],
])('%s is understood', (typed, address) => {
  expect(addressOf(typed)).toMatchObject(address);
});

test.each(['ext::x', 'git+ext::x', 'ssh://-x/a', 'ftp://example.com/a', 'skillhub:../a', ''])(
  '"%s" is not an address',
  (typed) => expect(() => addressOf(typed)).toThrow(/cannot be used|not a SkillHub slug/),
);

test('a repository gives all the files of one commit, and notes which', async () => {
  const { cwd, git, commit, first } = repository({ ...SKILL, '.gitattributes': 'SKILL.md export-ignore' });
  git('tag', '-am', 'One', 'v1');
  const second = commit({ 'new.md': 'new' });

  const latest = await open(`file://${cwd}`);
  expect(latest).toMatchObject({ name: 'packs', files: ['.gitattributes', 'SKILL.md', 'new.md'] });
  expect(latest.said).toContain(second);
  expect((await open(`file://${cwd}#v1`)).said).toContain(first);

  await expect(open(`file://${cwd}#v2`)).rejects.toThrow('does not have');
  await expect(open(`file://${cwd}#--all`)).rejects.toThrow('does not have');
  await expect(open(`file://${cwd}-lost`)).rejects.toThrow('no repository');
});

test("a repository's page gives its folder, on a branch with a slash, and after a rename", async () => {
  const { root, cwd, git, commit } = repository({ 'all/notes/SKILL.md': 'old', 'all/notes/run.sh': '' });
  git('checkout', '-qb', 'next/year');
  symlinkSync('../../outside', join(cwd, 'stray'));
  commit({ 'all/notes/SKILL.md': 'new' });
  const url = await serveGit(root);

  const tree = await open(`${url.replace('//', '//me:hunter2@')}/team/packs/tree/next/year/all/notes`);
  expect(readFileSync(join(tree.path, 'SKILL.md'), 'utf8')).toBe('new');
  expect(tree.origin + tree.said).not.toContain('hunter2');

  const blob = await open(`${url}/old/packs/blob/main/all/notes/SKILL.md`);
  expect(blob).toMatchObject({ name: 'notes', files: ['SKILL.md', 'run.sh'] });

  await expect(open(`git+${url}/team/packs`)).rejects.toThrow('`stray` points outside');
  expect(await hasGone(tree.origin, NO_HUB)).toBe(false);
  expect(await hasGone(`${url}/team/lost.git`, NO_HUB)).toBe(true);
});

test.each(['api', 'website', 'combination'])(
  'a hub pack of the %s shape gets its children',
  async (shape) => {
    const children = ['plain', 'team/owned', 'wrapped', 'held', 'lost', 'broken', '..'];
    const hub = await startHub({
      skillsets: { report: { shape, children, bundled: ['held'] } },
      skills: { plain: SKILL, 'team/owned': SKILL, wrapped: { 'v1/SKILL.md': '' }, held: SKILL, broken: 500 },
    });

    const opened = await open('skillhub:report', { hub: hub.url });

    expect(opened).toMatchObject({ name: 'report', origin: 'skillhub:report' });
    expect(opened.files.filter((file) => file.startsWith('skills/'))).toEqual([
      'skills/held.zip',
      ...['owned', 'plain', 'wrapped'].map((slug) => `skills/${slug}/SKILL.md`),
    ]);
    expect(opened.findings).toMatchObject(
      ['lost', 'broken', '..'].map((context) => ({ context, level: 'note' })),
    );
  },
);

test('a slug may be a plain skill, and an unknown one is said to be', async () => {
  const { url: hub } = await startHub({ skills: { plain: SKILL, 'team/owned': SKILL } });

  expect(await open('skillhub:plain', { hub })).toMatchObject({ name: 'plain', files: ['SKILL.md'] });
  expect(existsSync((await open('skillhub:@team/owned', { hub })).path)).toBe(true);
  await expect(open('skillhub:lost', { hub })).rejects.toThrow('no pack or skill `lost`');
});

test('a source has gone only when that is certain', async () => {
  const { url: hub } = await startHub({ skills: { plain: SKILL, broken: 500 } });
  const silent = await serve(() => {});
  const root = folder();

  for (const origin of [join(root, 'lost'), `file://${root}/lost`, 'skillhub:lost', `${hub}/files/lost`]) {
    expect(await hasGone(origin, { hub }), origin).toBe(true);
  }
  for (const origin of [root, 'upload:a.zip', 'skillhub:plain', 'skillhub:broken']) {
    expect(await hasGone(origin, { hub }), origin).toBe(false);
  }
  expect(await hasGone(`${silent}/a.zip`, { hub, signal: AbortSignal.timeout(30) })).toBe(false);
});
