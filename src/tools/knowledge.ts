import { z } from 'zod';
import { dayOf, oneLine } from '../contracts/text.ts';
import { defineTool, type Tool } from '../contracts/tool.ts';
import type { Knowledge } from '../memory/knowledge.ts';
import { WORDS } from '../outbox/wording.ts';

const PAGE = 10;

const text = z.string().trim().min(1).describe('The note, complete enough to stand alone');
const id = z
  .string()
  .trim()
  .overwrite((id) => id.replace(/^#/, ''))
  .describe('As a search gives it');

/**
 * Notes belong to the DM or the group in which they were saved, and are found nowhere else. Repeating a write is
 * harmless, so it may be redone after a crash like work in the workspace.
 */
export function knowledgeTools(knowledge: Knowledge, timeZone: string | undefined): Tool[] {
  const add = defineTool({
    name: 'knowledge_add',
    description: "Save one note in this chat's knowledge base.",
    effect: 'workspace',
    input: z.object({ text }),
    async run({ text }, caller) {
      const w = WORDS[caller.language].notes;
      const { isInTable, problem } = await knowledge.add(caller, caller.callKey, text);
      const saved = (isInTable ? w.savedInTable : w.saved)(oneLine(text, 200));
      return problem ? `${saved}\n\n${w.keptHere(problem)}` : saved;
    },
  });

  const search = defineTool({
    name: 'knowledge_search',
    description: "Find notes in this chat's knowledge base by their words. With no text, gives the newest.",
    effect: 'read',
    input: z.object({
      text: z.string().default('').describe('A few keywords'),
      page: z.coerce.number().int().min(1).default(1),
    }),
    async run({ text, page: asked }, { scope, language }) {
      const w = WORDS[language].notes;
      const { notes, problem } = await knowledge.find(scope, text);
      const page = Math.min(asked, Math.ceil(notes.length / PAGE));

      const lines = notes
        .slice((page - 1) * PAGE, page * PAGE)
        .map(
          (note) => `- ${note.text.replaceAll('\n', '\n  ')} (${w.label(note.id, dayOf(note.at, timeZone))})`,
        );
      const found =
        notes.length > 0 ? [w.found(notes.length), ...lines].join('\n') : text ? w.noMatch(text) : w.none;

      return [found, notes.length > page * PAGE && w.more(text, page + 1), problem && w.tableUnread(problem)]
        .filter(Boolean)
        .join('\n\n');
    },
  });

  const update = defineTool({
    name: 'knowledge_update',
    description: 'Replace the text of one note.',
    effect: 'workspace',
    input: z.object({ id, text }),
    async run({ id, text }, { scope, language }) {
      const w = WORDS[language].notes;
      if (!(await knowledge.update(scope, id, text))) throw new Error(w.unknown(id));
      return w.updated(id, oneLine(text, 200));
    },
  });

  const remove = defineTool({
    name: 'knowledge_delete',
    description: 'Delete one note, if the person asks for that.',
    effect: 'workspace',
    input: z.object({ id }),
    async run({ id }, { scope, language }) {
      const w = WORDS[language].notes;
      if (!(await knowledge.remove(scope, id))) throw new Error(w.unknown(id));
      return w.deleted(id);
    },
  });

  return [add, search, update, remove];
}
