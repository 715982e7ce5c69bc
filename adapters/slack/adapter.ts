import type { Logger } from 'pino';
import type {
  Adapter,
  Address,
  Attachment,
  Attempt,
  Outgoing,
  Post,
  Receive,
} from '../../src/contracts/adapter.ts';
import type { SlackConfig } from '../../src/contracts/config.ts';
import { Connection, untilEnded } from '../connection.ts';
import { split } from '../markdown/split.ts';
import { download } from './download.ts';
import { explain, toDeliveryError } from './errors.ts';
import { type Handle, serveHttp } from './http.ts';
import { parsePayload, slash } from './parse.ts';
import { fits } from './render.ts';
import { bolt, clientOptions, type WebClient } from './sdk.ts';
import { Sender } from './send.ts';
import { holdSocket } from './socket.ts';

export class SlackAdapter implements Adapter {
  readonly platform = 'slack';
  readonly language = 'en';
  readonly slashCommand: string;
  /** About one message a second in a channel, with short bursts allowed. */
  readonly pace = { perSecond: 1, burst: 5 };
  readonly webhook: Adapter['webhook'];

  private readonly client: WebClient;
  private readonly sender: Sender;
  private readonly connection: Connection;
  private receive?: Receive;
  private bot?: string;

  constructor(
    private readonly config: SlackConfig,
    log: Logger,
  ) {
    this.slashCommand = config.command;
    this.client = new bolt.webApi.WebClient(config.botToken, clientOptions(config));
    this.sender = new Sender(this.client, () => this.botId());
    this.connection = new Connection(log);
    if (config.mode === 'http')
      this.webhook = (request) => serveHttp(config.signingSecret ?? '', this.handle, log, request);
  }

  start(receive: Receive): void {
    this.receive = receive;

    this.connection.start(async (onReady, signal) => {
      try {
        await this.botId();
        await (this.webhook
          ? untilEnded(signal, onReady)
          : holdSocket(this.config, this.handle, onReady, signal));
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

  download({ source, name }: Attachment, maxBytes: number): Promise<Uint8Array> {
    return download(this.config, source, name, maxBytes);
  }

  split(message: Outgoing): Outgoing[] {
    return split(message, fits);
  }

  send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    return this.sender.send(to, post, attempt).catch((error) => {
      throw toDeliveryError(error);
    });
  }

  private readonly handle: Handle = async (payload) => {
    const { command = this.slashCommand } = slash.safeParse(payload).data ?? {};
    if (command !== this.slashCommand)
      return { text: `Use ${this.slashCommand} · 请使用 ${this.slashCommand}` };

    const event = parsePayload(payload, await this.botId());
    if (!this.receive) throw new Error('the gateway is not taking events');
    if (event) await this.receive(event);
    return undefined;
  };

  private async botId(): Promise<string> {
    this.bot ??= (await this.client.auth.test()).user_id ?? '';
    return this.bot;
  }
}
