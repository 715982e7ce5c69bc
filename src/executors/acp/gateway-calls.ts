// What an agent does through the gateway. A call is in the journal before it is made, so that after a wait or a crash
// it is made under the same id, which is what its approval and the ledger know it by.

import { randomUUID } from 'node:crypto';
import type { Assignment, Step } from '../../contracts/executor.ts';
import { oneLine } from '../../contracts/text.ts';
import type { ToolResult, ToolSpec } from '../../contracts/tool.ts';
import { WORDS } from '../../outbox/wording.ts';
import { progressOf } from '../../tools/activity.ts';
import { ENDINGS } from '../model-loop.ts';
import { commandsOf } from './agent.ts';
import { type Journal, news } from './journal.ts';

const FILE_TOOLS = ['read_file', 'list_files', 'search_files', 'write_file', 'edit_file', 'read_skill'];

/** An agent with its shell needs none of ours, nor our file tools, unless it is to write outside the workspace. */
export function toolsFor({ tools, card }: Assignment): ToolSpec[] {
  const needed = card.permissions.write.length > 0 ? ['write_file', 'edit_file'] : [];
  const duplicates = commandsOf(card) === 'free' ? ['shell', ...FILE_TOOLS] : [];

  return [...tools.filter(({ name }) => needed.includes(name) || !duplicates.includes(name)), ...ENDINGS];
}

export async function beginCall(journal: Journal, tool: string, input: unknown): Promise<Step> {
  const step = { id: randomUUID(), tool, input };
  await journal.write({ is: 'call', step });
  return step;
}

/** Rejects where the run must wait for a person. */
export function makeCall(assignment: Assignment, step: Step): Promise<ToolResult> {
  const { card, brief, progress } = assignment;
  progress(progressOf(step, WORDS[brief.language]));

  const needsApproval = step.tool === 'shell' && commandsOf(card) === 'approved';
  return needsApproval ? assignment.callApproved(step) : assignment.call(step);
}

/** For a result that the agent is no longer waiting for. */
export function answerLater(journal: Journal, { id, tool, input }: Step, { ok, text }: ToolResult) {
  return journal.write(
    { is: 'answered', id },
    news(
      `The gateway has now dealt with your call ${tool} ${oneLine(JSON.stringify(input), 300)}, which you may ` +
        `have seen as interrupted or refused. ${ok ? 'It was made, so do not repeat it' : 'It did not succeed'}:\n${text}`,
    ),
  );
}
