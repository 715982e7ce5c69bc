const RUN = /\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu;
const HAN = /\p{sc=Han}/u;

/** Letter case and full-width forms make no difference to any match. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** What text is matched by: words, and for Chinese, which has no spaces, each character and each pair. */
export function termsOf(text: string): string[] {
  return (fold(text).match(RUN) ?? []).flatMap((run) => (HAN.test(run) ? grams([...run]) : [stem(run)]));
}

function grams(characters: string[]): string[] {
  return [...characters, ...characters.slice(1).map((character, index) => characters[index] + character)];
}

/** Enough to make "posts" find "post", and "writing" find "write". */
function stem(word: string): string {
  return word.length > 3 ? word.replace(/(?<=...)(ing|ed|es|e|(?<!s)s)$/, '') : word;
}
