// The tests' loopback platforms, with a stopwatch. A post counts from when its request has arrived, so the time
// that the platform takes to check it is nobody's.

import { EventEmitter, once } from 'node:events';
import { Feishu } from '../../test/support/feishu.js';
import { open } from '../../test/support/gateway.js';
import { Slack } from '../../test/support/slack.js';

const PATIENCE_MS = 120_000;

const timed = (Platform) =>
  class extends Platform {
    /** Emits each post, under its chat's id and under `post`. */
    arrivals = new EventEmitter().setMaxListeners(0);
    /** A copied home has seen another Feishu's ids, and would take these for redeliveries. */
    count = Date.now() * 1000;
    #told = 0;

    route(request) {
      const arrivedAt = performance.now();
      const { name, run } = super.route(request);
      return { name, run: (bytes) => run(bytes).finally(() => this.#tell(arrivedAt)) };
    }

    #tell(arrivedAt) {
      while (this.#told < this.posts.length) {
        const post = Object.assign(this.posts[this.#told++], { arrivedAt });
        for (const event of [post.chat, 'post']) this.arrivals.emit(event, post);
      }
    }

    /** The next post in a person's DM. */
    async next(person) {
      const [post] = await once(this.arrivals, this.dm(person), { signal: AbortSignal.timeout(PATIENCE_MS) });
      return post;
    }

    /** Sends a DM, and gives the first answer, with the milliseconds to it and to the acknowledgement. */
    async ask(person, text) {
      const message = this.compose(person, text);
      const answer = this.next(person);

      const sentAt = performance.now();
      if (!(await message.deliver())) throw new Error(`Not acknowledged: ${text}`);
      const ackMs = performance.now() - sentAt;

      const post = await answer;
      return { post, ackMs, answerMs: post.arrivedAt - sentAt };
    }
  };

const KINDS = { feishu: timed(Feishu), slack: timed(Slack) };

export const BOTH = Object.keys(KINDS);

export function timedPlatforms(names, { paced = true } = {}) {
  const lifted = paced ? {} : { isTooFast: () => false };
  return names.map((name) => Object.assign(new KINDS[name](), lifted));
}

export const openPlatforms = (names, limits) => Promise.all(timedPlatforms(names, limits).map(open));
