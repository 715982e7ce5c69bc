import type { ImagePart } from 'ai';
import { type Adapter, type Attachment, TooLarge } from '../contracts/adapter.ts';
import type { StoredFile } from '../contracts/task.ts';
import { messageOf } from '../contracts/text.ts';
import { MEGABYTE, MINUTE_MS } from '../contracts/units.ts';
import { imagePart } from '../models/images.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';
import { putBlob } from '../store/blobs.ts';
import { StoreDown } from '../store/down.ts';
import type { Db } from '../store/schema.ts';
import { beginningOf } from './history.ts';
import { contextFiles } from './material.ts';
import { type Message, toMessage } from './message.ts';

export interface Fetched {
  files: StoredFile[];
  /** What the person should know was left out. */
  gaps: Phrase[];
}

export interface Images {
  parts: ImagePart[];
  /** The message's own pictures that are too large or too many, or could not be fetched. */
  unseen: string[];
}

const STILL_MEANT_MS = 30 * MINUTE_MS;
const MOST_IMAGES = 4;
const IMAGE_NAME = /\.(png|jpe?g|gif|webp)$/i;

export class Attachments {
  constructor(
    private readonly db: Db,
    private readonly adapters: ReadonlyMap<string, Adapter>,
    private readonly megabytes: number,
  ) {}

  /** Downloads a request's files into the store. One of its own that fails refuses it; an earlier one is only named. */
  async fetch(message: Message): Promise<Fetched> {
    const fetched = await this.linked(message);

    for (const attachment of distinct([...(await this.sentBefore(message)), message])) {
      const { name, source } = attachment;

      try {
        const bytes = await this.download(message, attachment);
        fetched.files.push({ name, hash: await putBlob(this.db, bytes), size: bytes.length });
      } catch (error) {
        if (error instanceof StoreDown) throw error;

        const own = message.attachments.some((other) => other.source === source);
        const why: Phrase = (w) =>
          error instanceof TooLarge ? w.limit.file(this.megabytes) : messageOf(error);

        if (own) throw new Refusal((w) => w.chat.notDownloaded(name, why(w)));
        fetched.gaps.push((w) => w.chat.leftOut(name, why(w)));
      }
    }
    return fetched;
  }

  /** The pictures that the message may be about, for the main agent. */
  async images(message: Message): Promise<Images> {
    const recent = [...(await this.sentBefore(message)).slice(-2), message];
    const pictures = distinct(recent).filter(({ name }) => isPicture(name));

    const shown = await Promise.all(
      pictures.map((picture, at) =>
        at < pictures.length - MOST_IMAGES
          ? undefined
          : this.download(message, picture).then(imagePart, () => undefined),
      ),
    );

    const unseen = pictures.filter((picture, at) => !shown[at] && message.attachments.includes(picture));
    return { parts: shown.filter((part) => part !== undefined), unseen: unseen.map(({ name }) => name) };
  }

  private async linked({ address, text, context = [] }: Message): Promise<Fetched> {
    const words = [text, ...context.filter(({ from }) => from !== 'thread').map((heard) => heard.text)];
    const fetched: Fetched = { files: [], gaps: [] };

    for (const linked of (await this.adapters.get(address.platform)?.readLinked?.(words.join('\n'))) ?? []) {
      if ('lacks' in linked) {
        fetched.gaps.push(({ notes: w }) =>
          w.unread(linked.link, `${w.lacks[linked.lacks]} ${linked.detail ?? ''}`.trim()),
        );
        continue;
      }
      const bytes = Buffer.from(`${linked.link}\n\n${linked.text}`);
      if (bytes.length > this.megabytes * MEGABYTE) {
        fetched.gaps.push((w) => w.chat.leftOut(linked.link, w.limit.file(this.megabytes)));
        continue;
      }
      fetched.files.push({
        name: `${linked.title}.txt`,
        hash: await putBlob(this.db, bytes),
        size: bytes.length,
      });
    }
    return fetched;
  }

  private async download({ address }: Message, attachment: Attachment): Promise<Uint8Array> {
    const adapter = this.adapters.get(address.platform);
    if (!adapter) throw new Error(`${address.platform} is not configured`);
    return adapter.download(attachment, this.megabytes * MEGABYTE);
  }

  /** People send a file, and then say what to do with it: so, this person's messages since their last task here. */
  private async sentBefore({ row, origin, receivedAt }: Message): Promise<Message[]> {
    const since = Math.max(receivedAt - STILL_MEANT_MS, await beginningOf(this.db, origin.conversation));
    const rows = await this.db
      .selectFrom('inbox')
      .leftJoin('tasks', 'tasks.id', 'inbox.task_id')
      .selectAll('inbox')
      .select('tasks.kind')
      .where('inbox.conversation', '=', origin.conversation)
      .where('inbox.author', '=', origin.author)
      .where('inbox.id', '<', row)
      .where('inbox.created_at', '>=', since)
      .where('state', '=', 'done')
      .orderBy('inbox.id')
      .execute();

    return rows.slice(rows.findLastIndex(({ kind }) => kind === 'expert') + 1).map(toMessage);
  }
}

/** A file that was sent and then quoted is still one file. */
function distinct(messages: Message[]): Attachment[] {
  const all = messages.flatMap((message) => [...contextFiles(message), ...message.attachments]);
  return [...new Map(all.map((attachment) => [attachment.source, attachment])).values()];
}

export function isPicture(name: string): boolean {
  return IMAGE_NAME.test(name);
}
