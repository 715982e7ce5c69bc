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
import { LookUp } from '../look-up.ts';
import { split } from '../markdown/split.ts';
import { type Bot, type Deadlines, type Line, Remote, untilEnded } from '../remote.ts';
import { describeFile, download } from './download.ts';
import { explain, restMs, toDeliveryError } from './errors.ts';
import { type Handle, serveHttp } from './http.ts';
import { Surroundings } from './look-up.ts';
import { parsePayload, slash } from './parse.ts';
import { fits } from './render.ts';
import { clientOptions, type WebClient, webApi } from './sdk.ts';
import { Sender } from './send.ts';
import { holdSocket } from './socket.ts';
import { Uploads } from './upload.ts';

export class SlackAdapter extends Remote implements Adapter {
  readonly platform = 'slack';
  readonly language = 'en';
  readonly slashCommand: string;
  /** About one message a second in a channel, with short bursts allowed. */
  readonly pace = { perSecond: 1, burst: 5 };
  /** Fifty edits a minute in a workspace. */
  readonly editPace = { perSecond: 0.75, burst: 5 };
  readonly webhook: Adapter['webhook'];

  private readonly client: WebClient;
  private readonly sender: Sender;
  private readonly surroundings: Surroundings;
  private identity?: Bot;

  constructor(
    private readonly config: SlackConfig,
    log: Logger,
    deadlines: Partial<Deadlines> = {},
  ) {
    super(log, { explain, restMs }, deadlines);
    this.slashCommand = config.command;
    this.client = new webApi.WebClient(config.botToken, clientOptions(config, this.onCall));
    this.sender = new Sender(
      this.client,
      new Uploads(this.client, this.bot, this.deadlines.shareMs),
      config.command,
    );
    this.surroundings = new Surroundings(this.client, this.bot);
    if (config.mode === 'http')
      this.webhook = (request) => serveHttp(config.signingSecret ?? '', this.handle, log, request);
  }

  protected async connect(line: Line): Promise<void> {
    await this.bot();
    await (this.webhook ? untilEnded(line.signal, line.onReady) : holdSocket(this.config, this.handle, line));
  }

  async download(attachment: Attachment, maxBytes: number): Promise<Uint8Array> {
    const { source, name } = await describeFile(this.client, attachment).catch((error) => {
      throw new Error(explain(error));
    });
    return download(this.config, source, name, maxBytes);
  }

  lookUp(event: Inbound, wanted: { quote: boolean; thread: boolean }): Promise<Inbound> {
    return this.surroundings.fill(event, wanted, new LookUp(this.deadlines.lookUpMs, this.log, explain));
  }

  split(message: Outgoing): Outgoing[] {
    return split(message, fits);
  }

  send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    return this.sender.send(to, post, attempt).catch((error) => {
      throw toDeliveryError(error);
    });
  }

  retract(from: Address, id: string): Promise<void> {
    return this.sender.retract(from, id);
  }

  private readonly handle: Handle = async (payload) => {
    const { command = this.slashCommand } = slash.safeParse(payload).data ?? {};
    if (command !== this.slashCommand)
      return { text: `Use ${this.slashCommand} · 请使用 ${this.slashCommand}` };

    const event = parsePayload(payload, await this.bot());
    if (event?.via === 'slash' && event.address.direct) return this.commitInOwnChat(event);

    await this.commit(event);
    return undefined;
  };

  /**
   * A slash command works in two people's DM too, and looks the same there. Each of them would then see the
   * other's tasks and history, so it counts as written to the bot, at the cost of one call before the commit.
   */
  private async commitInOwnChat(event: Inbound): ReturnType<Handle> {
    const { address } = event;
    const chat = await this.sender.chatWith(address.user).catch(() => address.user);

    await this.commit({ ...event, address: { ...address, chat } });
    return chat === address.chat
      ? undefined
      : { text: 'The answer is in your DM with me · 回复在你与我的私信里' };
  }

  private readonly bot = async (): Promise<Bot> => {
    if (this.identity) return this.identity;

    const { user_id = '', user = 'bot' } = await this.client.auth.test();
    this.identity = { id: user_id, name: user };
    return this.identity;
  };
}
