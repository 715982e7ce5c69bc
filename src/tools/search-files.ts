import { stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { defineTool, type Tool } from '../contracts/tool.ts';
import { walk } from './disk.ts';
import type { Folders } from './folders.ts';
import { apart, OverLimit } from './parsing/apart.ts';
import type { Matches } from './parsing/jobs.ts';

const SECONDS = 20;
const MOST_NAMED = 10;

const input = z.object({
  pattern: z.string().min(1).max(1000),
  path: z.string().min(1).default('.').describe('As for read_file'),
  regex: z.boolean().default(false).describe('Take the pattern as a JavaScript regular expression'),
  ignoreCase: z.boolean().default(true),
  glob: z.string().max(200).optional().describe('Only these files, such as *.md or src/**/*.{ts,js}'),
});

export function searchFilesTool(folders: Folders): Tool {
  return defineTool({
    name: 'search_files',
    description: 'Find the lines that contain some text, in the text files under a folder or in one file.',
    effect: 'read',
    input,

    async run({ path, ...wanted }, caller) {
      const place = await folders.locate(path, 'read', caller);
      const isFile = (await stat(place.real).catch(() => undefined))?.isFile();

      const { files, whole } = isFile
        ? { files: [basename(place.real)], whole: true }
        : await walk(place, path);
      const input = { ...wanted, files: files.sort(), root: isFile ? dirname(place.real) : place.real };

      const matches = await apart({ name: 'search', input }, caller.signal, SECONDS).catch((error) => {
        if (!(error instanceof OverLimit)) throw error;
        throw new Error(`The search was stopped: ${error.message}. Use a simpler pattern, or fewer files`);
      });
      return printed(matches, whole, (file) => (isFile ? path : join(path, file)));
    },
  });
}

function printed(
  { lines, more, searched, skipped }: Matches,
  whole: boolean,
  nameOf: (file: string) => string,
): string {
  const found = lines.map(({ file, line, text }) => `${nameOf(file)}:${line}: ${text}`);
  const named = skipped.slice(0, MOST_NAMED).map(nameOf).join(', ');
  const rest = skipped.length > MOST_NAMED ? ` and ${skipped.length - MOST_NAMED} more` : '';

  return [
    found.join('\n') || `No matches. Files searched: ${searched}.`,
    more && '[There are more matches; narrow the pattern, the path or the glob]',
    named && `[Not searched, being large or not plain text: ${named}${rest}. read_file reads documents]`,
    !whole && '[This folder is too large to search whole; search one folder of it]',
  ]
    .filter(Boolean)
    .join('\n');
}
