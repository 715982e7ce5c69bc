// Tells when a model loop is getting nowhere. Each count is of its latest replies, since the person last spoke.

import type { ModelMessage } from 'ai';
import type { ToolSpec } from '../contracts/tool.ts';
import type { Phrase } from '../outbox/wording.ts';
import { resultsAt } from './history.ts';

const MOST_ROUNDS = 60;
const MOST_WRONG = 5;
const MOST_REPEATED = 5;
const MOST_FAILED = 10;
const WARN_AT = 2;

const WARNING =
  'You are repeating calls and getting the same results. Try another way, or report what you have and what is missing.';

type Round = ReturnType<typeof resultsAt>;

/** A reason to stop or, short of that, a warning for the model. */
export function rutOf(history: ModelMessage[], tools: ToolSpec[]): { stop?: Phrase; warning?: string } {
  const rounds = history.flatMap(({ role }, index) => (role === 'tool' ? [] : [resultsAt(history, index)]));
  const streak = (holds: (made: Round[number], at: number) => boolean) =>
    rounds.length -
    1 -
    rounds.findLastIndex((round, at) => round.length === 0 || !round.every((made) => holds(made, at)));

  const firstSeen = new Map(
    rounds.flatMap((round, at) => round.map((made) => [keyOf(made), at] as const)).reverse(),
  );
  const repeated = streak((made, at) => firstSeen.get(keyOf(made)) !== at);
  const failed = streak(({ output }) => output?.type !== 'text');
  const wrong = streak(
    ({ call }) => !tools.find(({ name }) => name === call.toolName)?.input.safeParse(call.input).success,
  );

  if (history.filter(({ role }) => role === 'assistant').length >= MOST_ROUNDS)
    return { stop: (w) => w.failure.tooManyRounds(MOST_ROUNDS) };
  if (wrong >= MOST_WRONG) return { stop: (w) => w.model.wrongCalls(MOST_WRONG) };
  if (repeated >= MOST_REPEATED) return { stop: (w) => w.model.repeating };
  if (failed >= MOST_FAILED) return { stop: (w) => w.model.stalled(MOST_FAILED) };
  return repeated >= WARN_AT && wrong === 0 ? { warning: WARNING } : {};
}

function keyOf({ call, output }: Round[number]): string {
  return JSON.stringify([call.toolName, call.input, output]);
}
