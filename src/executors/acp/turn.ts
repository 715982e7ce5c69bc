// One turn of an agent: from a prompt until it stops, or is stopped because a person must be heard first.
// What it asks of the gateway is dealt with in order, one thing at a time.

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { Assignment, Outcome } from '../../contracts/executor.ts';
import { oneLine } from '../../contracts/text.ts';
import type { ToolResult } from '../../contracts/tool.ts';
import { Refusal, WORDS } from '../../outbox/wording.ts';
import { progressOf } from '../../tools/activity.ts';
import { wrongArguments } from '../../tools/call.ts';
import { ENDINGS } from '../model-loop.ts';
import { type Agent, commandsOf } from './agent.ts';
import { answerLater, beginCall, makeCall } from './gateway-calls.ts';
import type { Journal } from './journal.ts';
import { changesFiles, isGatewayCall, printedSoFar, resultOf, stepOf, writtenBy } from './own-calls.ts';
import { rulingOn } from './permissions.ts';
import type { Listener } from './session.ts';

export const PAUSED: ToolResult = {
  ok: false,
  text: 'Paused by the gateway. End your turn now: your next message will say how to go on.',
};

export class Turn implements Listener {
  /** What the agent handed in with `report` or `ask_user`. */
  handedIn?: Outcome;
  /** What the run must end with, once the agent has stopped. */
  halt?: { error: unknown };
  /** Why each of its requests was refused. */
  readonly refusals: string[] = [];

  private readonly interruption = new AbortController();
  private readonly calls = new Map<string, ToolCallUpdate>();
  private readonly printed = new Map<string, string>();
  private readonly refused = new Set<string>();
  private readonly inClone: boolean;
  private message = { id: '', text: '' };
  private hasFailed = false;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly agent: Agent,
    private readonly assignment: Assignment,
    private readonly journal: Journal,
  ) {
    this.inClone = existsSync(join(assignment.workspace, '.git'));
  }

  /** Aborts when the agent should stop what it is doing. */
  get interrupted(): AbortSignal {
    return this.interruption.signal;
  }

  /** Resolves once all that the agent has asked for so far is dealt with. */
  async settled(): Promise<void> {
    await this.queue;
  }

  /** Its last message, if it said anything after its last call, with the files that it wrote and no diff will show. */
  get lastWords(): Outcome | undefined {
    const { workspace, brief } = this.assignment;
    const text = this.message.text.trim();
    if (this.hasFailed)
      return {
        kind: 'failure',
        reason: WORDS[brief.language].agent.failed(this.agent.title, oneLine(text, 300)),
      };

    const written = [...this.calls.values()].flatMap((call) => writtenBy(call, workspace));
    const files = [...new Set(written)]
      .filter((path) => !this.inClone || path.startsWith('.output/'))
      .filter((path) => existsSync(join(workspace, path)));

    return text ? { kind: 'report', report: { text, files, sources: [], risks: [] } } : undefined;
  }

  update(update: SessionUpdate): void {
    if (this.agent.failureSign?.safeParse(update._meta).success) this.hasFailed = true;

    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      if (this.agent.notice?.test(update.content.text)) return;

      const id = update.messageId ?? '';
      this.message = { id, text: (id === this.message.id ? this.message.text : '') + update.content.text };
    }
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update')
      this.follow(update);
  }

  async permits(request: ToolCallUpdate): Promise<boolean> {
    const { assignment, journal } = this;
    const call = this.merge(request);

    const allowed = await this.unlessInterrupted(async () => {
      const ruling = await rulingOn(call, assignment);
      if (ruling.is === 'allowed') return true;

      if (ruling.is === 'refused') {
        this.refusals.push(`"${call.title}" was refused: ${ruling.why}`);
        return false;
      }

      // The gateway runs the command itself, so that it is run once, and exactly as it was approved.
      const step = await beginCall(journal, 'shell', { command: ruling.command });
      await answerLater(journal, step, await makeCall(assignment, step));
      this.interruption.abort();
      return false;
    });

    if (!allowed) this.refused.add(call.toolCallId);
    return allowed ?? false;
  }

  async serve(tool: string, input: unknown, givenUp: AbortSignal): Promise<ToolResult> {
    const { assignment, journal } = this;

    const answer = await this.unlessInterrupted(async () => {
      const ending = ENDINGS.find(({ name }) => name === tool)?.input.safeParse(input);
      if (ending) return ending.success ? this.handIn(ending.data) : wrongArguments(ending.error);

      const step = await beginCall(journal, tool, input);
      const result = await makeCall(assignment, step);
      await this.listen();

      const isAwaited = !givenUp.aborted && !this.interrupted.aborted;
      await (isAwaited ? journal.write({ is: 'answered', id: step.id }) : answerLater(journal, step, result));
      return isAwaited ? result : PAUSED;
    });
    return answer ?? PAUSED;
  }

  private handIn(outcome: Outcome): ToolResult {
    this.handedIn = outcome;
    if (outcome.kind === 'report') return { ok: true, text: 'Received. End your turn now.' };

    this.interruption.abort();
    return PAUSED;
  }

  private follow(update: ToolCallUpdate): void {
    const { card, workspace, brief, progress, note } = this.assignment;
    const before = this.calls.get(update.toolCallId);
    const call = this.merge(update);
    const printed = printedSoFar(update, this.printed.get(call.toolCallId));
    this.printed.set(call.toolCallId, printed);

    if (!before) this.message = { id: '', text: '' };
    if (isGatewayCall(call) || call.kind === 'think' || (before && hasEnded(before))) return;

    const step = stepOf(call, workspace);
    progress(progressOf(step, WORDS[brief.language]));
    if (!hasEnded(call) || this.refused.has(call.toolCallId)) return;

    void this.inOrder(async () => {
      const effect = call.kind === 'execute' || changesFiles(call) ? 'workspace' : 'read';
      await note({ ...step, id: randomUUID() }, effect, resultOf(call, printed));

      if (call.kind === 'execute' && call.status === 'completed' && commandsOf(card) !== 'free')
        throw new Refusal((w) => w.agent.didNotAsk(this.agent.title));
      if (!this.interrupted.aborted) await this.listen();
    });
  }

  /** An update gives only what has changed, and some agents send one with no call before it. */
  private merge(update: ToolCallUpdate): ToolCallUpdate {
    const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const call = {
      toolCallId: update.toolCallId,
      ...this.calls.get(update.toolCallId),
      ...Object.fromEntries(given),
    };

    this.calls.set(call.toolCallId, call);
    return call;
  }

  /** The protocol has no way to add to a turn, so the person's words end it, and begin the next. */
  private async listen(): Promise<void> {
    if (await this.journal.hear()) this.interruption.abort();
  }

  private unlessInterrupted<T>(work: () => Promise<T>): Promise<T | undefined> {
    return this.inOrder(async () => (this.interrupted.aborted ? undefined : work()));
  }

  private inOrder<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.queue.then(work).catch((error) => {
      this.halt ??= { error };
      this.interruption.abort();
      return undefined;
    });

    this.queue = done;
    return done;
  }
}

const hasEnded = ({ status }: ToolCallUpdate) => status === 'completed' || status === 'failed';
