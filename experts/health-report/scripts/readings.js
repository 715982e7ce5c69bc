// Measures the host. The report and its check each call this, at their own moment.

import { spawnSync } from 'node:child_process';
import { statfsSync } from 'node:fs';
import { availableParallelism, freemem, loadavg, totalmem, uptime } from 'node:os';

/**
 * @typedef {object} Reading
 * @property {'cores' | 'load' | 'memoryTotal' | 'memoryUsed' | 'diskTotal' | 'diskUsed' | 'uptime'} kind
 * @property {string} [mount]
 * @property {number} value
 * @property {number} drift How far a second measurement, moments later, may be from this one.
 * @property {[attention: number, critical: number]} [limits]
 */

const GIB = 2 ** 30;

/** @type {(value: number, digits: number) => number} */
const round = (value, digits) => Number(value.toFixed(digits));

/** @returns {Reading[]} */
export function measure() {
  const cores = availableParallelism();
  const [, load = 0] = loadavg();

  return [
    { kind: 'cores', value: cores, drift: 0 },
    { kind: 'load', value: round(load, 2), drift: Math.max(1, load / 5), limits: [cores, 2 * cores] },
    { kind: 'memoryTotal', value: round(totalmem() / GIB, 1), drift: 0 },
    { kind: 'memoryUsed', value: round(100 * (1 - freemem() / totalmem()), 0), drift: 15, limits: [85, 95] },
    ...mounts().flatMap(disk),
    { kind: 'uptime', value: round(uptime() / 86_400, 1), drift: 0.11 },
  ];
}

/** @type {(reading: Reading) => 'fine' | 'attention' | 'critical' | undefined} */
export function levelOf({ value, limits }) {
  if (!limits) return undefined;
  return value >= limits[1] ? 'critical' : value >= limits[0] ? 'attention' : 'fine';
}

/** The largest processes by memory, or none where `ps` is missing. Arguments are left out: they can hold secrets. */
export function largestProcesses() {
  return linesOf('ps', ['-A', '-o', 'rss=', '-o', 'pid=', '-o', 'comm='])
    .flatMap((line) => {
      const [, kib, pid, name] = /^\s*(\d+)\s+(\d+)\s+(.+)$/.exec(line) ?? [];
      return name ? [{ name: name.replace(/^\/.*\//, ''), pid, mib: Math.round(Number(kib) / 1024) }] : [];
    })
    .sort((a, b) => b.mib - a.mib)
    .slice(0, 5);
}

/** The root, and the first mount of each other real device. */
function mounts() {
  const byDevice = new Map();

  for (const line of linesOf('df', ['-Pkl'])) {
    const [, device = '', mount] = /^(\S+).*?\d+%\s+(\/.*)$/.exec(line) ?? [];
    if (mount === '/' || (/^\/dev\/(?!loop)/.test(device) && !byDevice.has(device)))
      byDevice.set(device, mount);
  }
  return [...new Set(['/', ...byDevice.values()])];
}

/** @type {(mount: string) => Reading[]} */
function disk(mount) {
  try {
    const { blocks, bfree, bavail, bsize } = statfsSync(mount);
    const used = blocks - bfree;

    // As `df` counts it: of the space that ordinary users can have, rounded up.
    return [
      { kind: 'diskTotal', mount, value: round((blocks * bsize) / GIB, 1), drift: 0 },
      {
        kind: 'diskUsed',
        mount,
        value: Math.ceil((100 * used) / (used + bavail || 1)),
        drift: 2,
        limits: [80, 90],
      },
    ];
  } catch {
    return [];
  }
}

/** @type {(program: string, args: string[]) => string[]} */
function linesOf(program, args) {
  return (spawnSync(program, args, { encoding: 'utf8', timeout: 10_000 }).stdout ?? '').split('\n');
}
