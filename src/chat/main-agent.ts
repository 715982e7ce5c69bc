// The main agent: one model call that turns a message into a decision. Its tools execute nothing.

import type { ModelMessage } from 'ai';
import { z } from 'zod';
import type { Config } from '../contracts/config.ts';
import { GENERALIST, RISKS } from '../contracts/expert.ts';
import { languageOf, oneLine, todayIn } from '../contracts/text.ts';
import type { ToolSpec } from '../contracts/tool.ts';
import type { Call, Models } from '../models/models.ts';
import type { Completion } from '../models/provider.ts';
import { type Phrase, WORDS } from '../outbox/wording.ts';
import type { Expert } from '../roster/roster.ts';
import type { Owner } from '../store/owner.ts';
import type { Run } from '../tasks/runs.ts';
import { conversationPrompt, situationPrompt, systemPrompt } from './agent-prompt.ts';
import type { Images } from './attachments.ts';
import { type Decision, NOTHING } from './decision.ts';
import { speaksOfHandover } from './handover.ts';
import type { Situation } from './situation.ts';
import type { Thinking } from './thinking.ts';

type Move = ToolSpec<Decision>;
type Delegation = Extract<Decision, { do: 'delegate' }>;

export class MainAgent {
  constructor(
    private readonly models: Models,
    private readonly config: Pick<Config, 'delegation' | 'timezone'>,
  ) {}

  /** Undefined where the model gave nothing that can be used. */
  async decide(
    situation: Situation,
    shortlist: Expert[],
    images: Images,
    status: (runs: Run[]) => Decision,
    thinking: Thinking,
  ): Promise<Decision | undefined> {
    const { message, tasks } = situation;
    const { origin, text, addressed } = message;

    const moves: Move[] = [
      ...(shortlist.length > 0 ? [delegate(text, shortlist)] : []),
      ...(tasks.length > 0 ? aboutTasks(text, tasks, status) : []),
      plain('acknowledge', 'React with an emoji, and say nothing.', { do: 'react' }),
      ...(addressed ? [] : [plain('stay_silent', 'The message is not for you.', NOTHING)]),
    ];

    const onRequest = this.config.delegation === 'on-request';
    const role = systemPrompt(shortlist, onRequest, todayIn(this.config.timezone), origin.language);
    const system = `${role}\n\n${situationPrompt(situation)}`.trim();

    const messages = conversationPrompt(situation, images);
    const { decision, blind } = await this.ask({ ...thinking, system, messages, owner: origin }, moves);

    // The model is told that it cannot see, but whether the person hears of it is not left to the model.
    const missed = (blind && message.attachments.length > 0) || images.unseen.length > 0;
    if (!missed || decision?.do !== 'reply' || decision.about) return decision;

    const w = WORDS[origin.language];
    return {
      ...decision,
      text: `${decision.text}\n\n${blind ? w.model.blind : w.chat.unseen(images.unseen)}`,
    };
  }

  /** Picks an expert for a request that has no conversation. Undefined where the model finds none that fits. */
  async choose(
    request: string,
    shortlist: Expert[],
    owner: Owner,
    signal: AbortSignal,
  ): Promise<Delegation | undefined> {
    const role = systemPrompt(shortlist, false, todayIn(this.config.timezone), languageOf(request) ?? 'en');
    const system = `${role}\n\nThis request comes from a script, and must go to an expert: call \`delegate\` if any can do it.`;

    const messages: ModelMessage[] = [{ role: 'user', content: request }];
    const { decision } = await this.ask({ system, messages, owner, signal }, [delegate(request, shortlist)]);
    return decision?.do === 'delegate' ? decision : undefined;
  }

  /** A reply that cannot be used is pointed out, and the model gets one more try. */
  private async ask(
    prompt: Omit<Call, 'purpose'>,
    moves: Move[],
  ): Promise<{ decision?: Decision; blind?: boolean }> {
    let { system } = prompt;

    for (let tries = 0; tries < 2; tries++) {
      const reply = await this.models.ask({ ...prompt, system, tools: moves, purpose: 'turn' });
      const decision = interpret(reply, moves);
      if (typeof decision !== 'string') return { decision, blind: reply.blind };

      system += `\n\nYour last reply to this message was not used. ${decision}`;
    }
    return {};
  }
}

/** The decision, or what is wrong with the reply. */
function interpret({ text, calls: [call] }: Completion, moves: Move[]): Decision | string {
  if (!call) {
    if (speaksOfHandover(text)) return 'It spoke of a handover, but only a tool call makes one.';
    return { do: 'reply', text };
  }

  const parsed = moves.find(({ name }) => name === call.tool)?.input.safeParse(call.input);
  if (!parsed) return `There is no tool named ${call.tool}.`;
  return parsed.success
    ? parsed.data
    : `The arguments of ${call.tool} were wrong:\n${z.prettifyError(parsed.error)}`;
}

/** A value that must pick out one of `items`. */
function oneOf<Key, Item>(key: z.ZodType<Key>, items: Item[], keyOf: (item: Item) => Key) {
  return key.transform((wanted, context) => {
    const item = items.find((candidate) => keyOf(candidate) === wanted);
    if (!item) context.addIssue(`expected one of: ${items.map(keyOf).join(', ')}`);
    return item ?? z.NEVER;
  });
}

function delegate(request: string, shortlist: Expert[]): Move {
  const lines = (description: string) => z.array(z.string()).optional().describe(description);

  return {
    name: 'delegate',
    description:
      "Start a task. The expert gets the person's latest message, their attachments and this brief, and nothing else.",
    input: z
      .object({
        expert: oneOf(z.string().describe('An id from the list'), shortlist, ({ card }) => card.id),
        reason: z.string().min(1).describe("Why this expert, in a few words of the person's language"),
        goal: z.string().optional().describe('What the person wants to end up with'),
        background: z.string().optional().describe('What the expert must know from the conversation'),
        inputs: lines('Facts, links or text from earlier messages to work from'),
        limits: lines('Constraints that the person gave'),
        acceptance: lines('Up to three things that a reviewer could check in the result'),
        forbidden: lines('What the person said not to do'),
        risk: z.enum(RISKS).optional(),
      })
      .transform(({ expert, reason: given, ...brief }): Decision => {
        const why = oneLine(given, 120).replace(/[.。]$/, '');
        const reason: Phrase = (w) => (expert.card.id === GENERALIST ? w.reason.generalist(why) : why);
        return { do: 'delegate', choice: { expert, by: 'model', reason }, draft: { ...brief, request } };
      }),
  };
}

function aboutTasks(words: string, tasks: Run[], status: (runs: Run[]) => Decision): Move[] {
  const which = z.object({ task: oneOf(z.coerce.number(), tasks, ({ task }) => task) });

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
  ];
}

function plain(name: string, description: string, decision: Decision): Move {
  return { name, description, input: z.object({}).transform(() => decision) };
}
