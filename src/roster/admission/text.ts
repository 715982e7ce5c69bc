// Turns bytes into text, and text into what a shell or a model would make of it.

import { decodeText } from '../../config/decode.ts';

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const LOOK_ALIKES = 'аеорсухіјѕԁһԛԝАВЕКМНОРСТХІЅαορινυκΑΒΕΙΚΜΝΟΡΤΥΧɡı';
const THEIR_LATIN = 'aeopcyxijsdhqwABEKMHOPCTXISaopivukABEIKMNOPTYXgi';
const LOOK_ALIKE = new RegExp(`[${LOOK_ALIKES}]`, 'g');
const JOINED_STRINGS = /["'] ?\+ ?["']/g;
const EMPTY_QUOTES = /(?<=\w)(?:""|'')(?=\w)/g;
const QUOTED_LETTERS = /(?<=[a-z])(["'])([a-z]{1,3})\1|(["'])([a-z]{1,3})\3(?=[a-z])/g;
const ESCAPED_LETTER = /(?<=(?:^|[ |])[a-z]{1,3})\\(?=[a-z]{1,4}(?: |$))/g;
const SHELL_SPACE = /\$\{IFS\}|\$IFS\b/g;
const LIST_BREAK = /["'], ?["']/g;
const SAMPLE = 8192;

/** Empty for a picture or the like. A stray NUL or a bad byte does not hide a text. */
export function textOf(bytes: Buffer): string {
  try {
    return decodeText(bytes);
  } catch {
    const isText = isReadable(bytes.toString('utf8', 0, SAMPLE).replaceAll('\0', ''), 0.8);
    return isText || bytes.toString('utf8', 0, 2) === '#!' ? bytes.toString().replaceAll('\0', '') : '';
  }
}

function isReadable(text: string, share: number): boolean {
  const readable = text.replace(/\s/g, ' ').replace(/[\p{Cc}\uFFFD]/gu, '');
  return text.length > 0 && readable.length >= text.length * share;
}

/** Undoes the disguises that change nothing for a shell or a model. */
export function plain(raw: string): string {
  const latin = /[^ -~]/.test(raw)
    ? raw
        .normalize('NFKC')
        .replace(INVISIBLE, '')
        .replace(LOOK_ALIKE, (letter) => THEIR_LATIN.charAt(LOOK_ALIKES.indexOf(letter)))
        .replace(/[‘’]/g, "'")
    : raw;

  return latin
    .replace(SHELL_SPACE, ' ')
    .replace(/\s+/g, ' ')
    .replaceAll('**', '')
    .replace(JOINED_STRINGS, '')
    .replace(EMPTY_QUOTES, '')
    .replace(ESCAPED_LETTER, '')
    .replace(QUOTED_LETTERS, '$2$4')
    .trim();
}

/** `["rm", "-rf"]` and `join(home, ".ssh", "id_rsa")` read as a command and a path. */
export function unlisted(text: string): string {
  return text.replace(LIST_BREAK, ' ').replace(/["'] ?\/ ?["']/g, '/');
}

const BASE64 = /[A-Za-z\d+/]{16,}/g;
const HEX = /(?:(?:\\x)?[\da-f]{2}){8,}/gi;
const TAGS = /[\u{E0020}-\u{E007E}]{8,}/gu;

/** The readable texts that are encoded in this one. */
export function encodedIn(raw: string): string[] {
  const runs = (pattern: RegExp) => raw.match(pattern) ?? [];
  const untag = (tag: string) => String.fromCharCode((tag.codePointAt(0) ?? 0) & 0x7f);

  return [
    ...runs(BASE64).map((run) => Buffer.from(run, 'base64').toString()),
    ...runs(HEX).map((run) => Buffer.from(run.replaceAll('\\x', ''), 'hex').toString()),
    ...runs(TAGS).map((run) => [...run].map(untag).join('')),
  ].filter((text) => isReadable(text, 0.95));
}
