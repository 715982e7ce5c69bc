// Read-only readings of the machine that the gateway runs on.

import { execFile } from 'node:child_process';
import { availableParallelism, freemem, loadavg, totalmem, uptime } from 'node:os';
import { promisify } from 'node:util';
import { z } from 'zod';
import { defineTool, type Tool } from '../contracts/tool.ts';
import { MEGABYTE } from '../contracts/units.ts';
import { WORDS, type Words } from '../outbox/wording.ts';

const DF_LINE = /^(.+?)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)%\s+(\/.*)$/;

function reading(
  name: string,
  description: string,
  read: (w: Words['host']) => Promise<string> | string,
): Tool {
  return defineTool({
    name,
    description,
    effect: 'read',
    input: z.object({}),
    run: async (_, { language }) => read(WORDS[language].host),
  });
}

export const hostTools = [
  reading('host_disk', 'Space used and free on each disk of this server.', async (w) => {
    const lines = (await disks()).map((disk) =>
      w.disk(disk.mount, disk.percent, size(disk.free), size(disk.total)),
    );
    return lines.length === 1 ? lines.join('') : `\n- ${lines.join('\n- ')}`;
  }),

  reading('host_memory', 'Memory used and available on this server.', (w) =>
    w.memory(Math.round(100 * (1 - freemem() / totalmem())), size(freemem()), size(totalmem())),
  ),

  reading('host_load', 'Load averages, cores and uptime of this server.', (w) => {
    const averages = loadavg().map((load) => load.toFixed(2));
    return w.load(averages.join(' / '), availableParallelism(), (uptime() / 86_400).toFixed(1));
  }),
];

/** The root and each real device once, without the many pseudo file systems. */
async function disks() {
  // `df` exits with 1 when a single mount is unreadable, having printed the rest.
  const { stdout } = await promisify(execFile)('df', ['-Pkl'], { timeout: 10_000 }).catch((error) => {
    if (!error.stdout) throw error;
    return { stdout: String(error.stdout) };
  });

  const rows = stdout.split('\n').flatMap((line) => {
    const [, device = '', total, , free, percent, mount] = DF_LINE.exec(line) ?? [];
    const real = mount === '/' || /^\/dev\/(?!loop)/.test(device);
    if (!mount || !real) return [];
    return [
      { device, mount, total: Number(total) * 1024, free: Number(free) * 1024, percent: Number(percent) },
    ];
  });
  return rows.filter((row, index) => rows.findIndex(({ device }) => device === row.device) === index);
}

function size(bytes: number): string {
  return bytes < 2 ** 30 ? `${Math.round(bytes / MEGABYTE)} MiB` : `${(bytes / 2 ** 30).toFixed(1)} GiB`;
}
