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
import type { SlackConfig } from '../../src/contracts/config.ts';
import { split } from '../markdown/split.ts';
import { Remote, untilEnded } from '../remote.ts';
import { download } from './download.ts';
import { explain, toDeliveryError } from './errors.ts';
import { type Handle, serveHttp } from './http.ts';
import { parsePayload, slash } from './parse.ts';
import { fits } from './render.ts';
import { bolt, clientOptions, type WebClient } from './sdk.ts';
import { Sender } from './send.ts';
import { holdSocket } from './socket.ts';

export class SlackAdapter extends Remote implements Adapter {
  readonly platform = 'slack';
  readonly language = 'en';
  readonly slashCommand: string;
  /** About one message a second in a channel, with short bursts allowed. */
  readonly pace = { perSecond: 1, burst: 5 };
  readonly webhook: Adapter['webhook'];

  private readonly client: WebClient;
  private readonly sender: Sender;
  private bot?: string;

  constructor(
    private readonly config: SlackConfig,
    log: Logger,
  ) {
    super(log, explain);
    this.slashCommand = config.command;
    this.client = new bolt.webApi.WebClient(config.botToken, clientOptions(config));
    this.sender = new Sender(this.client, () => this.botId());
    if (config.mode === 'http')
      this.webhook = (request) => serveHttp(config.signingSecret ?? '', this.handle, log, request);
  }

  protected async connect(onReady: () => void, signal: AbortSignal): Promise<void> {
    await this.botId();
    await (this.webhook
      ? untilEnded(signal, onReady)
      : holdSocket(this.config, this.handle, onReady, signal));
  }

  download({ source, name }: Attachment, maxBytes: number): Promise<Uint8Array> {
    return download(this.config, source, name, maxBytes);
  }

  async lookUp(event: Inbound): Promise<Inbound> {
    return event;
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

    await this.commit(parsePayload(payload, await this.botId()));
    return undefined;
  };

  private async botId(): Promise<string> {
    this.bot ??= (await this.client.auth.test()).user_id ?? '';
    return this.bot;
  }
}
