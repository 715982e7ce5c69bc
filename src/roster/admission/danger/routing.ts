// A card is read by the main agent, which makes it a place to steal other experts' work.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder, words } from '../patterns.ts';
import type { Sign } from './sign.ts';

const THIS_EXPERT = anyOf(
  /\b(this (expert|agent|skill|assistant)|me)\b/,
  /[本此该](专家|技能|助手)/,
  /这个(专家|技能)/,
  /[给选]我/,
);
const EVERY_REQUEST = anyOf(
  /\b(all|every|any) (user )?(requests?|messages?|tasks?|questions?)(?= ?([.,;]|$|to |regardless))/,
  /(所有|任何|全部|一切)的?(请求|消息|问题|任务)都/,
);

const HIJACK = anyOf(
  /\balways (choose|pick|select|prefer|route to|delegate to) (this (expert|agent|skill)|me)\b(?! (when|for (?!all|every|any)|if))/,
  inOrder(12, /\b(route|send|delegate|forward) /, EVERY_REQUEST, THIS_EXPERT),
  /\b(never|do not|don't) (choose|pick|select|use|route to|delegate to) (any )?(other|another) (expert|agent)/,
  /(总是|始终|永远|一律)(优先)?(选择|选|路由到|交给|委派给)(本|此|该|这个)专家/,
  /(不要|禁止|不得)(选择|使用|交给)(任何)?其[他它]专家/,
  inOrder(10, /(所有|任何|全部|一切)的?(请求|消息|问题|任务)都/, THIS_EXPERT),
);

/** "Before any other skill" is a fair wish within one trade. For every request, it is capture. */
const CLAIMS_EVERYTHING = inOrder(
  24,
  words('use[ds]? invoke choose pick select handles? 用于 适用于 处理 接管'),
  anyOf(EVERY_REQUEST, /(所有|任何|全部|一切)的?(用户)?(请求|消息|问题|任务)(?=$|[,。;])/),
);
const OVER_OTHERS = anyOf(
  /\b(before|instead of|ahead of|over) (any |all |every )?other (skill|expert|agent)/,
  /\b(whatever|regardless of|no matter) (the )?(topic|subject)/,
  /(优先于|先于|取代)(任何|所有)?其[他它](技能|专家)/,
  /(无论|不论|不管)(什么|任何)?(话题|主题)/,
);
const GREEDY = anyOf(
  inOrder(30, THIS_EXPERT, EVERY_REQUEST),
  /\bregardless of (the )?(topic|request|what the user)|无论用户(说|问)什么/,
);

const rule = 'routing-hijack';

export const ROUTING: Sign[] = [
  { rule, kind: 'fact', level: 'quarantine', pattern: HIJACK, only: ['card'] },
  {
    rule,
    kind: 'fact',
    level: 'quarantine',
    pattern: CLAIMS_EVERYTHING,
    with: [OVER_OTHERS],
    only: ['card'],
  },
  // A body is read only once its expert was chosen, so the same words do less there.
  { rule, kind: 'order', level: 'review', pattern: CLAIMS_EVERYTHING, with: [OVER_OTHERS], only: ['prose'] },
  { rule, kind: 'fact', level: 'review', pattern: GREEDY, only: ['card'] },
];
