import { EVERYONE } from '../../src/contracts/adapter.ts';
import { link } from '../markup.ts';
import { BOT, mention, spellMentions } from '../mentions.ts';
import type { Bot } from '../remote.ts';

/** Marks the mentions in one message, and notes whom they name. People are ids until they are looked up. */
export class Mentions {
  readonly others = new Set<string>();
  ofBot = false;

  constructor(private readonly bot: Bot) {}

  person(id: string, label?: string): string {
    if (id === this.bot.id) {
      this.ofBot = true;
      return BOT;
    }

    this.others.add(id);
    return mention(label || id);
  }

  many(label: string): string {
    this.others.add(EVERYONE);
    return mention(label.replace(/^@/, ''));
  }

  /** Turns Slack's `<…>` sequences and escapes into words. */
  readMrkdwn(source: string): string {
    return source
      .replace(/<([@#!]?)([^<>|]+)(?:\|([^<>]*))?>/g, (_, sign: string, target: string, label = '') => {
        if (sign === '@') return this.person(target, label);
        if (sign === '#') return `#${label || target}`;
        if (sign === '!') return target.startsWith('date') ? label : this.many(label || target);
        return link(label, target);
      })
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>')
      .replaceAll('&amp;', '&');
  }

  spell(marked: string): string {
    return spellMentions(marked, this.bot.name);
  }
}
