// What a request wants of the expert: a deed, an answer, advice, or a piece of writing.

import { anyOf } from '../../contracts/text.ts';
import type { Deed } from './deeds.ts';
import { everywhere, found, pattern, withoutBlocks, withoutQuotes, words } from './prose.ts';

const QUESTION = anyOf(
  /[?？]\s*$/,
  pattern`^${words('why when what who which did was is has how')}`,
  words('为什么 是否 有没有 吗 什么时候'),
);
const POLITE_ORDER = /^(can|could|will|would) you|帮/i;

const HOW_TO = words(`
  how_(do|should|can|would)_(i|we|you|one) how_to what_should checklist best_practices? steps_(to|for) explain
  怎么(?!样|回事|了) 如何(?![？?]|$) 怎样 一般 通常 步骤 流程 注意什么 清单 解释`);

const BY_THE_BOOK = words('follow(ing)? per according_to 按照? 依照 照着');

const THEN = /\b(and|then) (then |also )?|并且?|然后|再|之后|[完好]后?就?/;
const OPENS_CLAUSE = /(^|[.,;，。；] ?)(please |(can|could|will|would) you |请|麻烦|先|帮[我忙])*/;
const FRONTED_OBJECT = /[把将给][^，。；]{1,25}/;
const ENDS_VERB = /(?=一下|[掉到给了吧，。]|$)/;

export const asksHowTo = (request: string) => HOW_TO.test(request) && !BY_THE_BOOK.test(request);

export const isOrder = (request: string) => !QUESTION.test(request) || POLITE_ORDER.test(request);

/** Without the text that it hands over to be worked on. */
const ownWordsOf = (request: string) => withoutQuotes(withoutBlocks(request)).split(/:\s|：|\n/)[0] ?? '';

const ALREADY = anyOf(
  /\b(we|I|they|has|have|was|were)('ve)? (just |already |now |been )*/,
  /(已经?|刚刚?)(正式|成功)?/,
);
const toldOf = ({ done }: Deed) => pattern`${ALREADY}${done}`;

/** "We have released it" is news from the person, and asks for nothing. */
export const tellsOf = (request: string, deed: Deed) => toldOf(deed).test(request);

export const speaksOfUndone = (request: string, deed: Deed) =>
  deed.verb.test(request.replace(everywhere(toldOf(deed)), ' '));

/** "And publish it" orders a deed, where "and published it" tells of one. */
function hasImperative(request: string, place: RegExp, { done }: Deed): boolean {
  const told = pattern`(?=[a-z])${done}$`;
  return isOrder(request) && found(ownWordsOf(request), place).some((phrase) => !told.test(phrase));
}

/** The deed is to follow something else, as in "write a post and publish it". */
export const ordersNext = (request: string, deed: Deed) =>
  hasImperative(request, pattern`${THEN}${deed.verb}`, deed);

export const orders = (request: string, deed: Deed) =>
  ordersNext(request, deed) ||
  hasImperative(
    request,
    pattern`${OPENS_CLAUSE}${deed.verb}|${FRONTED_OBJECT}${deed.verb}${ENDS_VERB}`,
    deed,
  );
