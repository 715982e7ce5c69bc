// Makes a checkout runnable: installs, compiles the SQLite addon and builds, each only when it is out of date.

import './node-version.js';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const SQLITE = 'node_modules/better-sqlite3';
const ADDON = `${SQLITE}/build/Release/better_sqlite3.node`;
const { _PACOTE_NO_PREPARE_, npm_config_global, npm_lifecycle_event, npm_package_resolved } = process.env;

// To prepare a git URL, npm has a second npm fill the clone's node_modules, and runs `prepare` once that has exited.
// The two leave no memory for anything else, so the second neither builds nor compiles.
if (_PACOTE_NO_PREPARE_ && !npm_package_resolved) {
  if (npm_config_global !== 'true') process.exit(0);

  // It inherits --global, and wrecks the first one's work.
  fail(
    'npm cannot build a git URL in a global install. Run: npm install --global "./$(npm pack --silent URL)"',
  );
}

// npm runs `prepare` after an install of its own, and before it packs. What it packs needs no addon.
if (npm_lifecycle_event !== 'prepare') refresh('node_modules/.installed', ['package-lock.json'], install);
else if (!npm_package_resolved && !existsSync(ADDON)) compile();
refresh(
  'dist/.built',
  ['package-lock.json', 'tsconfig.json', 'scripts', 'src', 'adapters', 'console'],
  build,
);

/** Two steps, since the C compiler and an npm that has just unpacked everything need 1 GB together. */
function install() {
  console.error('Installing dependencies.');

  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--maxsockets=15'];
  if (!run('npm', ['ci', ...flags])) failToInstall();
  compile();
}

/** Fetches or compiles the addon. `allowScripts` in package.json leaves that to us, so that the second npm skips it. */
function compile() {
  console.error('Installing SQLite. If it has to be compiled, this takes about two minutes.');
  if (!run('npm', ['run', 'install'], SQLITE)) failToInstall();
}

function failToInstall() {
  const missing = ['c++', 'make', 'python3'].filter((tool) => spawnSync(tool, ['--version']).status !== 0);
  if (missing.length === 0) fail('The install failed; npm gives the cause above.');

  const fix = process.platform === 'darwin' ? 'xcode-select --install' : 'sudo apt install g++ make python3';
  fail(`SQLite has to be compiled here, and this machine lacks ${missing.join(', ')}. Run: ${fix}`);
}

/** Reading and checking types would take most of the time and memory, and is left to `npm run typecheck`. */
function build() {
  if (!existsSync('node_modules/.bin/tsc'))
    fail('The build needs the development dependencies. Run: npm run build');

  console.error('Building.');
  rmSync('dist', { recursive: true, force: true });
  for (const project of ['console', '.']) {
    if (!run('node_modules/.bin/tsc', ['--noCheck', '--noResolve', '-p', project]))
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

/**
 * Shows the program's output only if it fails, since the C compiler has pages of warnings.
 * @type {(program: string, args: string[], cwd?: string) => boolean}
 */
function run(program, args, cwd) {
  const { status, output } = spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0 && output) console.error(output.join(''));
  return status === 0;
}

/** @type {(message: string) => never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}
