import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { decodeText } from '../config/decode.ts';
import { defineTool } from '../contracts/tool.ts';
import { confine, filesUnder } from './confine.ts';

const PAGE_CHARACTERS = 20_000;
const LARGEST_FILE_BYTES = 32 * 2 ** 20;
const MOST_LISTED = 300;

const path = z.string().min(1).describe('Relative to the workspace');
const offset = z.number().int().min(0).default(0).describe('The character to start from');

export const readFileTool = defineTool({
  name: 'read_file',
  description: 'Read a text file in the workspace. A long file comes a page at a time.',
  effect: 'read',
  input: z.object({ path, offset }),
  run: async ({ path, offset }, { workspace }) => page(await readText(workspace, path), offset),
});

export const readSkillTool = defineTool({
  name: 'read_skill',
  description: 'Read one of your skills, or a file that your instructions refer to.',
  effect: 'read',
  input: z.object({ path: z.string().min(1).describe('Such as skills/NAME/SKILL.md'), offset }),
  run: async ({ path, offset }, { pack }) => page(await readText(pack, path), offset),
});

export const writeFileTool = defineTool({
  name: 'write_file',
  description: 'Create or replace a file in the workspace. Missing folders are made.',
  effect: 'workspace',
  input: z.object({ path, content: z.string() }),
  async run({ path, content }, { workspace }) {
    const file = await confine(workspace, path);
    // Opening a named pipe would wait for ever.
    const existing = await stat(file).catch(() => undefined);
    if (existing && !existing.isFile()) throw new Error(`${path} is not a regular file`);

    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
    return `Wrote ${Buffer.byteLength(content)} bytes to ${path}.`;
  },
});

export const editFileTool = defineTool({
  name: 'edit_file',
  description: 'Replace one passage of a file in the workspace.',
  effect: 'workspace',
  input: z.object({
    path,
    old: z.string().min(1).describe('The exact text to replace; it must occur once'),
    new: z.string(),
  }),
  async run(edit, { workspace }) {
    const pieces = (await readText(workspace, edit.path)).split(edit.old);
    if (pieces.length === 1)
      throw new Error(`That text is not in ${edit.path}. Read the file and copy it exactly`);
    if (pieces.length > 2)
      throw new Error(`That text occurs ${pieces.length - 1} times. Give more around it`);

    await writeFile(await confine(workspace, edit.path), pieces.join(edit.new));
    return `Edited ${edit.path}.`;
  },
});

export const listFilesTool = defineTool({
  name: 'list_files',
  description: 'List the files in the workspace, or in one folder of it.',
  effect: 'read',
  input: z.object({ path: path.default('.') }),
  async run({ path }, { workspace }) {
    const files = await filesUnder(await confine(workspace, path), (name) =>
      /^(\.git|node_modules)$/.test(name),
    );
    const rest = files.length - MOST_LISTED;

    if (rest > 0)
      return `${files.slice(0, MOST_LISTED).join('\n')}\n[${rest} more; list one folder to see them]`;
    return files.join('\n') || 'There are no files.';
  },
});

async function readText(root: string, path: string): Promise<string> {
  const file = await confine(root, path);
  const info = await stat(file).catch(() => undefined);

  if (!info?.isFile()) throw new Error(`There is no file ${path}`);
  if (info.size > LARGEST_FILE_BYTES) throw new Error(`${path} is too large to read: ${info.size} bytes`);
  return decodeText(await readFile(file));
}

function page(text: string, offset: number): string {
  const end = offset + PAGE_CHARACTERS;
  const rest =
    end < text.length ? `\n[${text.length - end} more characters; read on with offset ${end}]` : '';
  return text.slice(offset, end) + rest || '[empty]';
}
