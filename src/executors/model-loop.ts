// The `model` executor. Each reply and each result is in the transcript before the next step, and the loop
// decides what to do from the transcript alone, so a run that waited or crashed goes on where it was.

import type { ModelMessage, ToolCallPart } from 'ai';
import { z } from 'zod';
import type { Assignment, Executor, Outcome } from '../contracts/executor.ts';
import { reportSchema } from '../contracts/report.ts';
import type { ToolResult, ToolSpec } from '../contracts/tool.ts';
import { callsIn, noted, noteOn, said, textIn } from '../models/messages.ts';
import { type Call, ModelsDown, NoAnswer, OverBudget } from '../models/models.ts';
import type { Completion, Prompt } from '../models/provider.ts';
import { WORDS } from '../outbox/wording.ts';
import { activityOf, progressOf } from '../tools/activity.ts';
import { wrongArguments } from '../tools/call.ts';
import { Compression } from './compression.ts';
import { briefPrompt, lookupPrompt, systemPrompt } from './expert-prompt.ts';
import { closeCalls, isMessage, resultMessage, succeeded, unanswered } from './history.ts';
import { showImages } from './input-images.ts';
import { dragsOn, ESCALATE, escalation, isLookup, reachesBeyond, withShortBrief } from './lookup.ts';
import { rutOf } from './ruts.ts';

type Add = (...messages: ModelMessage[]) => Promise<void>;

const MOST_STEPS_LISTED = 20;

/** The tools that end the loop. Their arguments are the outcome. */
export const ENDINGS: ToolSpec<Outcome>[] = [
  {
    name: 'report',
    description: 'Hand in the result. This ends your work.',
    input: reportSchema.transform((report) => ({ kind: 'report', report })),
  },
  {
    name: 'ask_user',
    description: 'Ask the person one question, and wait for the answer.',
    input: z
      .object({ question: z.string().min(1), options: z.array(z.string().min(1)).max(5).default([]) })
      .transform((asked) => ({ kind: 'wait', wait: { for: 'answer', ...asked } })),
  },
];

/** After this, the last call is no longer what it is doing. */
const LONG_THOUGHT_MS = 20_000;

const withPath = z.object({ path: z.string() });
const pathOf = (input: unknown) => withPath.safeParse(input).data?.path;

/** The brief and what the person has said since outlast any trimming. */
const pinned = (message: ModelMessage) =>
  message.role === 'user' ? noted(message, { pinned: true }) : message;

export class ModelLoop implements Executor {
  constructor(
    private readonly ask: (prompt: Prompt & Pick<Call, 'tier'>, signal: AbortSignal) => Promise<Completion>,
    private readonly today: string,
  ) {}

  async run(assignment: Assignment): Promise<Outcome> {
    const { brief, transcript, lookupTools = [] } = assignment;
    const current = transcript.current.filter(isMessage);
    const add: Add = async (...messages) => {
      await transcript.append(messages);
      current.push(...messages);
    };

    if (current.length === 0) await add(noted(said(briefPrompt(brief)), { lookup: lookupTools.length > 0 }));

    const outcome = isLookup(current) ? await this.lookUp(assignment, current, add) : undefined;
    return outcome ?? this.work(assignment, current, add);
  }

  private async reply(prompt: Prompt, { tier, signal, brief, progress }: Assignment): Promise<ModelMessage> {
    const slow = setTimeout(progress, LONG_THOUGHT_MS, WORDS[brief.language].activity.thinking);
    try {
      return (await this.ask({ ...prompt, tier: tier.group, effort: tier.effort }, signal)).message;
    } finally {
      clearTimeout(slow);
    }
  }

  /** Undefined where the run has to go on by the full path. */
  private async lookUp(
    assignment: Assignment,
    current: ModelMessage[],
    add: Add,
  ): Promise<Outcome | undefined> {
    const { brief, card, pack, transcript, lookupTools = [] } = assignment;
    const system = await lookupPrompt(card, pack, this.today);
    const tools = [...lookupTools, ESCALATE];

    // The endings are not worth their tokens here, but a pack's instructions may still lead a model to one.
    while (!reachesBeyond(current, [...lookupTools, ...ENDINGS])) {
      const outcome = await act(assignment, current, add);

      current.push(...(await transcript.hear(said)));
      if (!isLookup(current)) return undefined;
      if (outcome) return outcome;
      if (dragsOn(current)) break;

      try {
        const messages = withShortBrief(current, brief).map(pinned);
        await add(await this.reply({ system, messages, tools }, assignment));
      } catch (error) {
        // The full path knows how to wait.
        if (error instanceof ModelsDown) break;
        throw error;
      }
    }

    await add(...escalation(current));
    return undefined;
  }

  private async work(assignment: Assignment, current: ModelMessage[], add: Add): Promise<Outcome> {
    const { brief, card, pack, workspace, transcript } = assignment;
    const w = WORDS[brief.language];
    const system = await systemPrompt(card, pack, this.today);
    const tools = [...assignment.tools, ...ENDINGS];
    const earlier = transcript.earlier.filter(isMessage);
    const compression = new Compression(transcript, async (system, text) => {
      return (await this.ask({ system, messages: [said(text)], tier: 'economy' }, assignment.signal)).text;
    });

    for (;;) {
      const outcome = await act(assignment, current, add);

      // Words that came in the meantime may change the result, so they are heard before it is handed in.
      const heard = await transcript.hear(said);
      current.push(...heard);

      const { shown, unshown } = await showImages(current, brief.inputs, workspace);
      if (outcome && heard.length === 0) {
        return withRisks(outcome, [
          ...(wasBlind(current) ? [w.model.blind] : []),
          ...(unshown.length > 0 ? [w.model.unshown(unshown)] : []),
        ]);
      }

      const { stop, warning } = rutOf(current, tools);
      if (stop) return { kind: 'failure', reason: stop(w) };

      try {
        const history = await compression.shorten([...earlier, ...shown.map(pinned)]);
        const messages = closeCalls([...history, ...(warning ? [said(warning)] : [])], standIn);
        await add(await this.reply({ system, messages, tools }, assignment));
      } catch (error) {
        if (!(error instanceof ModelsDown)) throw error;

        if (error instanceof OverBudget) return error.outcome(w);

        const { retryInMs } = error;
        if (retryInMs !== undefined) return { kind: 'outage', reason: error.phrase(w), retryInMs };

        const steps = succeeded(current).map(({ toolName: tool, input }) => activityOf({ tool, input }, w));
        if (!(error instanceof NoAnswer) || steps.length === 0)
          return { kind: 'failure', reason: error.phrase(w) };

        // The list stands in for the model's last words, and is handed in as they would have been.
        await add({
          role: 'assistant',
          content: w.model.wentQuiet([...new Set(steps)].slice(-MOST_STEPS_LISTED)),
        });
      }
    }
  }
}

/** Does what the model's last reply asks for and is not yet done. Returns the outcome, if that reply has one. */
async function act(
  { call, progress, brief, inClone }: Assignment,
  current: ModelMessage[],
  add: Add,
): Promise<Outcome | undefined> {
  const index = current.findLastIndex(({ role }) => role !== 'tool');
  const reply = current[index];
  if (reply?.role !== 'assistant') return undefined;

  const calls = callsIn(reply);
  if (calls.length === 0) return plainReport(textIn(reply), current, inClone);

  // Some providers number their calls afresh in each reply, so a step is named by its place.
  const steps = calls.map(({ toolName, input }, at) => ({ id: `${index}.${at}`, tool: toolName, input }));

  let outcome: Outcome | undefined;
  for (const open of unanswered(current, index)) {
    const { toolName: tool, input } = open;
    const ending = ENDINGS.find(({ name }) => name === tool)?.input.safeParse(input);

    if (ending?.success) {
      outcome ??= ending.data;
    } else if (ending) {
      await add(resultMessage(open, wrongArguments(ending.error)));
    } else {
      progress(progressOf({ tool, input }, WORDS[brief.language]));
      const at = calls.indexOf(open);
      await add(resultMessage(open, await call({ id: `${index}.${at}`, tool, input }, steps)));
    }
  }
  return outcome;
}

/** A model that ends in plain text has still reported, and the files that it wrote go with the text. */
function plainReport(text: string, current: ModelMessage[], inClone = false): Outcome {
  const written = succeeded(current)
    .filter(({ toolName }) => toolName === 'write_file' || toolName === 'edit_file')
    .flatMap(({ input }) => pathOf(input) ?? [])
    .filter((path) => !/^[/~]/.test(path) && (!inClone || path.startsWith('.output/')));

  return {
    kind: 'report',
    report: { text: text.trim(), files: [...new Set(written)], sources: [], risks: [] },
  };
}

function wasBlind(current: ModelMessage[]): boolean {
  const last = current.findLast((message) => noteOn(message, 'author'));
  return last !== undefined && noteOn(last, 'blind') === true;
}

function withRisks(outcome: Outcome, risks: string[]): Outcome {
  if (outcome.kind !== 'report') return outcome;
  return { ...outcome, report: { ...outcome.report, risks: [...outcome.report.risks, ...risks] } };
}

function standIn({ toolName }: ToolCallPart): ToolResult {
  if (ENDINGS.some(({ name }) => name === toolName))
    return { ok: true, text: 'Received. What comes next is below.' };
  return { ok: false, text: 'The run was stopped before this call had a result.' };
}
