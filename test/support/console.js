// The web console as its page uses it, by HTTP. Its chat has the shape of a loopback platform, so one story serves all.

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { consoleKey } from '../../src/server/console/key.ts';
import { until } from './until.js';

/** A tree of Markdown as the words that the page shows. */
function shown({ type, value, children = [] }) {
  return value ?? children.map(shown).join(['root', 'list', 'listItem'].includes(type) ? '\n' : '');
}

export class WebConsole {
  /** The bot's lines, as they stood when they were last read. */
  posts = [];

  constructor(gateway, language = 'en') {
    Object.assign(this, { gateway, language });
  }

  /** Throws what the page would show as a problem. */
  async call(path, body) {
    const key = consoleKey(join(this.gateway.home, 'console.key'));
    const response = await fetch(`${this.gateway.url}/console${path}`, {
      headers: { authorization: `Bearer ${key}`, 'accept-language': this.language },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });

    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error);
    return answer;
  }

  /** Whoever writes here is the operator. */
  say(_name, text) {
    return this.call('/api/chat', { id: randomUUID(), text });
  }

  click(name, { buttons }, label) {
    return this.say(name, buttons.find((button) => button.label === label).command);
  }

  async read() {
    for (const { id, own, prose, footer, buttons, files } of (await this.call('/views/chat')).lines) {
      const post = { id, text: [shown(prose), footer].filter(Boolean).join('\n'), footer, buttons, files };
      const known = this.posts.find((each) => each.id === id);

      if (known) Object.assign(known, post);
      else if (!own) this.posts.push(post);
    }
  }

  post(pattern, where) {
    return until(
      () => this.read().then(() => this.matching(pattern, where)[0]),
      () => `no line matches ${pattern}; there are:\n${this.posts.map(({ text }) => `- ${text}`).join('\n')}`,
    );
  }

  matching(pattern, { after } = {}) {
    return this.posts.slice(this.posts.indexOf(after) + 1).filter(({ text }) => pattern.test(text));
  }
}
