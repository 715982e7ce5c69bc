import type { Logger } from 'pino';
import type {
  Adapter,
  Address,
  Attachment,
  Attempt,
  Inbound,
  Outgoing,
  Post,
  Receive,
} from '../../src/contracts/adapter.ts';
import type { FeishuConfig } from '../../src/contracts/config.ts';
import type { Language } from '../../src/contracts/text.ts';
import { Connection, untilEnded } from '../connection.ts';
import { split } from '../markdown/split.ts';
import { readAtMost } from '../network.ts';
import { FeishuApi } from './api.ts';
import { explain, toDeliveryError } from './errors.ts';
import { parseClick, parseMessage } from './parse.ts';
import { fits } from './render.ts';
import { lark, SILENT } from './sdk.ts';
import { send } from './send.ts';
import { holdSocket } from './socket.ts';
import { serveWebhook } from './webhook.ts';

export class FeishuAdapter implements Adapter {
  readonly platform = 'feishu';
  readonly language: Language;
  /** A group's five messages a second are shared with its other bots. */
  readonly pace = { perSecond: 3, burst: 2 };
  readonly webhook: Adapter['webhook'];

  private readonly api: FeishuApi;
  private readonly connection: Connection;
  private receive?: Receive;

  private readonly events = new lark.EventDispatcher({ logger: SILENT }).register({
    'im.message.receive_v1': async (event) => this.commit(parseMessage(event, await this.api.botId())),
    'card.action.trigger': (event: unknown) => this.commit(parseClick(event)).then(() => ({})),
  });

  constructor(
    private readonly config: FeishuConfig,
    log: Logger,
  ) {
    this.language = config.domain === 'lark' ? 'en' : 'zh';
    this.api = new FeishuApi(config);
    this.connection = new Connection(log);
    if (config.mode === 'webhook')
      this.webhook = (request) => serveWebhook(config, this.events, log, request);
  }

  start(receive: Receive): void {
    this.receive = receive;

    this.connection.start(async (onReady, signal) => {
      try {
        await this.api.botId();
        await (this.webhook
          ? untilEnded(signal, onReady)
          : holdSocket(this.config, this.events, onReady, signal));
      } catch (error) {
        throw new Error(explain(error));
      }
    });
  }

  stop(): void {
    this.receive = undefined;
    this.connection.stop();
  }

  status() {
    return this.connection.status();
  }

  async download({ source }: Attachment, maxBytes: number): Promise<Uint8Array> {
    const [message_id = '', type = '', file_key = ''] = source.split(' ');

    try {
      const resource = await this.api.call(({ im }) =>
        im.messageResource.get({ path: { message_id, file_key }, params: { type } }),
      );
      return await readAtMost(resource.getReadableStream(), maxBytes);
    } catch (error) {
      throw new Error(explain(error));
    }
  }

  split(message: Outgoing): Outgoing[] {
    return split(message, fits);
  }

  send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    return send(this.api, to, post, attempt).catch((error) => {
      throw toDeliveryError(error);
    });
  }

  private async commit(event: Inbound | undefined): Promise<void> {
    if (!this.receive) throw new Error('the gateway is not taking events');
    if (event) await this.receive(event);
  }
}
