export const LANGUAGES = ['zh', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

/** As a prompt names them. */
export const LANGUAGE_NAMES: Record<Language, string> = { zh: 'Chinese', en: 'English' };

/** Text that is stored before anyone knows who will read it. */
export type Bilingual = Record<Language, string>;

/** Shortens text to `length` characters, ellipsis included, without halving one. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function oneLine(text: string, length: number): string {
  return clip(text.replace(/\s+/g, ' ').trim(), length);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The value of a JSON text, or undefined where it is not JSON. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The object in a model's reply, whatever words or fences stand around it. */
export function jsonIn(reply = ''): unknown {
  return tryJson(reply.match(/\{[\s\S]*\}/)?.[0] ?? '');
}

/** Making a format takes a hundred times as long as using it. */
const formats = new Map<string, Intl.DateTimeFormat>();

function formatOf(locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = locale + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, options);
  formats.set(key, format);
  return format;
}

/** Such as 2030-01-31. */
export function dayOf(time: number, timeZone?: string): string {
  return formatOf('sv', { timeZone }).format(time);
}

/** Such as "Friday 2026-12-25", for a prompt. */
export function todayIn(timeZone: string | undefined, now = new Date()): string {
  return `${formatOf('en', { timeZone, weekday: 'long' }).format(now)} ${dayOf(now.getTime(), timeZone)}`;
}

/** Chinese if there is a fair share of it outside code and links. Undefined for "ok", a number or an emoji. */
export function languageOf(text: string): Language | undefined {
  const prose = text.replace(/```[\s\S]*?```|`[^`]*`|https?:\/\/\S+/g, ' ');
  const characters = prose.match(/\p{sc=Han}/gu)?.length ?? 0;
  const words = prose.match(/[a-z]{2,}/gi)?.filter((word) => !/^ok(ay)?$/i.test(word)).length ?? 0;

  // A pasted error can outweigh the few words before or after it.
  const framed = /^\s*\p{sc=Han}{3}|\n\p{sc=Han}{3}[^a-z]*$/u.test(prose);

  if (framed || (characters > 0 && characters >= words)) return 'zh';
  return words > 0 ? 'en' : undefined;
}

/** Matches wherever one of the patterns does, in any letter case. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i');
}
