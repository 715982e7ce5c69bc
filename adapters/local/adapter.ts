// The terminal's platform. Its messages need no carrier: a terminal reads them from the outbox, over the
// gateway's API, so sending one only gives it an id.

import { readFile, stat } from 'node:fs/promises';
import type {
  Adapter,
  Attachment,
  Attempt,
  Inbound,
  Outgoing,
  Post,
  Status,
} from '../../src/contracts/adapter.ts';
import { TooLarge } from '../../src/contracts/adapter.ts';
import type { Language } from '../../src/contracts/text.ts';

export class LocalAdapter implements Adapter {
  readonly platform = 'local';

  constructor(readonly language: Language) {}

  start(): void {}

  stop(): void {}

  status(): Status {
    return { connected: true, reconnects: 0, calls: 0 };
  }

  async lookUp(event: Inbound): Promise<Inbound> {
    return event;
  }

  /** An attachment is a path on this machine, given by the operator. */
  async download({ source }: Attachment, maxBytes: number): Promise<Uint8Array> {
    if ((await stat(source)).size > maxBytes) throw new TooLarge(maxBytes);
    return readFile(source);
  }

  split(message: Outgoing): Outgoing[] {
    return [message];
  }

  async send(_to: unknown, post: Post, { key }: Attempt): Promise<string | undefined> {
    return post.kind === 'message' || post.kind === 'file' ? key : undefined;
  }
}
