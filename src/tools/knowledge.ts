import { z } from 'zod';
import { dayOf, oneLine } from '../contracts/text.ts';
import { defineTool, type Tool } from '../contracts/tool.ts';
import { addNote, findNotes } from '../memory/notes.ts';
import { WORDS } from '../outbox/wording.ts';
import type { Db } from '../store/schema.ts';

const MOST_FOUND = 10;

/** Notes belong to the DM or the group in which they were saved, and are found nowhere else. */
export function knowledgeTools(db: Db, timeZone: string | undefined): Tool[] {
  const add = defineTool({
    name: 'knowledge_add',
    description: "Save one note in this chat's knowledge base.",
    // The call's key makes a repeat harmless, so it may be redone after a crash like work in the workspace.
    effect: 'workspace',
    input: z.object({ text: z.string().trim().min(1).describe('The note, complete enough to stand alone') }),
    async run({ text }, caller) {
      await addNote(db, caller, caller.callKey, text);
      return WORDS[caller.language].notes.saved(oneLine(text, 200));
    },
  });

  const search = defineTool({
    name: 'knowledge_search',
    description: "Find notes in this chat's knowledge base by their words. With no text, gives the newest.",
    effect: 'read',
    input: z.object({ text: z.string().default('').describe('A few keywords') }),
    async run({ text }, { scope, language }) {
      const w = WORDS[language].notes;
      const notes = await findNotes(db, scope, text, MOST_FOUND);
      if (notes.length === 0) return text ? w.noMatch(text) : w.none;

      const lines = notes.map(
        (note) => `- ${note.text.replaceAll('\n', '\n  ')} (${dayOf(note.created_at, timeZone)})`,
      );
      return [w.found(notes.length), ...lines].join('\n');
    },
  });

  return [add, search];
}
