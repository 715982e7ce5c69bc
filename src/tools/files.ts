// The file tools. They work in the workspace, and by absolute path in the folders that were granted.

import { z } from 'zod';
import type { Permissions } from '../contracts/expert.ts';
import { type Caller, defineTool, type Effect, type Tool } from '../contracts/tool.ts';
import { confine } from './confine.ts';
import { readBytes, walk, writeBytes } from './disk.ts';
import { textOf } from './documents.ts';
import { applyEdit, showsEdit } from './edit.ts';
import { Folders } from './folders.ts';
import { offset, page } from './paging.ts';
import { searchFilesTool } from './search-files.ts';

const MOST_LISTED = 300;

const path = z.string().min(1).describe('Relative to the workspace, or absolute in a granted folder');

/** The tools are made for each run, and their schemas only once. */
const INPUTS = {
  read: z.object({ path, offset }),
  write: z.object({ path, content: z.string() }),
  edit: z.object({
    path,
    old: z.string().min(1).describe('The exact text to replace; it must occur once'),
    new: z.string(),
  }),
  list: z.object({ path: path.default('.') }),
};

/** Every expert has these. `home` is the gateway's, which no grant opens. */
export function fileTools(permissions: Permissions, home: string): Tool[] {
  const folders = new Folders(permissions, home);
  const { read, write, adviceOnly } = permissions;

  return [
    mentioning([...read, ...write], readFileTool(folders)),
    mentioning(adviceOnly ? [] : write, writeFileTool(folders)),
    editFileTool(folders),
    listFilesTool(folders),
    searchFilesTool(folders),
    readSkillTool,
  ];
}

function mentioning(grants: string[], tool: Tool): Tool {
  if (grants.length === 0) return tool;
  return { ...tool, description: `${tool.description} Granted folders: ${grants.join(', ')}.` };
}

function readFileTool(folders: Folders): Tool {
  return defineTool({
    name: 'read_file',
    description: 'Read a text file, PDF, docx or xlsx. A long file comes a page at a time.',
    effect: 'read',
    input: INPUTS.read,

    async run({ path, offset }, caller) {
      const { real } = await folders.locate(path, 'read', caller);
      return page(await textOf(path, await readBytes(real, path), caller.signal), offset);
    },
  });
}

const readSkillTool = defineTool({
  name: 'read_skill',
  description: 'Read one of your skills, or a file that your instructions refer to.',
  effect: 'read',
  input: z.object({ path: z.string().min(1).describe('Such as skills/NAME/SKILL.md'), offset }),

  async run({ path, offset }, { pack, signal }) {
    const bytes = await readBytes(await confine(pack, path), path);
    return page(await textOf(path, bytes, signal), offset);
  },
});

function writeFileTool(folders: Folders): Tool {
  const { target, effectOf } = writing(folders);

  return defineTool({
    name: 'write_file',
    description: 'Create or replace a text file. Missing folders are made.',
    effect: 'workspace',
    input: INPUTS.write,
    effectOf: ({ path }, caller) => effectOf(path, caller),
    action: async ({ path, content }, caller) => ({
      line: `write ${await target(path, caller)}`,
      detail: content,
    }),

    async run({ path, content }, caller) {
      await writeBytes(await target(path, caller), path, Buffer.from(content));
      return `Wrote ${Buffer.byteLength(content)} bytes to ${path}.`;
    },

    async readBack({ path, content }, caller) {
      const real = await target(path, caller);
      const bytes = await readBytes(real, path);

      if (!bytes.equals(Buffer.from(content))) throw new Error(`${real} does not hold what was written`);
      return `${real} holds the ${bytes.length} bytes that were written.`;
    },
  });
}

function editFileTool(folders: Folders): Tool {
  const { target, effectOf } = writing(folders);

  return defineTool({
    name: 'edit_file',
    description: 'Replace one passage of a text file.',
    effect: 'workspace',
    input: INPUTS.edit,
    effectOf: ({ path }, caller) => effectOf(path, caller),
    action: async (edit, caller) => ({
      line: `edit ${await target(edit.path, caller)}`,
      detail: `${edit.old.replace(/^/gm, '- ')}\n${edit.new.replace(/^/gm, '+ ')}`,
    }),

    async run(edit, caller) {
      const real = await target(edit.path, caller);
      const { bytes, converted } = applyEdit(await readBytes(real, edit.path), edit);

      await writeBytes(real, edit.path, bytes);
      return `Edited ${edit.path}.${converted ? ' Its encoding could not be kept, and is now UTF-8.' : ''}`;
    },

    async readBack(edit, caller) {
      const real = await target(edit.path, caller);

      if (!showsEdit(await readBytes(real, edit.path), edit))
        throw new Error(`${real} does not show the edit`);
      return `${real} shows the edit.`;
    },
  });
}

function writing(folders: Folders) {
  async function locate(path: string, caller: Caller) {
    const place = await folders.locate(path, 'write', caller);

    // An approver must be able to read the path as one line.
    if (place.outside && /\p{C}/u.test(place.real)) throw new Error('A path cannot hold control characters');
    return place;
  }

  return {
    target: async (path: string, caller: Caller) => (await locate(path, caller)).real,
    effectOf: async (path: string, caller: Caller): Promise<Effect> =>
      (await locate(path, caller)).outside ? 'outside' : 'workspace',
  };
}

function listFilesTool(folders: Folders): Tool {
  return defineTool({
    name: 'list_files',
    description: 'List the files in the workspace, or under one folder.',
    effect: 'read',
    input: INPUTS.list,

    async run({ path }, caller) {
      const { files, whole } = await walk(await folders.locate(path, 'read', caller), path);
      const shown = files.slice(0, MOST_LISTED).sort().join('\n');
      const rest = Math.max(0, files.length - MOST_LISTED);

      if (rest === 0 && whole) return shown || 'There are no files.';
      return `${shown}\n[${whole ? rest : 'Many'} more; list one folder to see them]`;
    },
  });
}
