// An OpenAI-compatible embeddings endpoint. Routing works without it, so a failure is only logged.

import type { Logger } from 'pino';
import type { Config } from '../contracts/config.ts';
import { clip, dayOf, messageOf } from '../contracts/text.ts';
import { StoreDown } from '../store/down.ts';
import { type Owner, ownedBy } from '../store/owner.ts';
import type { Db } from '../store/schema.ts';

const LONGEST_TEXT = 500;
const TIME_LIMIT_MS = 30_000;
const REST_MS = 30_000;

export class Embedder {
  private restsUntil = 0;

  constructor(
    private readonly db: Db,
    private readonly config: NonNullable<Config['embeddings']>,
    private readonly timeZone: string | undefined,
    private readonly log: Logger,
  ) {}

  get model(): string {
    return this.config.model;
  }

  /** Undefined if the endpoint fails, or failed a moment ago. */
  async embed(texts: string[], owner: Owner, signal: AbortSignal): Promise<number[][] | undefined> {
    if (Date.now() < this.restsUntil) return undefined;

    const { baseUrl: baseURL, apiKey, model, price } = this.config;
    const [{ embedMany }, { createOpenAICompatible }] = await Promise.all([
      import('ai'),
      import('@ai-sdk/openai-compatible'),
    ]);

    try {
      const { embeddings, usage } = await embedMany({
        model: createOpenAICompatible({ name: 'embeddings', baseURL, apiKey }).embeddingModel(model),
        values: texts.map((text) => clip(text, LONGEST_TEXT)),
        maxRetries: 0,
        abortSignal: AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MS)]),
      });
      if (embeddings.length !== texts.length) throw new Error('it gave the wrong number of embeddings');

      const tokens = Math.round(usage.tokens || 0);
      const spent = {
        input_tokens: tokens,
        output_tokens: 0,
        cost: price === undefined ? null : Math.round(tokens * price),
      };
      await this.db
        .insertInto('usage')
        .values({
          ...ownedBy(owner),
          day: dayOf(Date.now(), this.timeZone),
          purpose: 'embedding',
          model,
          ...spent,
        })
        .execute();
      return embeddings;
    } catch (error) {
      if (error instanceof StoreDown) throw error;

      this.restsUntil = Date.now() + REST_MS;
      this.log.warn({ model }, `no embeddings: ${messageOf(error)}`);
      return undefined;
    }
  }
}
