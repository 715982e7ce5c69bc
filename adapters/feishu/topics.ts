import type { Address } from '../../src/contracts/adapter.ts';
import { Cache } from '../cache.ts';
import type { FeishuApi } from './api.ts';
import { isRefusal } from './errors.ts';
import { getMessage, inTopic } from './history.ts';

const MOST_READ = 100;

/** Which topic a conversation is in. Its first message does not say, since the topic was opened later. */
export class Topics {
  private readonly opened = new Cache<string>();

  constructor(private readonly api: FeishuApi) {}

  note({ thread, message }: Address, topic: string | undefined): void {
    const root = thread ?? message;
    if (root && topic) this.opened.set(root, topic);
  }

  async of({ thread, message, hints }: Address): Promise<string | undefined> {
    const root = thread ?? message;
    if (!root || root.startsWith('omt_')) return hints?.topic ?? root;

    try {
      return hints?.topic ?? this.opened.get(root) ?? (await getMessage(this.api, root)).message.thread_id;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return undefined;
    }
  }

  /** The messages of a topic that have not been recalled, newest first. None, if the app may not read it. */
  async *standing(topic: string): AsyncGenerator<string> {
    let read = 0;

    try {
      for await (const { message_id, deleted } of inTopic(this.api, topic)) {
        if (!deleted) yield message_id;
        if (++read >= MOST_READ) return;
      }
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  }
}
