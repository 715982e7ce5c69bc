import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Redact } from '../config/secrets.ts';
import type { ModelConfig, ModelGroups } from '../contracts/config.ts';
import type { Outcome } from '../contracts/executor.ts';
import { oneLine } from '../contracts/text.ts';
import { type Phrase, Refusal, type Words } from '../outbox/wording.ts';
import type { Schema } from '../store/schema.ts';
import type { Reached } from './budgets.ts';
import { isOutage } from './cooling.ts';
import { type Clock, Entry } from './entry.ts';
import { Fault } from './faults.ts';
import { hasImage } from './images.ts';
import type { Meter } from './meter.ts';
import type { Completion, Prompt } from './provider.ts';
import type { Spender } from './usage.ts';

type Purpose = Exclude<Schema['usage']['purpose'], 'embedding'>;

export interface Call extends Prompt, Spender {
  purpose: Purpose;
  /** Replaces the group that its purpose would use. */
  tier?: keyof ModelGroups;
  /** An expert's own models, which replace the gateway's. */
  groups?: ModelGroups;
  /** Told the visible text so far, as it streams. It starts again from nothing if another model takes over. */
  onText?(text: string): void;
  signal: AbortSignal;
}

/** A person waits for a turn, so its model gets less time to think. */
const NEEDS: Record<Purpose, { tier: keyof ModelGroups; silenceMs: number }> = {
  turn: { tier: 'economy', silenceMs: 45_000 },
  review: { tier: 'economy', silenceMs: 90_000 },
  memory: { tier: 'economy', silenceMs: 90_000 },
  card: { tier: 'economy', silenceMs: 90_000 },
  run: { tier: 'strong', silenceMs: 180_000 },
};

/** A call whose purpose, spender and models are already settled. */
export type AskModel = (prompt: Prompt) => Promise<Completion>;

/** One call to a model, which has no tools. */
export type Write = (system: string, text: string) => Promise<string>;

export class ModelsDown extends Refusal {
  constructor(
    phrase: Phrase,
    /** When another try could work. Absent where this very call can never succeed. */
    readonly retryInMs?: number,
  ) {
    super(phrase);
  }
}

/** The models respond, but with nothing that can be used: empty or overlong replies, or unreadable calls. */
export class NoAnswer extends ModelsDown {}

export class OverBudget extends ModelsDown {
  constructor(readonly reached: Reached) {
    super((w) => w.budget.reached[reached.budget](w.budget[reached.unit](reached.limit)));
  }

  /** A person can raise a budget or wait for tomorrow. What a plan allows is final. */
  outcome(w: Words): Outcome {
    const { budget, unit, more = 0 } = this.reached;
    if (budget === 'plan' || budget === 'step') return { kind: 'failure', reason: this.phrase(w) };

    const wait = { question: this.phrase(w), options: [] };
    if (budget !== 'task') return { kind: 'wait', wait: { ...wait, for: 'daily budget' } };
    return { kind: 'wait', wait: { ...wait, for: 'task budget', more: w.budget[unit](more) } };
  }
}

interface Timing extends Clock {
  /** Replaces the limit of every purpose. */
  silenceMs?: number;
}

const REAL_TIME: Timing = { now: () => Date.now(), sleep: (ms, signal) => sleep(ms, undefined, { signal }) };

export class Models {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly groups: ModelGroups,
    private readonly meter: Meter,
    private readonly redact: Redact,
    private readonly log: Logger,
    private readonly timing = REAL_TIME,
  ) {
    for (const config of [...groups.economy, ...groups.strong]) this.entry(config);
  }

  available(groups?: ModelGroups): boolean {
    return this.candidates('strong', groups).length > 0;
  }

  /** The gateway's models, and experts' own once they have been wanted. A problem stands until a call succeeds. */
  status(): { model: string; problem?: string; coolingMs: number }[] {
    return [...this.entries.values()].map(({ config, cooling, coolingMs }) => ({
      model: config.model,
      problem: cooling && this.printable(cooling.problem),
      coolingMs,
    }));
  }

  /** Tries each model of the group in turn. Rejects with `ModelsDown`, or with the signal's reason. */
  async ask(call: Call): Promise<Completion> {
    const reached = await this.meter.reached(call);
    if (reached) throw new OverBudget(reached);

    const { purpose, signal } = call;
    const { tier, silenceMs } = NEEDS[purpose];
    // A run's economy group has the strong one behind it, and never the reverse.
    const tiers = purpose === 'run' ? [call.tier ?? tier, tier] : [call.tier ?? tier];
    const configs = tiers.flatMap((each) => this.candidates(each, call.groups));
    const group = [...new Set(configs.map((config) => this.entry(config)))];
    const show = call.onText && onChange(call.onText);
    const faults = new Map<Entry, Fault>();

    for (const { entry, blind } of lineUp(group, call.messages.some(hasImage))) {
      signal.throwIfAborted();

      // Only a refusal is a reason to ask the same model again without the images.
      const earlier = faults.get(entry)?.kind;
      if (entry.coolingMs > 0 || (earlier && (earlier === 'unusable' || isOutage(earlier)))) continue;

      const answer = await entry.ask({
        prompt: call,
        blind,
        alone: group.length === 1,
        silenceMs: this.timing.silenceMs ?? silenceMs,
        signal,
        show,
        spent: (reply) => this.meter.record(call, entry.config, reply),
      });
      if (!(answer instanceof Fault)) return answer;

      faults.set(entry, answer);
      this.log.warn(
        { task: call.task, model: entry.config.model, purpose, fault: answer.kind },
        answer.message,
      );
    }
    throw this.failure(group, faults);
  }

  /** For notes and summaries: text in, text out. */
  writer(whose: Spender & Pick<Call, 'groups'>, signal: AbortSignal): Write {
    return async (system, content) =>
      (await this.ask({ ...whose, system, messages: [{ role: 'user', content }], purpose: 'memory', signal }))
        .text;
  }

  /** A model with no fault in this call was skipped, because it was cooling. */
  private failure(group: Entry[], faults: Map<Entry, Fault>): ModelsDown {
    if (group.length === 0) return new ModelsDown((w) => w.model.missing);

    const problemOf = (entry: Entry) => faults.get(entry)?.message ?? entry.cooling?.problem ?? '';
    const problems = group
      .map((entry) => `${entry.config.model}: ${this.printable(problemOf(entry))}`)
      .join('; ');

    const waits = group
      .filter((entry) => isOutage(faults.get(entry)?.kind ?? 'passing'))
      .map(({ coolingMs }) => Math.max(coolingMs, 1));
    if (waits.length > 0) return new ModelsDown((w) => w.model.down(problems), Math.min(...waits));

    return [...faults.values()].some(({ kind }) => kind === 'unusable')
      ? new NoAnswer((w) => w.model.noAnswer(problems))
      : new ModelsDown((w) => w.model.refused(problems));
  }

  private printable(problem: string): string {
    return oneLine(this.redact(problem), 160);
  }

  private candidates(tier: keyof ModelGroups, own?: ModelGroups): ModelConfig[] {
    const choices = [own, this.groups].flatMap((groups) =>
      groups ? [groups[tier], groups.strong, groups.economy] : [],
    );
    return choices.find((group) => group.length > 0) ?? [];
  }

  /** The same model in two groups is one entry, so both know when it is down. */
  private entry(config: ModelConfig): Entry {
    const { provider, baseUrl, apiKey, model, vision, price } = config;
    const key = JSON.stringify([provider, baseUrl, apiKey, model, vision, price]);
    const entry = this.entries.get(key) ?? new Entry(config, this.timing);

    this.entries.set(key, entry);
    return entry;
  }
}

/** With images, the models that see go first, then those that may, and then each without the images. */
function lineUp(group: Entry[], withImages: boolean): { entry: Entry; blind: boolean }[] {
  if (!withImages) return group.map((entry) => ({ entry, blind: false }));

  const seeing = [true, undefined].flatMap((wanted) => group.filter(({ sees }) => sees === wanted));
  return [
    ...seeing.map((entry) => ({ entry, blind: false })),
    ...group.map((entry) => ({ entry, blind: true })),
  ];
}

function onChange(tell: (text: string) => void): (text: string) => void {
  let told = '';

  return (text) => {
    if (text !== told) tell(text);
    told = text;
  };
}
