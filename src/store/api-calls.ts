// Feishu counts API calls against a monthly quota, so the gateway counts them too.

import type { Adapter } from '../contracts/adapter.ts';
import { dayOf } from '../contracts/text.ts';
import type { Db } from './schema.ts';

export class ApiCalls {
  private readonly stored = new Map<string, number>();

  constructor(
    private readonly db: Db,
    private readonly platforms: Adapter[],
  ) {}

  /** Adds the calls that were made since the last time. */
  async store(): Promise<void> {
    for (const adapter of this.platforms) {
      const { platform } = adapter;
      const total = adapter.status().calls;
      const calls = total - (this.stored.get(platform) ?? 0);
      if (calls === 0) continue;

      this.stored.set(platform, total);
      await this.db
        .insertInto('api_calls')
        .values({ platform, month: thisMonth(), calls })
        .onConflict((conflict) =>
          conflict
            .columns(['platform', 'month'])
            .doUpdateSet((row) => ({ calls: row('api_calls.calls', '+', calls) })),
        )
        .execute();
    }
  }

  async thisMonth(platform: string): Promise<number> {
    await this.store();

    const row = await this.db
      .selectFrom('api_calls')
      .select('calls')
      .where('platform', '=', platform)
      .where('month', '=', thisMonth())
      .executeTakeFirst();
    return row?.calls ?? 0;
  }
}

function thisMonth(): string {
  return dayOf(Date.now()).slice(0, 7);
}
