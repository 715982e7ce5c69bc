// The `acp` executor: a coding agent, which lives only while it works. Each turn tells it the journal's news. A run
// that must wait ends it, and whatever comes next starts it again on the same conversation.

import type { StopReason } from '@agentclientprotocol/sdk';
import type { Assignment, Executor, Outcome } from '../../contracts/executor.ts';
import type { Meter } from '../../models/meter.ts';
import { OverBudget } from '../../models/models.ts';
import type { Spender } from '../../models/usage.ts';
import { Refusal, WORDS } from '../../outbox/wording.ts';
import type { Sandbox } from '../../tools/sandbox.ts';
import { agentPrompt, briefPrompt } from '../expert-prompt.ts';
import type { Agent } from './agent.ts';
import { type Connected, connect } from './connect.ts';
import { answerLater, makeCall, toolsFor } from './gateway-calls.ts';
import { Journal, type Line, news } from './journal.ts';
import type { Tokens } from './session.ts';
import type { Serve } from './tool-server.ts';
import { PAUSED, Turn } from './turn.ts';

/** How long an agent has to stop when it is told to. */
const CANCEL_MS = 10_000;

/** Turns in a row that may end with nothing to show. */
const MOST_IDLE_TURNS = 3;

const GO_ON = 'Go on with the task, and finish by calling `report`.';

export class AgentExecutor implements Executor {
  private turn?: Turn;

  constructor(
    private readonly agent: Agent,
    private readonly sandbox: Sandbox,
    private readonly meter: Meter,
    private readonly spender: Spender,
    private readonly today: string,
  ) {}

  async run(assignment: Assignment): Promise<Outcome> {
    const { brief, transcript, signal } = assignment;
    const journal = new Journal(this.agent.id, transcript);

    if (journal.news.length === 0) await journal.write(news(briefPrompt(brief)));
    if (journal.report && !(await journal.hear())) return { kind: 'report', report: journal.report };

    const serve: Serve = async (...call) => this.turn?.serve(...call) ?? PAUSED;
    const offer = { tools: toolsFor(assignment), serve, session: journal.session };
    let connected: Connected | undefined;

    try {
      connected = await connect(this.agent, assignment, this.sandbox, offer);
      return await this.converse(connected, assignment, journal);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Refusal) return { kind: 'failure', reason: error.phrase(WORDS[brief.language]) };
      throw error;
    } finally {
      await connected?.close();
    }
  }

  private async converse(connected: Connected, assignment: Assignment, journal: Journal): Promise<Outcome> {
    const { id } = connected.session;
    const w = WORDS[assignment.brief.language];

    if (id !== journal.session) {
      if (journal.isBriefed) await assignment.tell(w.agent.forgot(this.agent.title));
      await journal.write({ is: 'session', id });
    }

    // Before the person is heard: the risk gate refuses an act while they have words waiting, which may be against it.
    const open = journal.openCall;
    if (open) await answerLater(journal, open, await makeCall(assignment, open));
    await journal.hear();

    for (let idle = 0; idle < MOST_IDLE_TURNS; ) {
      // An agent calls its model itself, so its spending is known only between turns.
      const reached = await this.meter.reached(this.spender);
      if (reached) return new OverBudget(reached).outcome(w);

      const { turn, stopReason } = await this.takeTurn(connected, assignment, journal);

      // News that came in the meantime may change the result, so it is told before anything is handed in.
      await journal.hear();
      if (journal.untold.length > 0) continue;

      const outcome = turn.handedIn ?? (stopReason === 'end_turn' ? turn.lastWords : undefined);
      if (outcome?.kind === 'report') await journal.write({ is: 'report', report: outcome.report });
      if (outcome) return outcome;
      if (stopReason === 'refusal') return { kind: 'failure', reason: w.agent.declined(this.agent.title) };

      // Some agents give up their turn at a refusal, and are never told the reason.
      await journal.write(...turn.refusals.map(news));
      idle += 1;
    }
    return { kind: 'failure', reason: w.agent.noResult(this.agent.title) };
  }

  private async takeTurn({ session, explain }: Connected, assignment: Assignment, journal: Journal) {
    const { agent } = this;
    const told: Line = { is: 'told', count: journal.news.length };
    const text = await this.promptFor(assignment, journal);

    const turn = new Turn(agent, assignment, journal);
    let deadline: NodeJS.Timeout | undefined;
    const cancel = () => {
      session.cancel();
      deadline = setTimeout(
        () => session.close(new Refusal((w) => w.agent.wouldNotStop(agent.title))),
        CANCEL_MS,
      );
    };

    this.turn = turn;
    turn.interrupted.addEventListener('abort', cancel);
    const ending = await session.prompt(text, turn).catch((error: unknown) => ({ error }));
    turn.interrupted.removeEventListener('abort', cancel);
    clearTimeout(deadline);
    this.turn = undefined;

    await turn.settled();
    assignment.signal.throwIfAborted();

    // Some agents answer a cancel with an error, and work that was handed in is not lost to one.
    const isExcused = turn.interrupted.aborted || turn.handedIn;
    if ('error' in ending && !isExcused) throw new Refusal(await explain(ending.error));

    const { stopReason, tokens }: { stopReason: StopReason; tokens?: Tokens } =
      'error' in ending ? { stopReason: 'cancelled' } : ending;
    const model = agent.model?.[assignment.tier.group] ?? agent.id;
    if (tokens) await this.meter.record({ ...this.spender, purpose: 'run' }, { model }, tokens);

    await journal.write(told);
    if (turn.halt) throw turn.halt.error;
    return { turn, stopReason };
  }

  private async promptFor({ card, pack }: Assignment, journal: Journal): Promise<string> {
    if (journal.isBriefed) return [...journal.untold, GO_ON].join('\n\n');

    const past = journal.past.length > 0 ? ['# Earlier in this task', ...journal.past] : [];
    return [await agentPrompt(card, pack, this.today), ...past, '# Your task', ...journal.news].join('\n\n');
  }
}
