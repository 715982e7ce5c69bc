import type { Client } from '@larksuiteoapi/node-sdk';
import { z } from 'zod';
import type { FeishuConfig } from '../../src/contracts/config.ts';
import { is } from './errors.ts';
import { credentials, lark } from './sdk.ts';

const botInfo = z.object({ bot: z.object({ open_id: z.string() }) });

/** The REST client, with a token that is dropped once Feishu has refused it. */
export class FeishuApi {
  private readonly client: Client;
  private token?: { value: unknown; until: number };
  private bot?: string;

  constructor(config: FeishuConfig) {
    this.client = new lark.Client({
      ...credentials(config),
      cache: {
        get: async () => (this.token && Date.now() < this.token.until ? this.token.value : undefined),
        set: async (_key, value, until = 0) => {
          this.token = { value, until };
          return true;
        },
      },
    });
  }

  async call<T>(request: (client: Client) => Promise<T>): Promise<T> {
    try {
      return await request(this.client);
    } catch (error) {
      if (!is(error, 'staleToken')) throw error;
      this.token = undefined;
      return request(this.client);
    }
  }

  /** The bot's own open id. It is asked for once, since every call counts against a monthly quota. */
  async botId(): Promise<string> {
    const ask = (client: Client) => client.request({ method: 'GET', url: '/open-apis/bot/v3/info' });
    this.bot ??= botInfo.parse(await this.call(ask)).bot.open_id;
    return this.bot;
  }
}
