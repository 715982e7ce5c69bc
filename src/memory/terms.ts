const RUN = /\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu;
const HAN = /\p{sc=Han}/u;

const FILLERS = new Set(
  termsOf('a an the is are was of to in on for and or what which did do i my we you it about'),
);

/** Letter case and full-width forms make no difference to any match. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** What text is matched by: words, and for Chinese, which has no spaces, each character and each pair. */
export function termsOf(text: string): string[] {
  return (fold(text).match(RUN) ?? []).flatMap((run) => (HAN.test(run) ? grams([...run]) : [stem(run)]));
}

/** A Chinese character is looked for by itself only where it stands alone. Elsewhere its pairs say more. */
export function soughtIn(query: string): string[] {
  const words = fold(query).match(/\p{sc=Han}+|[^\p{sc=Han}]+/gu) ?? [];
  const all = words.flatMap((word) => {
    const terms = termsOf(word);
    return terms.length > 1 ? terms.filter((term) => !/^\p{sc=Han}$/u.test(term)) : terms;
  });

  const telling = all.filter((term) => !FILLERS.has(term));
  return [...new Set(telling.length > 0 ? telling : all)];
}

function grams(characters: string[]): string[] {
  return [...characters, ...characters.slice(1).map((character, index) => characters[index] + character)];
}

/** Enough to make "posts" find "post", and "writing" find "write". */
function stem(word: string): string {
  return word.length > 3 ? word.replace(/(?<=...)(ing|ed|es|e|(?<!s)s)$/, '') : word;
}
