// Real git repositories: a bare remote, and a person's checkout of it.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { folder, write } from './gateway.js';

const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_ALLOW_PROTOCOL: 'file',
  ...Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, 'test'],
      [`GIT_${role}_EMAIL`, 'test@example.com'],
    ]),
  ),
};

/** A project whose one test fails until `sum.js` adds. */
export const BROKEN_SUM = {
  // Or npm asks its registry for a newer npm.
  '.npmrc': 'update-notifier=false\n',
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node sum.test.js' } }),
  'sum.js': 'export const sum = (a, b) => a - b;\n',
  'sum.test.js':
    "import assert from 'node:assert';\nimport { sum } from './sum.js';\n\nassert.equal(sum(2, 3), 5);\n",
};

export function git(cwd, ...args) {
  return execFileSync('git', args, { cwd, env: ENV, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function repository(files = BROKEN_SUM) {
  const root = folder();
  const [remote, path] = [join(root, 'remote.git'), join(root, 'project')];

  git(root, 'init', '--bare', '--initial-branch=main', remote);
  git(root, 'init', '--initial-branch=main', path);
  git(path, 'remote', 'add', 'origin', remote);

  const publish = (more, message = 'Change') => {
    write(path, more);
    git(path, 'add', '--all');
    git(path, 'commit', '-m', message);
    git(path, 'push', 'origin', 'main');
  };
  publish(files, 'Begin');

  return { path, remote, publish, onRemote: (...args) => git(remote, ...args) };
}
