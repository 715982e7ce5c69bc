// The terminal's platform. Its messages need no carrier: a terminal reads them from the outbox, over the
// gateway's API, so sending one only gives it an id.

import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type {
  Adapter,
  Attachment,
  Attempt,
  GivenFile,
  Inbound,
  Outgoing,
  Post,
  Status,
} from '../../src/contracts/adapter.ts';
import { TooLarge } from '../../src/contracts/adapter.ts';
import { type Language, messageOf } from '../../src/contracts/text.ts';

interface Blobs {
  put(bytes: Uint8Array): Promise<string>;
  get(hash: string): Promise<Uint8Array>;
}

/** An attachment's source. One that could not be kept says why, so that the chat answers as on any platform. */
type Kept = { name: string } & ({ hash: string } | { over: number } | { error: string });

export class LocalAdapter implements Adapter {
  readonly platform = 'local';

  constructor(
    readonly language: Language,
    private readonly blobs: Blobs,
  ) {}

  start(): void {}

  stop(): void {}

  status(): Status {
    return { connected: true, reconnects: 0, calls: 0 };
  }

  async lookUp(event: Inbound): Promise<Inbound> {
    return event;
  }

  /** Puts the file in the store as its message arrives, since a process on another machine may take the turn. */
  async attach(file: GivenFile, maxBytes: number): Promise<Attachment> {
    const kept = typeof file === 'string' ? await this.keep(file, maxBytes) : file;
    return { name: basename(kept.name), source: JSON.stringify(kept) };
  }

  async download({ source }: Attachment, maxBytes: number): Promise<Uint8Array> {
    const kept: Kept = JSON.parse(source);
    if ('error' in kept) throw new Error(kept.error);
    if ('over' in kept) throw new TooLarge(kept.over);

    const bytes = await this.blobs.get(kept.hash);
    if (bytes.length > maxBytes) throw new TooLarge(maxBytes);
    return bytes;
  }

  split(message: Outgoing): Outgoing[] {
    return [message];
  }

  async send(_to: unknown, post: Post, { key }: Attempt): Promise<string | undefined> {
    return post.kind === 'message' || post.kind === 'file' ? key : undefined;
  }

  private async keep(name: string, maxBytes: number): Promise<Kept> {
    let bytes: Uint8Array;

    try {
      if ((await stat(name)).size > maxBytes) return { name, over: maxBytes };
      bytes = await readFile(name);
    } catch (error) {
      return { name, error: messageOf(error) };
    }
    return { name, hash: await this.blobs.put(bytes) };
  }
}
