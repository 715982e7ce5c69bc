// The main agent: one model call that turns a message into a decision, and one more for each search of the roster or the past.

import { z } from 'zod';
import type { Config } from '../../contracts/config.ts';
import { type Language, languageOf, todayIn } from '../../contracts/text.ts';
import type { Recall } from '../../memory/recall.ts';
import type { Call, Models } from '../../models/models.ts';
import type { Completion } from '../../models/provider.ts';
import { type Phrase, WORDS } from '../../outbox/wording.ts';
import type { Expert } from '../../roster/roster.ts';
import type { Owner } from '../../store/owner.ts';
import type { Run } from '../../tasks/runs.ts';
import { type Images, isPicture } from '../attachments.ts';
import { type AsCommand, type Decision, NOTHING } from '../decision.ts';
import { recap } from '../history.ts';
import type { Message } from '../message.ts';
import type { Situation } from '../turn/situation.ts';
import type { Thinking } from '../turn/thinking.ts';
import { speaksOfTime } from '../when/booking.ts';
import { type Directory, relist } from './directory.ts';
import { claimsArrangement, claimsHandover } from './empty-promise.ts';
import { aboutTasks, askWhich, delegate, type Move, plain, RECALL, SEARCH, type Step } from './moves.ts';
import { FORM_TEAM, PLANNING, plan } from './plan-move.ts';
import {
  conversationPrompt,
  type Listing,
  memoryPrompt,
  recalledPrompt,
  situationPrompt,
  systemPrompt,
} from './prompt.ts';
import type { Recollection } from './recollection.ts';
import { scheduleMoves } from './schedule-move.ts';

type Delegation = Extract<Decision, { do: 'delegate' }>;

/** One thing for the model to decide. */
interface Matter {
  call: Omit<Call, 'purpose' | 'system'>;
  shortlist: Expert[];
  onRequest: boolean;
  language: Language;
  /** The end of the system prompt. */
  circumstances: string;
  moves(listed: Expert[]): Move[];
  /** Present where it may form a team. */
  plan?(listed: Expert[]): Move;
  mayRecall?: boolean;
}

const MOST_SEARCHES = 2;
const MOST_RECALLS = 2;
const MOST_TRIES = 2;

const FROM_SCRIPT =
  'This request comes from a script, and must go to an expert: call `delegate` if any can do it.';

const NOT_ARRANGED =
  'It claimed a reminder or a change, but only a tool call makes one. If none is needed, give the same reply.';

export class MainAgent {
  constructor(
    private readonly models: Models,
    private readonly directory: Directory,
    private readonly recall: Recall,
    private readonly config: Pick<Config, 'delegation' | 'timezone'>,
  ) {}

  /** Undefined where the model gave nothing that can be used. */
  async decide(
    situation: Situation & Recollection,
    shortlist: Expert[],
    images: Images,
    status: (runs: Run[]) => Decision,
    thinking: Thinking,
  ): Promise<Decision | AsCommand | undefined> {
    const { message, history, tasks, schedules } = situation;
    const { origin, text, addressed } = message;

    const moves = (listed: Expert[]): Move[] => [
      ...(listed.length > 0 ? [delegate(text, listed)] : []),
      ...(listed.length > 1 ? [askWhich(listed, origin.language)] : []),
      ...(tasks.length > 0 ? aboutTasks(text, tasks, status) : []),
      ...(speaksOfTime(text) || schedules.length > 0
        ? scheduleMoves(listed, schedules, this.config.timezone, Date.now())
        : []),
      plain('acknowledge', 'Only react with an emoji, to thanks or agreement.', { do: 'react' }),
      ...(addressed ? [] : [plain('stay_silent', 'The message is not for you.', NOTHING)]),
    ];

    const { decision, blind } = await this.settle({
      call: { ...thinking, messages: conversationPrompt(situation, images), owner: origin },
      shortlist,
      onRequest: this.config.delegation === 'on-request',
      language: origin.language,
      circumstances: [memoryPrompt(situation), situationPrompt(situation)].filter(Boolean).join('\n\n'),
      moves,
      plan: (listed) => plan(text, listed, origin.language),
      mayRecall: situation.hasPast,
    });

    if (decision?.do === 'delegate' || decision?.do === 'plan') {
      const background = decision.draft.background || recap(history);
      return { ...decision, draft: { ...decision.draft, background } };
    }
    if (decision?.do !== 'reply' || decision.about) return decision;

    const caveat = caveatOn(decision.text, message, images, blind);
    return caveat ? { ...decision, text: `${decision.text}\n\n${caveat(WORDS[origin.language])}` } : decision;
  }

  /** Picks an expert for a request that has no conversation. Undefined where the model finds none that fits. */
  async choose(
    request: string,
    shortlist: Expert[],
    owner: Owner,
    signal: AbortSignal,
  ): Promise<Delegation | undefined> {
    const { decision } = await this.settle({
      call: { messages: [{ role: 'user', content: request }], owner, signal },
      shortlist,
      onRequest: false,
      language: languageOf(request) ?? 'en',
      circumstances: FROM_SCRIPT,
      moves: (listed) => [delegate(request, listed)],
    });
    return decision?.do === 'delegate' ? decision : undefined;
  }

  /** After a search the model is asked afresh with other cards, so no call is much larger than the first. */
  private async settle(matter: Matter): Promise<{ decision?: Decision | AsCommand; blind?: boolean }> {
    const { call, onRequest, language, circumstances } = matter;
    const { author, scope } = call.owner;
    const recalled: string[] = [];
    const listing: Listing = { experts: matter.shortlist, domains: [], searched: [] };
    let isPlanning = false;

    for (;;) {
      const maySearch = this.config.delegation === 'auto' && listing.searched.length < MOST_SEARCHES;
      listing.domains = maySearch ? this.directory.domainsBeyond(listing.experts, author) : [];

      const role = systemPrompt(listing, onRequest, todayIn(this.config.timezone), language);
      const moves = [
        ...matter.moves(listing.experts),
        ...(matter.plan && listing.experts.length > 1
          ? [isPlanning ? matter.plan(listing.experts) : FORM_TEAM]
          : []),
        ...(listing.domains.length > 0 ? [SEARCH] : []),
        ...(matter.mayRecall && recalled.length < MOST_RECALLS ? [RECALL] : []),
      ];
      const system = [role, circumstances, ...recalled, isPlanning ? PLANNING : ''].join('\n\n').trim();
      const { step, blind } = await this.ask(
        { ...call, system, tier: isPlanning ? 'strong' : undefined },
        moves,
      );

      if (step.do === 'form team') {
        isPlanning = true;
        continue;
      }
      if (step.do === 'recall') {
        recalled.push(recalledPrompt(step.words, await this.recall(scope, step.words, WORDS.en)));
        continue;
      }
      if (step.do === 'correct') return { decision: step.otherwise };
      if (step.do !== 'search') return { decision: step, blind };

      listing.experts = relist(listing.experts, await this.directory.search(step.words, author));
      listing.searched.push(step.words);
    }
  }

  /** A reply that cannot be used is pointed out, and the model gets one more try. */
  private async ask(prompt: Omit<Call, 'purpose'>, moves: Move[]): Promise<{ step: Step; blind?: boolean }> {
    let { system } = prompt;

    for (let tries = 1; ; tries++) {
      const reply = await this.models.ask({ ...prompt, system, tools: moves, purpose: 'turn' });
      const step = interpret(reply, moves);
      if (step.do !== 'correct' || tries === MOST_TRIES) return { step, blind: reply.blind };

      system += `\n\nYour last reply to this message was not used. ${step.fault}`;
    }
  }
}

function interpret({ text, calls: [call] }: Completion, moves: Move[]): Step {
  const correct = (fault: string): Step => ({ do: 'correct', fault });

  if (!call) {
    const reply: Decision = { do: 'reply', text };
    if (claimsHandover(text)) return correct('It claimed a handover, but only a tool call makes one.');
    return claimsArrangement(text) ? { do: 'correct', fault: NOT_ARRANGED, otherwise: reply } : reply;
  }

  const parsed = moves.find(({ name }) => name === call.tool)?.input.safeParse(call.input);
  if (!parsed) return correct(`There is no tool named ${call.tool}.`);
  return parsed.success
    ? parsed.data
    : correct(`The arguments of ${call.tool} were wrong:\n${z.prettifyError(parsed.error)}`);
}

/** The model is told what it cannot see or has not done, but whether the person hears of it is not left to the model. */
function caveatOn(
  reply: string,
  { attachments }: Message,
  { unseen }: Images,
  blind = false,
): Phrase | undefined {
  const unread = attachments.map(({ name }) => name).filter((name) => !isPicture(name));

  if (claimsArrangement(reply)) return (w) => w.chat.nothingArranged;
  if (blind && attachments.length > 0) return (w) => w.model.blind;
  if (unseen.length > 0) return (w) => w.chat.unseen(unseen);
  return unread.length > 0 && !/[?？]/.test(reply) ? (w) => w.chat.unopened(unread) : undefined;
}
