// Messages that use an expert's words without plainly asking for its work. They are left to the model.

import { anyOf } from '../contracts/text.ts';

const NEGATION = anyOf(
  /\b(don['’]?t|do not|no need|never|not now|instead of|rather than)\b/,
  /\b(didn['’]?t (ask|want|need|say)|no [\w ]{1,30} (needed|please|thanks)|(stop|quit) \w+ing)\b/,
  /不要|不想|不用|不需要|无需|不必|没空|没时间|没让|不[写做发查搞弄]/,
  // 别 as "don't", and not inside a word such as 区别 or 别人.
  /(?<![区分类特识级性告差个辨])别(?![人的处])/,
);

const QUESTION_ABOUT_IT = anyOf(
  /^what(['’]s| is| are) (an?|the (difference|point|meaning)) /,
  /^(why|should i|how to|how (do|can|should) (i|we|you)) /,
  /怎么写|用什么|什么是|什么意思|为什么|有什么用|有什么区别/,
);

const NEXT_REQUEST = anyOf(/\b(and then|after that|and also)\b|[,;] then\b/, /然后|之后再|顺便|[,;。 ]再/);

/** It is often one request, so an example that has it excuses only this. */
const SECOND_VERB = anyOf(
  /\band (write|draft|send|post|publish|make|create|summari[sz]e|restart|save|translate|analy[sz]e)\b/,
  /并[写发生做整]/,
);

const CREATIVE =
  /\b(poem|haiku|limerick|sonnet|rap|riddle|joke|song|story)\b|[首写]诗|打油诗|对联|段子|笑话|故事|歌词/;

/** "Summarise the attached health report" names what it is about, and not what is to be made. */
const ABOUT_A_DOCUMENT = /\b(attached|attachment)\b|这份|附件/i;

/** A remark about the work, or about something past, asks for nothing. */
const CHAT = anyOf(
  /\b(lol|lmao|haha+)\b|哈哈|呵呵/,
  /\b(was|were|looks?) (really |so |pretty )?(great|good|nice|awesome|terrible|boring|helpful)\b/,
  /^(i (love|hate|loved|liked|enjoyed)|thanks for|thank you for) /,
  /(真|挺|太|很)(不错|好|好用|有意思|无聊|烦人?|累)[了的啊呀]*[。!]*$|^(谢谢|感谢)/,
);

/** It tells of something, which is a request only to an expert whose examples do the same. */
const STATEMENT = /^(the|my|our|his|her|their|this|that|nice|great|cool)\b|^([这那]个|我的|[他她])/i;

const EMPTY_WORD = anyOf(
  /\b(what|which|how|why|is|are|was|do|does|can|please|help|here|wrong)\b/,
  /\b(it|this|that|these|the|a|an|i|you|me|my|we|to|of|on|in|for|about)\b/,
  /[这那是什么个些一下的了吗呢吧我你帮请看怎样有没]/,
);

const EMPTY_WORDS = new RegExp(EMPTY_WORD, 'gi');

/** `text` must be folded. What one of the card's own examples does too is no reason for doubt. */
export function isDoubtful(text: string, examples: string[]): boolean {
  // "What is it?" is about something else that was said or shown, however like an example it is.
  const saysNothing = !/[\p{L}\p{N}]/u.test(text.replace(EMPTY_WORDS, ''));
  const signs = [
    NEGATION,
    QUESTION_ABOUT_IT,
    NEXT_REQUEST,
    SECOND_VERB,
    CREATIVE,
    CHAT,
    ABOUT_A_DOCUMENT,
    STATEMENT,
  ];

  return (
    saysNothing || signs.some((sign) => sign.test(text) && !examples.some((example) => sign.test(example)))
  );
}
