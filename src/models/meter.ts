import type { Config, ModelConfig } from '../contracts/config.ts';
import { dayOf } from '../contracts/text.ts';
import type { Db } from '../store/schema.ts';
import { budgetReached, type Reached } from './budgets.ts';
import type { Call } from './models.ts';
import type { Reply } from './provider.ts';
import { recordUsage, type Spender } from './usage.ts';

/** Stands before and after each model call. */
export class Meter {
  constructor(
    private readonly db: Db,
    private readonly config: Pick<Config, 'budgets' | 'timezone'>,
  ) {}

  async reached(call: Spender): Promise<Reached | undefined> {
    return (await call.allowance?.()) ?? budgetReached(this.db, this.config, call);
  }

  record(
    call: Spender & Pick<Call, 'purpose'>,
    model: Pick<ModelConfig, 'model' | 'price'>,
    reply: Pick<Reply, 'inputTokens' | 'outputTokens'>,
  ): Promise<void> {
    return recordUsage(this.db, call, model, reply, dayOf(Date.now(), this.config.timezone));
  }
}
