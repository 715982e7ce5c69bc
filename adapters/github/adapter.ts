import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type {
  Adapter,
  Address,
  Attachment,
  Attempt,
  Bookmarks,
  Inbound,
  Outgoing,
  Post,
} from '../../src/contracts/adapter.ts';
import type { GitHubConfig } from '../../src/contracts/github.ts';
import { LookUp } from '../look-up.ts';
import { split } from '../markdown/split.ts';
import { type Deadlines, type Line, Remote } from '../remote.ts';
import { Api } from './api.ts';
import { download, siteOf } from './attachments.ts';
import { Bookmark } from './bookmark.ts';
import { explain, restMs, toDeliveryError } from './errors.ts';
import { chatOf, idOf } from './names.ts';
import { fits } from './render.ts';
import { send } from './send.ts';
import { repository } from './shapes.ts';
import { threadBefore } from './thread.ts';
import { Watch } from './watch.ts';
import { type Delivery, serveWebhook } from './webhook.ts';
import { wordsOf } from './writing.ts';

const POLL_SECONDS = 30;
/** GitHub never sends a failed delivery again by itself, so a slow poll runs behind the webhook. */
const CATCH_UP_SECONDS = 300;

export class GitHubAdapter extends Remote implements Adapter {
  readonly platform = 'github';
  readonly language = 'en';
  readonly groupsOnly = true;
  readonly pace = { perSecond: 1, burst: 10 };
  /** An account may write 500 times an hour, and most of that is kept for comments. */
  readonly editPace = { perSecond: 1 / 30, burst: 5 };
  readonly webhook: Adapter['webhook'];

  private readonly api: Api;
  private readonly site: string;
  private readonly watches = new Map<string, Promise<Watch>>();

  constructor(
    private readonly config: GitHubConfig,
    private readonly bookmarks: Bookmarks,
    log: Logger,
    deadlines: Partial<Deadlines> = {},
  ) {
    super(log, { explain, restMs }, deadlines);
    this.api = new Api(config, this.onCall);
    this.site = siteOf(config);
    if (config.mode === 'webhook')
      this.webhook = (request) => serveWebhook(config.webhookSecret ?? '', this.handle, log, request);
  }

  protected async connect({ signal, onReady, onFrame }: Line): Promise<void> {
    const seconds = this.config.pollSeconds ?? (this.webhook ? CATCH_UP_SECONDS : POLL_SECONDS);

    await this.poll(signal);
    onReady();

    for (;;) {
      onFrame();
      await sleep(seconds * 1000, undefined, { signal });
      await this.poll(signal);
    }
  }

  download(attachment: Attachment, maxBytes: number): Promise<Uint8Array> {
    return download(this.config, attachment, maxBytes);
  }

  async lookUp(event: Inbound, wanted: { thread: boolean }): Promise<Inbound> {
    if (!wanted.thread) return event;

    const lookUp = new LookUp(this.deadlines.lookUpMs, this.log, explain);
    const thread = await lookUp.try('thread', () => threadBefore(this.api, event, this.site));
    return lookUp.finish(event, [...(thread ?? []), ...(event.context ?? [])]);
  }

  split(message: Outgoing): Outgoing[] {
    return split(message, fits);
  }

  send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    return send(this.api, to, post, attempt, this.config.notify).catch((error) => {
      throw toDeliveryError(error);
    });
  }

  /** A repository that fails holds up no other. */
  private async poll(signal: AbortSignal): Promise<void> {
    const failures: unknown[] = [];
    await this.api.self();

    for (const repo of this.config.repos) {
      signal.throwIfAborted();
      await this.watch(repo)
        .then((watch) => watch.poll())
        .catch((error) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }

  private readonly handle = async ({ change, by, writing }: Delivery): Promise<string | undefined> => {
    const { repo, name, source } = writing;
    if (!this.config.repos.includes(repo)) return `${repo} is not in github.repos.`;

    const amendment = {
      via: 'amendment',
      platform: this.platform,
      chat: chatOf(writing),
      message: idOf(name),
    } as const;

    if (change === 'new') await (await this.watch(repo)).take(writing);
    if (change === 'deleted') await this.commit(amendment);

    // A maintainer can edit anyone's comment, and must not put words in their mouth.
    if (change === 'edited' && by === source.user.login)
      await this.commit({ ...amendment, text: wordsOf(writing, await this.api.self(), this.site).text });
    return undefined;
  };

  private watch(repo: string): Promise<Watch> {
    const watch = this.watches.get(repo) ?? this.openWatch(repo);

    this.watches.set(repo, watch);
    watch.catch(() => this.watches.delete(repo));
    return watch;
  }

  private async openWatch(repo: string): Promise<Watch> {
    const { api, site } = this;
    const bot = await api.self();

    // The API follows a repository that has moved, but its webhooks would come under the new name.
    const { full_name } = await api.get(`/repos/${repo}`, repository);
    if (full_name !== repo) throw new Error(`${repo} is now ${full_name}. Change it in github.repos.`);

    const bookmark = await Bookmark.open(this.bookmarks, `${site}/${repo}`, api.now());
    return new Watch(repo, bookmark, { api, bot, site, commit: (event) => this.commit(event) });
  }
}
