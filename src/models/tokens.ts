// Estimates of tokens, with no tokenizer. They err on the high side, since they are for keeping under a limit.

/** A Latin word with the space before it, up to three digits, or any one other character. */
const PIECE = / ?[A-Z]?[a-z]+|\d{1,3}| ?[^\d]/gu;
const LETTERS_IN_A_TOKEN = 7;
const EVERYDAY = /[\p{ASCII}\u3000-\u303f\u4e00-\u9fff\uff00-\uff5e“”‘’—…]$/u;

export function tokensIn(text: string): number {
  return piecesOf(text).reduce((sum, piece) => sum + costOf(piece), 0);
}

/** Shortens text to about `most` tokens, ellipsis included, without halving a word. */
export function clipTokens(text: string, most: number): string {
  if (tokensIn(text) <= most) return text;

  let kept = '';
  let room = most - 1;

  for (const piece of piecesOf(text)) {
    room -= costOf(piece);
    if (room < 0) break;
    kept += piece;
  }
  return kept && `${kept}…`;
}

function piecesOf(text: string): string[] {
  return text.match(PIECE) ?? [];
}

/** An emoji or a rare script is spelt out nearly byte by byte. */
function costOf(piece: string): number {
  const bare = piece.trimStart();
  if (!EVERYDAY.test(piece)) return Buffer.byteLength(bare) - 1;
  return Math.max(Math.ceil(bare.length / LETTERS_IN_A_TOKEN), 1);
}
