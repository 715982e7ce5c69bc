import { z } from 'zod';
import { defineTool, type Tool } from '../contracts/tool.ts';
import type { Recall } from '../memory/recall.ts';
import { WORDS } from '../outbox/wording.ts';

export function recallTool(recall: Recall): Tool {
  return defineTool({
    name: 'recall',
    description: "Find this chat's earlier messages and task results by their words.",
    effect: 'read',
    input: z.object({ text: z.string().trim().min(1).describe('A few keywords') }),

    async run({ text }, { scope, language }) {
      const w = WORDS[language];
      return (await recall(scope, text, w)).join('\n') || w.memory.notFound(text);
    },
  });
}
