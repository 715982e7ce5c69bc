// Looks after a turn while its model thinks: a reaction if it is slow, a preview if that is switched on, and
// an end to it if `stop` or `new` calls the message off.

import type { Outbox } from '../../outbox/outbox.ts';
import { repeat } from '../../store/polling.ts';
import type { Store } from '../../store/store.ts';
import { type Decision, NOTHING } from '../decision.ts';
import { type Message, pendingMessage } from '../message.ts';

export interface Thinking {
  signal: AbortSignal;
  onText(text: string): void;
}

const LOOK_EVERY_MS = 250;
const SLOW_MS = 2000;
/** A shorter answer arrives whole, as a plain message. */
const SHORTEST_PREVIEW = 200;
const PREVIEW_EVERY_MS = 1200;

export function thinker(store: Store, outbox: Outbox, streamingOn: string[]) {
  return async (message: Message, signal: AbortSignal, think: (thinking: Thinking) => Promise<Decision>) => {
    const { row, origin, address, addressed, via, savedAt } = message;
    const fresh = addressed && via === 'message' && savedAt === undefined;
    const streams = fresh && streamingOn.includes(address.platform);

    const calledOff = new AbortController();
    const began = Date.now();
    let shownAt = began;
    let acknowledged = !fresh;
    let text = '';

    async function look(): Promise<void> {
      const now = Date.now();
      const previews = streams && text.length >= SHORTEST_PREVIEW && now - shownAt >= PREVIEW_EVERY_MS;
      const reacts = !previews && !acknowledged && now - began >= SLOW_MS;

      if (previews) shownAt = now;
      acknowledged ||= previews || reacts;

      if (!(await pendingMessage(store.db, row))) return calledOff.abort();
      if (!previews && !reacts) return;

      await store.transaction(async (tx) => {
        if (!(await pendingMessage(tx, row))) return;
        await (previews ? outbox.preview(tx, origin, text) : outbox.react(tx, origin, 'thinking'));
      }, origin.scope);
    }

    // None of this is worth failing the turn for, and a store that is in trouble will fail its commit anyway.
    const endLooking = repeat({ everyMs: LOOK_EVERY_MS }, () => look().catch(() => {}));
    const onText = (soFar: string) => {
      text = soFar;
    };

    try {
      return await think({ signal: AbortSignal.any([signal, calledOff.signal]), onText });
    } catch (error) {
      if (calledOff.signal.aborted) return NOTHING;
      throw error;
    } finally {
      void endLooking();
    }
  };
}
