// Mentions in what people write. A parser marks each one, and `spellMentions` decides which stay in the text.

// Unicode keeps these two for a program's own use.
const OPEN = '\ufdd0';
const CLOSE = '\ufdd1';

export const BOT = OPEN + CLOSE;

export function mention(name: string): string {
  return `${OPEN}@${name}${CLOSE}`;
}

const MENTIONS = `(?:${OPEN}[^${OPEN}${CLOSE}]*${CLOSE}[^\\S\\n]*(?:[,:，：、][^\\S\\n]*)?)+`;
const BEFORE_COMMAND = new RegExp(`^(?:${MENTIONS}\\n*)(?=[/!][\\p{L}\\w-]+(?:\\s|$))`, 'u');
const OPENING = new RegExp(`^${MENTIONS}`, 'gm');
const CALL = new RegExp(`${BOT}[^\\S\\n]*(?:[,:，：、][^\\S\\n]*)?`, 'g');
const CLOSING = new RegExp(` ?${BOT}[^\\S\\n]*$`, 'gm');
const MARKS = new RegExp(`[${OPEN}${CLOSE}]`, 'g');

/** A mention of the bot that opens or closes a line only calls it, and goes. In a sentence, its name stays. */
export function spellMentions(marked: string, botName: string): string {
  return marked
    .trim()
    .replace(BEFORE_COMMAND, (run) => (run.includes(BOT) ? '' : run))
    .replace(OPENING, (run) => run.replace(CALL, ''))
    .replace(CLOSING, '')
    .replaceAll(BOT, () => botName)
    .replace(MARKS, '')
    .trim();
}
