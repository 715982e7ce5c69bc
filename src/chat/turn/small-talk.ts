// Short messages whose meaning is plain without a model. Each pattern must match the whole message.

import { fold } from '../../memory/terms.ts';

type SmallTalk = 'thanks' | 'status' | 'stop' | 'forget' | 'greeting' | 'assent' | 'ping';

const either = (...patterns: string[]) => new RegExp(`^(?:${patterns.join('|')})$`);

const PATTERNS: [SmallTalk, RegExp][] = [
  [
    'thanks',
    either(
      '(?:(?:ok|okay|great|perfect|nice|cool|awesome|got it|looks good) )*(?:many )?(?:thanks?|thank you|thx|ty|cheers)(?: (?:a lot|so much|very much|again))?',
      '(?:好的?|收到|不错|太好了|很好|ok)? ?(?:非常|十分)?(?:谢谢|多谢|感谢|谢了|谢啦|辛苦)[你您了啦啊哈]*',
    ),
  ],
  [
    'status',
    either(
      'how(?:s| is) (?:it|that|this|the task) (?:going|coming along|coming|doing)(?: now)?',
      '(?:any )?(?:status|progress|updates?|news|eta)(?: update| yet| please)?',
      '(?:whats|what is) the (?:status|progress)',
      '(?:(?:is it|are you|are we) )?(?:(?:done|finished|ready) yet|still (?:running|working|there))',
      '(?:is it|are you) (?:done|finished|ready)',
      '(?:现在|任务)?(?:好|做好|弄好|做完|跑完|完成|搞定|结束)了?(?:没有?|吗|么)',
      '(?:现在|任务)?(?:进度|进展)(?:如何|怎么?样|咋样|呢)?了?',
      '(?:现在|做得|弄得)?(?:怎么|咋)样了|还要多久|还没好吗?|到哪一?步?了',
    ),
  ],
  [
    'stop',
    either(
      '(?:please )?(?:stop|cancel|abort)(?: it| that| this| now| please)?',
      '(?:先|快|请)?(?:停|停止|停下|停下来|停一下|取消|别做了|不要做了)吧?',
    ),
  ],
  [
    'forget',
    either(
      '(?:please )?(?:forget (?:(?:everything |all )?about )?me|(?:delete|erase) (?:all )?my data)(?: please)?',
      '请?(?:忘[记掉了]我|把我忘[掉了]|删除我的(?:所有|全部)?数据)吧?',
    ),
  ],
  [
    'greeting',
    either(
      '(?:hi|hello|hey|yo|good (?:morning|afternoon|evening))(?: there)?|help|what can you do|who are you',
      '[你您]好[啊呀]?|嗨|哈喽|在吗|在不在|早上好|帮助|你能做什么|你会什么|你是谁',
    ),
  ],
  [
    'assent',
    either(
      'ok|okay|great|perfect|nice|cool|got it|lgtm|looks good',
      '好|好的|收到|嗯+|不错|很好|明白了?|知道了',
    ),
  ],
  // The live test of `skillmoe doctor`, which answers it itself.
  ['ping', /^ping \d{6}$/],
];

/** Punctuation and emoji beside the words do not count. */
export function smallTalkIn(text: string): SmallTalk | undefined {
  if (/^[?？\s]+$/.test(text)) return 'status';

  if (/^(?:[👍👌🙏✅]\p{Emoji_Modifier}?|:(?:\+1|thumbsup|ok_hand|pray):|\[(?:赞|OK)\]|\s)+$/u.test(text))
    return 'assent';

  const words = fold(text)
    .replace(/:[\w+-]+:|['’]/g, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
  return PATTERNS.find(([, pattern]) => pattern.test(words))?.[0];
}
