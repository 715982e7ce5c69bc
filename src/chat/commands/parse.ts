import { distance } from 'fastest-levenshtein';
import type { Inbound } from '../../contracts/adapter.ts';
import { smallTalkIn } from '../turn/small-talk.ts';
import type { Command } from './command.ts';

export interface Parsed {
  /** It may be no command's name, where a slash shows that a command was meant. */
  name: string;
  args: string;
  /** `bang` is `!name`, which needs no mention, and `word` is a plain "stop". */
  form: 'slash' | 'bang' | 'word';
  /** The part that shows which language the person writes in. */
  prose: string;
}

/** A path such as /etc/hosts has no space after its first word, and so is no command. */
const SHAPE = /^([/／!！]?)([a-zａ-ｚ]+)(?:\s+|[：，]\s*|[。？！?]*$)(.*)$/is;

/** Nor is /tmp, when a sentence follows it. */
const SENTENCE = /\p{sc=Han}|\S+\s+\S+/u;

/** People type `/moe` where it is no slash command too, such as after a mention. */
const PREFIX = /^[/／]moe(?:\s+|$)/i;

export function withoutPrefix(text: string): string {
  const rest = text.trim().replace(PREFIX, '');
  return rest === text.trim() || rest ? rest : '/help';
}

export function parseCommand({ text: whole, via }: Inbound, commands: Command[]): Parsed | undefined {
  const prefixed = via === 'slash' || PREFIX.test(whole.trim());
  const text = withoutPrefix(whole) || (prefixed ? '/help' : '');

  const [, mark = '', word = '', typed = ''] = SHAPE.exec(text) ?? [];
  const name = word.normalize('NFKC').toLowerCase();
  const command = commands.find((candidate) => candidate.name === name);
  const args = command ? argsFor(command, typed) : typed;
  const fits = command?.args.test(args);
  const prose = command?.prose?.exec(args)?.[1] ?? '';
  const near = commands.some((candidate) => distance(name, candidate.name) <= 1);

  if (
    (/[/／]/.test(mark) && (near || !SENTENCE.test(args))) ||
    (prefixed && command && (fits || isMeant(command, args)))
  )
    return { name, args, form: 'slash', prose };
  if (mark && command) return { name, args, form: 'bang', prose };
  if (name === 'stop' && args && fits) return { name, args, form: 'word', prose };
  const talk = smallTalkIn(text);
  return talk === 'stop' || talk === 'forget'
    ? { name: talk, args: '', form: 'word', prose: text }
    : undefined;
}

/** A Chinese keyboard gives full-width digits and punctuation. In the person's own words they stay as typed. */
function argsFor({ args }: Command, typed: string): string {
  const opened = typed
    .replace(/^[＃０-９ａ-ｚ]+/i, (start) => start.normalize('NFKC'))
    .replace(/^(#?\d+|[a-z]+)[：，、]\s*/i, '$1 ')
    .trim();
  return args.test(opened) ? opened : opened.normalize('NFKC').replace(/[.。?!]+$/, '');
}

/** `/moe users add` and `/moe experts instal x` are slips, which no expert should get as a request. */
function isMeant({ usage, verbs = usage.match(/[a-z]+/g) ?? [] }: Command, args: string): boolean {
  const [first = '', ...rest] = args.toLowerCase().split(/\s+/);
  return rest.length <= 2 && verbs.some((verb) => distance(first, verb) <= (verb.length > 4 ? 1 : 0));
}
