import type { Logger } from 'pino';
import type { Redact } from '../config/secrets.ts';
import type { ModelConfig, ModelGroups } from '../contracts/config.ts';
import { messageOf, oneLine } from '../contracts/text.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';
import { type Owner, ownedBy } from '../store/owner.ts';
import type { Db, Schema } from '../store/schema.ts';
import type { Completion, Prompt } from './provider.ts';

type Purpose = Schema['usage']['purpose'];

export interface Call extends Prompt {
  purpose: Purpose;
  /** Whose spend it is. */
  owner: Owner;
  run?: number;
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
  run: { tier: 'strong', silenceMs: 180_000 },
};

export class ModelsDown extends Refusal {
  constructor(
    phrase: Phrase,
    /** When another try could work. Absent where this very call can never succeed. */
    readonly retryInMs?: number,
  ) {
    super(phrase);
  }
}

export class Models {
  constructor(
    private readonly groups: ModelGroups,
    private readonly db: Db,
    private readonly redact: Redact,
    private readonly log: Logger,
  ) {}

  available(groups?: ModelGroups): boolean {
    return this.candidates('strong', groups).length > 0;
  }

  /** Tries each model of the group in turn. Rejects with `ModelsDown`, or with the signal's reason. */
  async ask(call: Call): Promise<Completion> {
    const { tier, silenceMs } = NEEDS[call.purpose];
    const { complete } = await import('./provider.ts');
    const problems: string[] = [];

    for (const model of this.candidates(tier, call.groups)) {
      const completion = await complete(model, call, silenceMs, call.signal).catch((error) => {
        call.signal.throwIfAborted();
        problems.push(`${model.model}: ${oneLine(this.redact(describe(error)), 160)}`);
        this.log.warn({ model: model.model, purpose: call.purpose }, describe(error));
      });
      if (!completion) continue;

      await this.recordUsage(call, model, completion);
      return completion;
    }
    throw new ModelsDown((w) => (problems.length > 0 ? w.model.down(problems.join('; ')) : w.model.missing));
  }

  private candidates(tier: keyof ModelGroups, own?: ModelGroups): ModelConfig[] {
    const choices = [own, this.groups].flatMap((groups) =>
      groups ? [groups[tier], groups.strong, groups.economy] : [],
    );
    return choices.find((group) => group.length > 0) ?? [];
  }

  private async recordUsage(call: Call, { model, price }: ModelConfig, used: Completion): Promise<void> {
    await this.db
      .insertInto('usage')
      .values({
        ...ownedBy(call.owner),
        run_id: call.run,
        purpose: call.purpose,
        model,
        input_tokens: used.inputTokens,
        output_tokens: used.outputTokens,
        cost: price && Math.round(used.inputTokens * price.input + used.outputTokens * price.output),
      })
      .execute();
  }
}

/** An error in the middle of a stream arrives as the provider's own JSON, not as an `Error`. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return typeof error === 'object' ? JSON.stringify(error) : messageOf(error);
  return 'statusCode' in error && error.statusCode
    ? `HTTP ${error.statusCode}, ${error.message}`
    : error.message;
}
