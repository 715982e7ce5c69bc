import type { Client } from '@larksuiteoapi/node-sdk';
import { z } from 'zod';
import type { FeishuConfig } from '../../src/contracts/config.ts';
import type { Bot } from '../remote.ts';
import { is } from './errors.ts';
import { credentials, lark } from './sdk.ts';

const botInfo = z.object({ bot: z.object({ open_id: z.string(), app_name: z.string().catch('bot') }) });
const online = z.object({ data: z.object({ online_instance_cnt: z.number().default(0) }) });

/** The REST client, with a token that is dropped once Feishu has refused it. */
export class FeishuApi {
  readonly appId: string;
  private readonly client: Client;
  private token?: { value: unknown; until: number };
  private identity?: Bot;

  constructor(
    config: FeishuConfig,
    private readonly onCall: () => void,
  ) {
    this.appId = config.appId;
    this.client = new lark.Client({
      ...credentials(config),
      cache: {
        get: async () => {
          if (this.token && Date.now() < this.token.until) return this.token.value;

          // The SDK now asks for a token.
          onCall();
          return undefined;
        },
        set: async (_key, value, until = 0) => {
          this.token = { value, until };
          return true;
        },
      },
    });
  }

  async call<T>(request: (client: Client) => Promise<T>): Promise<T> {
    try {
      this.onCall();
      return await request(this.client);
    } catch (error) {
      if (!is(error, 'staleToken')) throw error;
      this.token = undefined;
      this.onCall();
      return request(this.client);
    }
  }

  /** The bot's own open id and name. It is asked for once, since every call counts against a monthly quota. */
  async bot(): Promise<Bot> {
    if (this.identity) return this.identity;

    const ask = (client: Client) => client.request({ method: 'GET', url: '/open-apis/bot/v3/info' });
    const { open_id, app_name } = botInfo.parse(await this.call(ask)).bot;
    this.identity = { id: open_id, name: app_name };
    return this.identity;
  }

  /** How many long connections the app has, from any machine. */
  async sockets(): Promise<number> {
    return online.parse(await this.call(({ event }) => event.v1.connection.get())).data.online_instance_cnt;
  }
}
