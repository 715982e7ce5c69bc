// Prints the chats as their members would see them. Every message that the bot sends is shown.

import { styleText } from 'node:util';
import { w } from './wording.js';

export class Transcript {
  #platforms;
  #shown = new Set();
  #threads = [];
  #scenes = 0;
  #lastPlace;

  constructor(platforms) {
    this.#platforms = platforms;
  }

  banner([title, ...lines]) {
    console.log([styleText('bold', title), ...lines].join('\n'));
  }

  scene(title) {
    this.catchUp();
    this.#interrupt(styleText('bold', `━━ ${++this.#scenes}. ${title}`));
  }

  narrate(text) {
    this.catchUp();
    this.#interrupt(styleText('yellow', `  » ${text}`));
  }

  /** Someone writes in the group: in the thread of `replyTo`, or else to the bot by name. */
  async say(platform, who, text, { replyTo, file } = {}) {
    const message = platform.compose(who, text, { in: 'team', mention: !replyTo, replyTo, file });
    const seen = [!replyTo && `@${w.bot}`, text, file && `[file ${file.name}]`].filter(Boolean);

    this.catchUp();
    this.#print(platform, message, styleText('cyan', w[who]), seen.join(' '));
    await message.deliver();
    return message;
  }

  async click(platform, who, post, label) {
    this.#print(platform, post, styleText('cyan', w[who]), w.clicks(label));
    await platform.click(who, post, label);
  }

  /** Waits for the bot to post something that fits in a request's thread. */
  async hear(platform, request, pattern, after) {
    const post = await platform.post(pattern, { thread: request.id, after });
    this.catchUp();
    return post;
  }

  catchUp() {
    for (const platform of this.#platforms) {
      for (const post of platform.posts.filter((each) => !this.#shown.has(each))) {
        const buttons = (post.buttons ?? []).map(({ label }) => `[ ${label} ]`).join(' ');
        this.#shown.add(post);
        this.#print(platform, post, styleText('green', w.bot), `${asDisplayed(post.text)}\n${buttons}`);
      }
    }
  }

  #print(platform, { id, thread = id }, speaker, text) {
    if (!this.#threads.includes(thread)) this.#threads.push(thread);
    const letter = String.fromCharCode(65 + this.#threads.indexOf(thread));
    const place = `${w[platform.name]} · ${w.thread(letter)}`;

    if (place !== this.#lastPlace) console.log(styleText('dim', `\n  ${place}`));
    this.#lastPlace = place;
    console.log(`    ${speaker}: ${text.trim().replace(/\n+/g, '\n      ')}`);
  }

  #interrupt(line) {
    console.log(`\n${line}`);
    this.#lastPlace = undefined;
  }
}

function asDisplayed(markup) {
  return markup
    .replace(/<(?:at id=ou_|@U0)(\w+)>(?:<\/at>)?\s*/g, (_, who) => `@${w[who.toLowerCase()]} `)
    .replace(/\*\*(.+?)\*\*/g, (_, words) => styleText('bold', words));
}
