// The words by which a pack says when it is wanted.

import { anyOf, oneLine } from '../../contracts/text.ts';
import { at, type Fields, textsOf, unique, wordsOf } from './loose.ts';
import { bulletsUnder, type Section, withoutExamples } from './prose.ts';

const MOST = 20;

const QUOTED = /["“「]([^"“”「」\n]{2,200})["”」]/g;
const SAID = /\buser:\s*(?:"([^"\n]{4,400})|'(.{4,400}?)'(?=\s+assistant|\s*$|\\n))/gim;
const LISTED = /(?:triggers?(?: words| phrases| on)?|触发(?:关键)?词?)\s?[:：]([^。.\n]{2,400})/gi;
const OCCASION = /(?:\buse (?:this \w+ |it )?when(?:ever)?:? |适用于|当用户)([^。.\n；]{6,300})/gi;

const TRIGGER_LINE = /^[-*> ]{0,6}(触发(关键)?词|trigger (words|phrases))/i;
const CUE = anyOf(/\b(when|whenever|asks?|says?|mentions?|triggers?)\b/, /触发|用户|当|适用|提到/);
export const REFUSAL = anyOf(
  /\b(do not|don't|never) (use|trigger|invoke)\b/,
  /\b(not for|not to use)\b/,
  /不适用|不要(使用|用于|触发)|不用于|不触发/,
);
const WHEN_HEADING = anyOf(
  /^when to (use|activate)|^use cases|^triggers?\b/,
  /触发|(使用|适用)场景|何时使用/,
);

/** Words that say nothing of a subject, however they are put together. */
const FILLER = new Set(
  `a an the this that it my me i you we to of for on in is am are do can how what why please help with and or not up
  too go get make create new add use run check fix find show look start stop set write read search review update
  test build open list send file files code data work working task now again quit thank thanks all some need want`.split(
    /\s+/,
  ),
);
const CHINESE_FILLER =
  /帮我|帮忙|请|一下|一个|这个|那个|怎么办?|如何|什么|为什么|看看|我想|我要|可以|开始|继续|[的了吗呢我你]/g;

/** A trigger wins a route alone, so it takes two telling words, four characters of Chinese, or a coined name. */
function isDistinctive(phrase: string): boolean {
  if (phrase.length > 40 || /[<>{}[\]*$…:]|\.\.\./.test(phrase)) return false;

  const characters = phrase.replace(CHINESE_FILLER, '').match(/\p{sc=Han}/gu)?.length ?? 0;
  const words = phrase.toLowerCase().match(/[a-z][a-z\d']+/g) ?? [];
  const telling = words.filter((word) => !FILLER.has(word)).length;

  if (characters > 0) return characters + 2 * telling >= 4;
  return telling >= 2 || (telling === 1 && words.length >= 3);
}

function declaredTriggers(fields: Fields): string[] {
  const keys = ['triggers', 'trigger', 'trigger_words', 'metadata.triggers', 'triggers.keywords', 'aliases'];
  return keys.flatMap((key) => wordsOf(at(fields, key)));
}

export function triggersOf(fields: Fields, description: string, sections: Section[]): string[] {
  const lead = beforeRefusal(withoutExamples(description));
  const bullets = bulletsUnder(sections.filter(isAboutWhen), /./);
  const labelled = sections.flatMap(({ lines }) => lines.filter((line) => TRIGGER_LINE.test(line)));

  const said = [CUE.test(lead) ? lead : '', ...bullets, ...labelled]
    .map((line) => beforeRefusal(line.replaceAll('**', '')))
    .join('\n');

  const listed = wordsOf(captured(said, LISTED)).filter((phrase) => !/["“”「」]/.test(phrase));
  const phrases = [...declaredTriggers(fields), ...wordsOf(captured(said, QUOTED)), ...listed]
    .flatMap((phrase) => phrase.split(' / '))
    .map((phrase) => phrase.replace(/^['`\s]|['`?？!！.。]$/g, ''));

  return unique(phrases.filter(isDistinctive)).slice(0, MOST);
}

export function examplesOf(fields: Fields, description: string, sections: Section[]): string[] {
  const lead = beforeRefusal(withoutExamples(description));
  const dialogues = [description, ...sections.flatMap(({ lines }) => lines)].join('\n');

  const examples = [
    ...textsOf(fields.examples),
    ...captured(dialogues, SAID),
    ...captured(CUE.test(lead) ? lead : '', QUOTED).filter(isDistinctive),
    ...captured(lead, OCCASION),
    ...bulletsUnder(sections.filter(isAboutWhen), /./).filter((item) => !REFUSAL.test(item)),
  ];
  return unique(examples.map((example) => oneLine(example, 200))).slice(0, MOST);
}

function isAboutWhen({ heading }: Section): boolean {
  return WHEN_HEADING.test(heading) && !REFUSAL.test(heading);
}

/** What follows "do not use for" must not attract requests. */
function beforeRefusal(text: string): string {
  return text.slice(0, REFUSAL.exec(text)?.index);
}

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, first, second]) => first ?? second ?? '');
}
