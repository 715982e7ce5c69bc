// Makes a checkout runnable: installs, compiles the SQLite addon and builds, each only when it is out of date.

import './node-version.js';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

// To prepare a git URL, npm runs a second npm in the clone. That one inherits --global, and wrecks the first one's work.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  fail(
    'npm cannot build a git URL in a global install. Run: npm install --global "./$(npm pack --silent URL)"',
  );
}

// npm runs `prepare` after an install of its own, and then only the build is left to do.
if (process.env.npm_lifecycle_event !== 'prepare')
  refresh('node_modules/.installed', ['package-lock.json'], install);
refresh(
  'dist/.built',
  ['package-lock.json', 'tsconfig.json', 'scripts', 'src', 'adapters', 'console'],
  build,
);

function install() {
  console.error('Installing dependencies. If SQLite has to be compiled, this takes about two minutes.');

  // Two steps, since the C compiler and an npm that has just unpacked everything need 1 GB together.
  const unpacked = run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
  if (unpacked && run('npm', ['rebuild', 'better-sqlite3'])) return;

  const missing = ['c++', 'make', 'python3'].filter((tool) => spawnSync(tool, ['--version']).status !== 0);
  if (missing.length === 0) fail('The install failed; npm gives the cause above.');

  const fix = process.platform === 'darwin' ? 'xcode-select --install' : 'sudo apt install g++ make python3';
  fail(`SQLite has to be compiled here, and this machine lacks ${missing.join(', ')}. Run: ${fix}`);
}

/** Checking types would take most of the time and memory, and is left to `npm run typecheck`. */
function build() {
  if (!existsSync('node_modules/.bin/tsc'))
    fail('The build needs the development dependencies. Run: npm run build');

  console.error('Building.');
  rmSync('dist', { recursive: true, force: true });
  for (const project of ['console', '.']) {
    if (!run('node_modules/.bin/tsc', ['--noCheck', '-p', project]))
      fail('The build failed; the compiler gives the cause above.');
  }
  if (!run(process.execPath, ['scripts/bundle.js']))
    fail('The build failed; the bundler gives the cause above.');
}

/**
 * Runs a step unless its stamp shows that it last ran on the same inputs and the same Node ABI.
 * @param {string} stamp
 * @param {string[]} inputs
 * @param {() => void} step
 */
function refresh(stamp, inputs, step) {
  const hash = createHash('sha256').update(process.versions.modules);
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  const fingerprint = hash.digest('hex');

  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint) return;
  step();
  writeFileSync(stamp, fingerprint);
}

/** @type {(path: string) => string[]} */
function filesIn(path) {
  return statSync(path).isDirectory()
    ? readdirSync(path).flatMap((name) => filesIn(join(path, name)))
    : [path];
}

/** @type {(program: string, args: string[]) => boolean} */
function run(program, args) {
  return spawnSync(program, args, { stdio: ['ignore', process.stderr, process.stderr] }).status === 0;
}

/** @type {(message: string) => never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}
