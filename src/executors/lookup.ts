// The model loop's cheap start: a short prompt and read tools, until the transcript shows that more is needed.

import type { ModelMessage } from 'ai';
import { z } from 'zod';
import type { Brief } from '../contracts/brief.ts';
import type { ToolSpec } from '../contracts/tool.ts';
import { callsIn, noteOn, said } from '../models/messages.ts';
import { tokensIn } from '../models/tokens.ts';
import { briefPrompt } from './expert-prompt.ts';
import { isMessage, resultMessage, unanswered } from './history.ts';

const MOST_ROUNDS = 4;
const BACKGROUND_TOKENS = 80;

export const ESCALATE: ToolSpec = {
  name: 'escalate',
  description: 'Get all your tools, skills and background.',
  input: z.object({}),
};

const ESCALATED =
  'This is no longer a quick lookup. Go on with all your tools and skills, and finish the request.';

/** Whether a run's transcript is all a lookup. Any words after the brief end one: the gateway's, or the person's. */
export function isLookup(entries: unknown[]): boolean {
  const [brief, ...more] = entries.filter(isMessage).filter(({ role }) => role === 'user');
  return brief !== undefined && noteOn(brief, 'lookup') === true && more.length === 0;
}

/** The last reply calls for a tool that is not among these. */
export function reachesBeyond(current: ModelMessage[], tools: ToolSpec[]): boolean {
  const reply = current.findLast(({ role }) => role === 'assistant');
  const calls = reply ? callsIn(reply) : [];
  return calls.some(({ toolName }) => !tools.some(({ name }) => name === toolName));
}

export function dragsOn(current: ModelMessage[]): boolean {
  return current.filter(({ role }) => role === 'assistant').length >= MOST_ROUNDS;
}

/** What ends a lookup. No open call is made: whether to change anything is decided with the whole prompt. */
export function escalation(current: ModelMessage[]): ModelMessage[] {
  const last = current.findLastIndex(({ role }) => role === 'assistant');

  const results = unanswered(current, last).map((call) =>
    call.toolName === ESCALATE.name
      ? resultMessage(call, { ok: true, text: 'Done.' })
      : resultMessage(call, { ok: false, text: 'This call was not made. Make it again if it is needed.' }),
  );
  return [...results, said(ESCALATED)];
}

/** The transcript keeps the whole brief, for the full path to find. */
export function withShortBrief([, ...rest]: ModelMessage[], brief: Brief): ModelMessage[] {
  return [said(briefPrompt({ ...brief, background: latestOf(brief.background), acceptance: [] })), ...rest];
}

function latestOf(background: string): string {
  const lines = background.split('\n');
  let room = BACKGROUND_TOKENS;

  const cut = lines.findLastIndex((line) => {
    room -= tokensIn(line) + 1;
    return room < 0;
  });
  return cut === -1 ? background : ['(Some is left out.)', ...lines.slice(cut + 1)].join('\n');
}
