// An upload has three steps: get an address, send the bytes, complete. Only the last shows anything, it works once
// for a file, and the file appears a little after it.

import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Attempt, DeliveryError } from '../../src/contracts/adapter.ts';
import { Cache } from '../cache.ts';
import { uploadMs } from '../network.ts';
import type { Bot } from '../remote.ts';
import { is, isRefusal, toDeliveryError } from './errors.ts';
import type { Seen, Spot } from './history.ts';
import { findSent } from './reconcile.ts';
import type { WebClient } from './sdk.ts';

export class Uploads {
  /** The file of each attempt that has reached the last step. */
  private readonly files = new Cache<string>();

  constructor(
    private readonly client: WebClient,
    private readonly bot: () => Promise<Bot>,
    private readonly shareMs: number,
  ) {}

  async send(spot: Spot, path: string, bytes: Uint8Array, { key, unsureSince }: Attempt): Promise<undefined> {
    const name = basename(path);
    const earlier = this.files.get(key);

    if (unsureSince) {
      const arrived = earlier ? this.finish(spot, earlier, name) : this.appears(spot, name, unsureSince);
      if (await arrived) return;
    }

    const id = await this.store(name, bytes).catch((error) => {
      const failure = toDeliveryError(error);
      throw failure.outcome === 'unknown' ? new DeliveryError('later', failure.message) : error;
    });
    this.files.set(key, id);
    await this.complete(spot, id, name);
  }

  private async store(filename: string, bytes: Uint8Array): Promise<string> {
    const { upload_url, file_id } = await this.client.files.getUploadURLExternal({
      filename,
      length: bytes.length,
    });
    if (!upload_url || !file_id) throw new Error('Slack gave no address to upload to.');

    const response = await fetch(upload_url, {
      method: 'POST',
      body: Buffer.from(bytes),
      signal: AbortSignal.timeout(uploadMs(bytes.length)),
    });
    await response.body?.cancel();

    if (!response.ok) throw new Error(`Slack answered ${response.status} to the upload.`);
    return file_id;
  }

  private complete({ channel: channel_id, thread_ts }: Spot, id: string, title: string) {
    return this.client.files.completeUploadExternal(
      thread_ts ? { files: [{ id, title }], channel_id, thread_ts } : { files: [{ id, title }], channel_id },
    );
  }

  /** Completes the same file again. If Slack refuses and has the file, the first time worked. */
  private async finish(spot: Spot, id: string, name: string): Promise<boolean> {
    const works = (call: Promise<unknown>) =>
      call.then(
        () => true,
        (error) => (isRefusal(error) && !is(error, 'notMember') ? false : Promise.reject(error)),
      );
    return (await works(this.complete(spot, id, name))) || works(this.client.files.info({ file: id }));
  }

  /** After a restart the file's id is lost, and it has no metadata, so it is known by its name. */
  private async appears(spot: Spot, name: string, since: number): Promise<boolean> {
    const bot = await this.bot();
    const isOurs = ({ user, ts, files }: Seen) =>
      user === bot.id && Number(ts) * 1000 >= since && files.some((file) => file.name === name);
    if (await findSent(this.client, spot, since, isOurs)) return true;

    await sleep(this.shareMs);
    return (await findSent(this.client, spot, since, isOurs)) !== undefined;
  }
}
