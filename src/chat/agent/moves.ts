// The main agent's tools. They execute nothing: the arguments of a call are read as a decision, or as a search.

import { z } from 'zod';
import { GENERALIST, RISKS } from '../../contracts/expert.ts';
import { type Language, oneLine } from '../../contracts/text.ts';
import type { ToolSpec } from '../../contracts/tool.ts';
import { type Phrase, WORDS } from '../../outbox/wording.ts';
import type { Expert } from '../../roster/roster.ts';
import type { Run } from '../../tasks/runs.ts';
import { isOpen } from '../../tasks/states.ts';
import type { AsCommand, Decision } from '../decision.ts';

export type Step =
  | Decision
  | AsCommand
  | { do: 'search'; words: string }
  | { do: 'recall'; words: string }
  | { do: 'form team' }
  /** The model is told of the fault. If it does no better, the person gets `otherwise`. */
  | { do: 'correct'; fault: string; otherwise?: Decision };
export type Move = ToolSpec<Step>;

export const SEARCH: Move = {
  name: 'search_experts',
  description:
    'Find experts that are not listed. Cards may be in English or Chinese, so give keywords in both.',
  input: z
    .object({ words: z.string().trim().min(1).describe('Keywords, or one domain') })
    .transform(({ words }): Step => ({ do: 'search', words })),
};

export const RECALL: Move = {
  name: 'recall',
  description:
    "Search this chat's older messages, results and saved notes, before you say that you do not know.",
  input: z
    .object({ words: z.string().trim().min(1).describe('Keywords, as they would have been written') })
    .transform(({ words }): Step => ({ do: 'recall', words })),
};

/** A value that must pick out one of `items`. */
export function oneOf<Key, Item>(key: z.ZodType<Key>, items: Item[], keyOf: (item: Item) => Key) {
  return key.transform((wanted, context) => {
    const item = items.find((candidate) => keyOf(candidate) === wanted);
    if (!item) context.addIssue(`expected one of: ${items.map(keyOf).join(', ')}`);
    return item ?? z.NEVER;
  });
}

export function idAmong(experts: Expert[]) {
  return oneOf(z.string(), experts, ({ card }) => card.id);
}

export function delegate(request: string, shortlist: Expert[]): Move {
  const lines = (description: string) => z.array(z.string()).optional().describe(description);

  return {
    name: 'delegate',
    description: 'Start a task. The expert gets only the latest message, its attachments and this brief.',
    input: z
      .object({
        expert: idAmong(shortlist).describe('An id from the list'),
        reason: z.string().min(1).describe("Why this expert, in a few words of the person's language"),
        goal: z.string().optional().describe('The result wanted'),
        background: z.string().optional().describe('What it must know from the conversation'),
        inputs: lines('Earlier facts, links or text'),
        limits: lines("The person's constraints"),
        acceptance: lines('Up to three checkable criteria'),
        forbidden: lines('What the person said not to do'),
        risk: z.enum(RISKS).optional(),
        difficulty: z.enum(['simple', 'moderate', 'hard']).optional(),
      })
      .transform(({ expert, reason: given, ...brief }): Decision => {
        const reason = reasonFor(expert, oneLine(given, 120).replace(/[.。]$/, ''));
        return { do: 'delegate', choice: { expert, by: 'model', reason }, draft: { ...brief, request } };
      }),
  };
}

/** A reason that the person could not read gives way to a plainer one. */
function reasonFor({ card }: Expert, given: string): Phrase {
  return (w) => {
    const isReadable = (w.language === 'zh') === /\p{sc=Han}/u.test(given.replace(/[“"「].*?[”"」]/g, ''));
    const why = isReadable ? given : w.reason.alike;
    return card.id === GENERALIST ? w.reason.generalist(why) : why;
  };
}

export function askWhich(listed: Expert[], language: Language): Move {
  const w = WORDS[language];

  return {
    name: 'ask_which',
    description: 'Let the person choose, if experts fit equally and the choice matters.',
    input: z
      .object({
        question: z.string().trim().min(1).describe('One line on how they differ'),
        experts: z
          .array(idAmong(listed))
          .min(2)
          .max(4)
          .refine((experts) => new Set(experts).size === experts.length, 'expected different experts'),
      })
      .transform(({ question, experts }): Decision => {
        const options = experts.map(({ card }) => ({
          id: card.id,
          title: oneLine(card.title[language], 40),
        }));
        const list = options.map(({ title }, at) => `${at + 1}. ${title}`).join('\n');

        return {
          do: 'reply',
          text: [oneLine(question, 300), list, w.chat.pickOne].join('\n\n'),
          buttons: options.map(({ id, title }) => ({ label: w.button.sendTo(title), command: `/ask ${id}` })),
        };
      }),
  };
}

export function aboutTasks(words: string, tasks: Run[], status: (runs: Run[]) => Decision): Move[] {
  const among = (runs: Run[]) => z.object({ task: oneOf(z.coerce.number(), runs, ({ task }) => task) });
  const which = among(tasks);
  const open = tasks.filter(({ state }) => isOpen(state));

  const stop: Move = {
    name: 'stop_task',
    description: 'Stop a task that the person no longer wants.',
    input: among(open).transform(({ task: { task } }): Step => ({ do: 'command', line: `/stop ${task}` })),
  };

  return [
    {
      name: 'continue_task',
      description: 'Pass the latest message to a task, whether it is still working or has ended.',
      input: which.transform(({ task: { task } }): Decision => ({ do: 'follow', task, words })),
    },
    {
      name: 'task_status',
      description: 'Tell the person where a task stands.',
      input: which.transform(({ task }) => status([task])),
    },
    ...(open.length > 0 ? [stop] : []),
  ];
}

export function plain(name: string, description: string, decision: Decision): Move {
  return { name, description, input: z.object({}).transform(() => decision) };
}
