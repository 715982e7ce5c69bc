// Talks to the gateway that holds this home. If there is none, this process runs one for as long as it needs.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Gateway } from '../app/gateway.ts';
import type { Setting } from '../config/setting.ts';
import { type Contact, readContact } from '../server/contact.ts';
import { tryLock } from '../store/lock.ts';
import { Failure } from './output.ts';

const PATIENCE_MS = 30_000;
const RETRY_MS = 100;
/** After making way for `skillmoe start`, leave it this long to take the lock. */
const HANDOVER_MS = 3000;

export class Client {
  private own?: Promise<Gateway>;
  private holdBackUntil = 0;
  private closed = false;

  /** A gateway of our own `works` only if we will wait for the work; otherwise it would be cut short. */
  constructor(
    private readonly setting: Setting,
    private readonly works: boolean,
  ) {}

  /** No process is there to run a task. */
  async isIdle(): Promise<boolean> {
    return (await this.own)?.isIdle ?? false;
  }

  /** Outlasts a restart of the gateway. A request that is not `repeatable` is sent only once. */
  async request<T>(path: string, body?: object, repeatable = true): Promise<T> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(RETRY_MS)) {
      await this.standIn();

      const contact = readContact(this.setting.home.contact);
      const response = contact && (await call(contact, path, body).catch(() => undefined));

      if (response?.ok) return JSON.parse(response.text);
      if (response && response.status !== 401) throw new Failure(JSON.parse(response.text).error);
      if (contact && !repeatable) break;
    }
    throw new Failure(`The gateway that holds ${this.setting.home.root} does not answer. See its log.`);
  }

  async close(): Promise<void> {
    this.closed = true;
    await (await this.own?.catch(() => undefined))?.stop();
  }

  private async standIn(): Promise<void> {
    const unlock =
      this.own || this.closed || Date.now() < this.holdBackUntil
        ? undefined
        : tryLock(this.setting.home.lock);

    if (unlock) {
      const temporary = { works: this.works, onHandover: () => void this.handOver() };
      // The command says how its task is going, so the log tells only of trouble.
      const { log } = this.setting;
      if (log.level === 'info') log.level = 'warn';

      this.own = import('../app/gateway.ts').then(({ startGateway }) =>
        startGateway(this.setting, { unlock, temporary }),
      );
    }
    await this.own;
  }

  private async handOver(): Promise<void> {
    await (await this.own)?.stop();
    this.holdBackUntil = Date.now() + HANDOVER_MS;
    this.own = undefined;
  }
}

export async function call({ url, token }: Contact, path: string, body?: object) {
  const response = await fetch(`${url}/api${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
  });
  return { ok: response.ok, status: response.status, text: await response.text() };
}

/** Runs `work` with a client. Ctrl-C ends it cleanly, and a task that was cut short stays queued. */
export async function withClient(
  setting: Setting,
  works: boolean,
  work: (client: Client) => Promise<void>,
): Promise<void> {
  const client = new Client(setting, works);
  const leave = () => void client.close().finally(() => process.exit(130));
  process.once('SIGINT', leave).once('SIGTERM', leave);

  try {
    await work(client);
  } finally {
    await client.close();
  }
}
