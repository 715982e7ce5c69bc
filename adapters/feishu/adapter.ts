import type { Logger } from 'pino';
import { z } from 'zod';
import type {
  Adapter,
  Address,
  Attachment,
  Attempt,
  Inbound,
  Linked,
  Outgoing,
  Post,
} from '../../src/contracts/adapter.ts';
import type { FeishuConfig } from '../../src/contracts/config.ts';
import type { Language } from '../../src/contracts/text.ts';
import { Cache } from '../cache.ts';
import { LookUp } from '../look-up.ts';
import { split } from '../markdown/split.ts';
import { readAtMost } from '../network.ts';
import { type Deadlines, type Line, Remote, untilEnded } from '../remote.ts';
import { FeishuApi } from './api.ts';
import { readLinked } from './documents.ts';
import { explain, restMs, toDeliveryError } from './errors.ts';
import { Surroundings } from './look-up.ts';
import { parseClick, parseMessage, parseRecall, received } from './parse.ts';
import { fits } from './render.ts';
import { lark, SILENT } from './sdk.ts';
import { Sender } from './send.ts';
import { holdSocket } from './socket.ts';
import { serveWebhook } from './webhook.ts';

export class FeishuAdapter extends Remote implements Adapter {
  readonly platform = 'feishu';
  readonly language: Language;
  /** A group's five messages a second are shared with its other bots. */
  readonly pace = { perSecond: 3, burst: 2 };
  /** One card takes five edits a second, and the app a thousand a minute. */
  readonly editPace = { perSecond: 3, burst: 2 };
  readonly webhook: Adapter['webhook'];

  private readonly api: FeishuApi;
  private readonly sender: Sender;
  private readonly surroundings: Surroundings;
  /** A recall does not say whose message it was, so the bot's own are known by their ids. */
  private readonly sent = new Cache<true>();
  private counted?: Promise<void>;

  private readonly events = new lark.EventDispatcher({ logger: SILENT }).register({
    'im.message.receive_v1': (event) => this.onMessage(event),
    'im.message.recalled_v1': (event) => this.onRecall(event),
    'card.action.trigger': (event: unknown) => this.commit(parseClick(event)).then(() => ({})),
  });

  constructor(
    private readonly config: FeishuConfig,
    log: Logger,
    deadlines: Partial<Deadlines> = {},
  ) {
    super(log, { explain, restMs }, deadlines);
    this.language = config.domain === 'lark' ? 'en' : 'zh';
    this.api = new FeishuApi(config, this.onCall);
    this.sender = new Sender(this.api);
    this.surroundings = new Surroundings(this.api);
    if (config.mode === 'webhook')
      this.webhook = (request) => serveWebhook(config, this.events, log, request);
  }

  protected async connect(line: Line): Promise<void> {
    await this.api.bot();
    if (this.webhook) return untilEnded(line.signal, line.onReady);

    // Once only, since it counts against the quota. Failing to count is no reason not to connect.
    this.counted ??= this.api.sockets().then(line.onOthers, () => {});
    await this.counted;
    await holdSocket(this.config, this.events, line);
  }

  private async onMessage(event: unknown): Promise<void> {
    const { data, error } = received.safeParse(event);
    if (error) this.log.warn(`a message could not be read: ${z.prettifyError(error)}`);

    await this.commit(data && parseMessage(data, await this.api.bot()));
  }

  private onRecall(event: unknown): Promise<void> {
    const recall = parseRecall(event);
    return this.commit(recall && !this.sent.get(recall.message) ? recall : undefined);
  }

  readLinked(text: string): Promise<Linked[]> {
    return readLinked(this.api, text);
  }

  async download({ source }: Attachment, maxBytes: number): Promise<Uint8Array> {
    const [message_id = '', type = '', file_key = ''] = source.split(' ');

    const resource = await this.api
      .call(({ im }) => im.messageResource.get({ path: { message_id, file_key }, params: { type } }))
      .catch((error) => {
        throw new Error(explain(error));
      });
    return readAtMost(resource.getReadableStream(), maxBytes);
  }

  lookUp(event: Inbound, wanted: { quote: boolean; thread: boolean }): Promise<Inbound> {
    return this.surroundings.fill(event, wanted, new LookUp(this.deadlines.lookUpMs, this.log, explain));
  }

  split(message: Outgoing): Outgoing[] {
    return split(message, fits);
  }

  async send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    const id = await this.sender.send(to, post, attempt).catch((error) => {
      throw toDeliveryError(error);
    });

    if (id) this.sent.set(id, true);
    return id;
  }
}
