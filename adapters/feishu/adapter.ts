import type { Logger } from 'pino';
import type {
  Adapter,
  Address,
  Attachment,
  Attempt,
  Inbound,
  Outgoing,
  Post,
} from '../../src/contracts/adapter.ts';
import type { FeishuConfig } from '../../src/contracts/config.ts';
import type { Language } from '../../src/contracts/text.ts';
import { split } from '../markdown/split.ts';
import { readAtMost } from '../network.ts';
import { Remote, untilEnded } from '../remote.ts';
import { FeishuApi } from './api.ts';
import { explain, toDeliveryError } from './errors.ts';
import { parseClick, parseMessage } from './parse.ts';
import { fits } from './render.ts';
import { lark, SILENT } from './sdk.ts';
import { send } from './send.ts';
import { holdSocket } from './socket.ts';
import { serveWebhook } from './webhook.ts';

export class FeishuAdapter extends Remote implements Adapter {
  readonly platform = 'feishu';
  readonly language: Language;
  /** A group's five messages a second are shared with its other bots. */
  readonly pace = { perSecond: 3, burst: 2 };
  readonly webhook: Adapter['webhook'];

  private readonly api: FeishuApi;

  private readonly events = new lark.EventDispatcher({ logger: SILENT }).register({
    'im.message.receive_v1': async (event) => this.commit(parseMessage(event, await this.api.botId())),
    'card.action.trigger': (event: unknown) => this.commit(parseClick(event)).then(() => ({})),
  });

  constructor(
    private readonly config: FeishuConfig,
    log: Logger,
  ) {
    super(log, explain);
    this.language = config.domain === 'lark' ? 'en' : 'zh';
    this.api = new FeishuApi(config);
    if (config.mode === 'webhook')
      this.webhook = (request) => serveWebhook(config, this.events, log, request);
  }

  protected async connect(onReady: () => void, signal: AbortSignal): Promise<void> {
    await this.api.botId();
    await (this.webhook
      ? untilEnded(signal, onReady)
      : holdSocket(this.config, this.events, onReady, signal));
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

  async lookUp(event: Inbound): Promise<Inbound> {
    return event;
  }

  split(message: Outgoing): Outgoing[] {
    return split(message, fits);
  }

  send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    return send(this.api, to, post, attempt).catch((error) => {
      throw toDeliveryError(error);
    });
  }
}
