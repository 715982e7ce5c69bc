import type { Adapter } from '../contracts/adapter.ts';
import type { StoredFile } from '../contracts/task.ts';
import { messageOf } from '../contracts/text.ts';
import { Refusal } from '../outbox/wording.ts';
import { putBlob } from '../store/blobs.ts';
import type { Db } from '../store/schema.ts';
import { beginningOf } from './history.ts';
import { type Message, toMessage } from './message.ts';

const STILL_MEANT_MS = 30 * 60_000;

export class Attachments {
  constructor(
    private readonly db: Db,
    private readonly adapters: ReadonlyMap<string, Adapter>,
    private readonly megabytes: number,
  ) {}

  /** Downloads the files that go with a request into the store. */
  async fetch(message: Message): Promise<StoredFile[]> {
    const adapter = this.adapters.get(message.address.platform);
    const files: StoredFile[] = [];

    for (const attachment of [...(await this.sentBefore(message)), ...message.attachments]) {
      const { name } = attachment;
      const bytes = await adapter?.download(attachment, this.megabytes * 2 ** 20).catch((error) => {
        // A bad file that came earlier must not block every later request.
        if (message.attachments.includes(attachment))
          throw new Refusal((w) => w.chat.notDownloaded(name, messageOf(error)));
      });
      if (bytes) files.push({ name, hash: await putBlob(this.db, bytes), size: bytes.length });
    }
    return files;
  }

  /** People send a file, and then say what to do with it: so, this person's files since their last task here. */
  private async sentBefore({ row, origin, receivedAt }: Message) {
    const since = Math.max(receivedAt - STILL_MEANT_MS, await beginningOf(this.db, origin.conversation));
    const rows = await this.db
      .selectFrom('inbox')
      .selectAll()
      .where('conversation', '=', origin.conversation)
      .where('author', '=', origin.author)
      .where('id', '<', row)
      .where('created_at', '>=', since)
      .where('state', '=', 'done')
      .orderBy('id')
      .execute();

    const unused = rows.slice(rows.findLastIndex(({ task_id }) => task_id !== null) + 1);
    return unused.flatMap((earlier) => toMessage(earlier).attachments);
  }
}
