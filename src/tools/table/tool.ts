// `query_table`. The work is done by a child process, since SQLite cannot be interrupted and a file can be huge.

import { stat } from 'node:fs/promises';
import { z } from 'zod';
import { productPath } from '../../config/product.ts';
import { type Caller, defineTool, type Tool } from '../../contracts/tool.ts';
import { MEGABYTE } from '../../contracts/units.ts';
import { confine } from '../confine.ts';
import type { Folders } from '../folders.ts';
import { runFor } from '../output.ts';
import { gist, runProgram } from '../program.ts';
import type { Job, Named } from './job.ts';

interface Limits {
  seconds: number;
  megabytes: number;
}

const LIMITS: Limits = { seconds: 60, megabytes: 512 };
const LARGEST_FILE_MEGABYTES = 64;

/** Always the build, since Node cannot run the source. */
const CHILD = 'dist/src/tools/table/child.js';

const input = z
  .object({
    files: z
      .array(z.string().min(1))
      .min(1)
      .max(20)
      .describe('CSV, TSV, JSON, JSONL or xlsx, as for read_file'),
    sql: z.string().optional().describe('One SELECT for SQLite. Leave it out to see the tables first'),
    saveAs: z.string().optional().describe('A CSV file in the workspace, to hold the whole result'),
  })
  .refine(({ sql, saveAs }) => !saveAs || sql?.trim(), 'saveAs needs sql');

export function queryTableTool(folders: Folders, limits = LIMITS): Tool {
  return defineTool({
    name: 'query_table',
    description:
      'Compute over data files with SQL. Each file, or each sheet, is a table named after it. Without sql, it ' +
      'describes the tables. Put column names in "double quotes". Whole numbers divide to a whole number, so ' +
      'write 1.0 * a / b. There are also median(x), percentile(x, 90), sqrt and window functions. ' +
      'Read the notes under a result: they say what was guessed or left out.',
    effect: 'read',
    effectOf: async ({ saveAs }) => (saveAs ? 'workspace' : 'read'),
    input,

    async run({ files, sql, saveAs }, caller) {
      const { workspace, signal } = caller;
      const sources = await Promise.all([...new Set(files)].map((name) => source(folders, name, caller)));
      const job: Job = {
        files: sources,
        sql: sql?.trim(),
        saveAs: saveAs ? await target(workspace, saveAs, sources) : undefined,
        megabytes: limits.megabytes,
      };
      return inChild(job, limits, signal);
    },
  });
}

async function source(folders: Folders, name: string, caller: Caller): Promise<Named> {
  const { real: path } = await folders.locate(name, 'read', caller);
  const info = await stat(path).catch(() => undefined);

  if (!info?.isFile()) throw new Error(`There is no file ${name}`);
  if (info.size > LARGEST_FILE_MEGABYTES * MEGABYTE)
    throw new Error(`${name} is over ${LARGEST_FILE_MEGABYTES} MB`);
  return { name, path };
}

async function target(workspace: string, name: string, sources: Named[]): Promise<Named> {
  if (!/\.csv$/i.test(name)) throw new Error('saveAs writes CSV, so its name must end in .csv');

  const path = await confine(workspace, name);
  const info = await stat(path).catch(() => undefined);

  if (info && !info.isFile()) throw new Error(`${name} is not a regular file`);
  if (sources.some((file) => file.path === path))
    throw new Error(`${name} is being read. Save under another name`);
  return { name, path };
}

async function inChild(job: Job, { seconds, megabytes }: Limits, signal: AbortSignal): Promise<string> {
  // It has no sandbox, so its folder and its home are nowhere that an expert can write.
  const place = productPath('dist');
  const { status, stdout, stderr } = await runFor(seconds, runProgram, {
    argv: ['node', `--max-old-space-size=${megabytes}`, productPath(CHILD)],
    input: JSON.stringify(job),
    pack: place,
    workspace: place,
    signal,
  });

  if (status === 0) return stdout;
  if (status === 'SIGKILL' || stderr.includes('out of memory')) {
    throw new Error(
      `It was ended at its limit of ${megabytes} MB of memory. Use fewer files, or a simpler query.`,
    );
  }
  throw new Error(stdout || `It exited with ${status}: ${gist(stderr)}`);
}
