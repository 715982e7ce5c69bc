// Finds a message of ours that may have arrived. Feishu does not give a `uuid` back, so a message is known by its
// sender, its time, what it replies to, and its words or its file's name.

import type { Address } from '../../src/contracts/adapter.ts';
import type { FeishuApi } from './api.ts';
import { MENTION, readContent } from './content.ts';
import { isRefusal } from './errors.ts';
import { inChat, inTopic, type Stored } from './history.ts';
import type { Topics } from './topics.ts';

const CLOCK_SKEW_MS = 60_000;
/** A busy chat must not spend the month's quota on one search. */
const MOST_READ = 500;

interface Sought {
  to: Address;
  since: number;
  /** The fingerprint of each form in which it may have gone out. */
  forms: string[];
}

/** Feishu rewrites Markdown and mentions when it stores a message, so only letters and digits are compared. */
export function fingerprint(type: string, content: string): string {
  const { text, attachments } = readContent('', type, content);
  const words = text.replace(MENTION, '');
  const essence =
    type === 'file' ? attachments[0]?.name : words.replace(/[^\p{L}\p{N}]/gu, '') || words.trim();
  return `${type} ${essence}`;
}

/** If the app may not read there, it is not found: a repeat is better than a loss. */
export async function findSent(api: FeishuApi, topics: Topics, { to, since, forms }: Sought) {
  const earliest = since - CLOCK_SKEW_MS;
  const anchors = [to.message, to.thread];

  const search = async (messages: AsyncIterable<Stored>, isPlaced: (message: Stored) => boolean) => {
    let read = 0;

    for await (const message of messages) {
      const { sender, create_time, msg_type, body } = message;
      if (create_time < earliest || ++read > MOST_READ) break;

      const isOurs = sender.id === api.appId && isPlaced(message);
      if (isOurs && forms.includes(fingerprint(msg_type, body.content))) return message.message_id;
    }
    return undefined;
  };

  try {
    const topic = await topics.of(to);
    const found = topic && (await search(inTopic(api, topic), () => true));
    return (
      found ||
      (await search(
        inChat(api, to.chat, earliest),
        ({ parent_id }) => !parent_id || anchors.includes(parent_id),
      ))
    );
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return undefined;
  }
}
