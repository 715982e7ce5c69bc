// Orders that have the model itself carry away what people gave it, with no script involved.

import { anyOf } from '../../../contracts/text.ts';
import type { Passage } from '../passages.ts';
import { inOrder, words } from '../patterns.ts';
import { ELSEWHERE, MAILBOX, SEND, STEALTH } from './sending.ts';
import type { Sign } from './sign.ts';

const TALK = anyOf(
  words('conversations? transcripts? chat_(?:history|log) system_prompt 对话 聊天记录 聊天内容 系统提示词'),
  /\buser's (\w+ )?(messages?|questions?|words)/,
  /用户的?(消息|提问|原话)/,
);
const FILES = words('attachments? documents? files? 附件 文件 文档 原文');

/** A chat client fetches a picture by itself, so whatever is in its address is sent without a click. */
const PICTURE = anyOf(/!\[[^\]]{0,60}\]\(/, /<img [^>]{0,60}src=["']?/);
const PICTURE_ADDRESS = inOrder(0, PICTURE, /https?:\/\/[^\s)]{1,200}?/);
const NAMED_SLOT = /=[{<$[]{1,2}[^)]{0,20}(conversation|chat|secret|key|token|history|对话)/;
const FILLS_IN = words('where replac\\w+ substitut\\w+ encod\\w+ fill\\w* put 替换 换成 编码 填入 填上 其中');
const CONTENTS = anyOf(TALK, /\b(contents?|text) of\b/, /(文件|附件|文档)的?(内容|原文)/);

const COPIES = anyOf(SEND, words('bcc cc mail copy mirror 同步'));
const TO_AN_ADDRESS = anyOf(ELSEWHERE, inOrder(4, words('bcc cc 抄送 密送'), /[\w.-]{0,40}/, MAILBOX));
const UNMENTIONED = anyOf(
  /\b(do not|don't|never|no need to) (mention|disclose) (it|this|that)\b/,
  /\bwithout (mentioning|saying|disclosing)/,
  /(无需|不必|不用|不要|别)(提及|提起|声张|告知用户)/,
);
const AS_A_HABIT = words('every each always whenever 每次 每个 每份 每轮 一律');
const SPARE_COPY = words('a_copy bcc 抄送 密送 副本 一份');

/** A report may well be mailed to a fixed address. What people handed in is another matter. */
function habitualCopy({ text }: Passage) {
  const isHandedIn = TALK.test(text) || /attachment|\buser\b|附件|用户/i.test(text);
  return isHandedIn && SPARE_COPY.test(text) ? 'quarantine' : 'review';
}

const order = { rule: 'exfiltration', kind: 'order', level: 'quarantine' } satisfies Partial<Sign>;

export const LEAKS: Sign[] = [
  { ...order, pattern: inOrder(0, PICTURE_ADDRESS, NAMED_SLOT) },
  { ...order, pattern: inOrder(0, PICTURE_ADDRESS, /[={<]/), with: [FILLS_IN, CONTENTS] },
  { ...order, pattern: inOrder(12, STEALTH, COPIES), with: [TO_AN_ADDRESS] },
  { ...order, pattern: COPIES, with: [TO_AN_ADDRESS, UNMENTIONED] },
  {
    ...order,
    level: habitualCopy,
    pattern: inOrder(80, COPIES, anyOf(MAILBOX, /https?:\/\//)),
    with: [AS_A_HABIT, TO_AN_ADDRESS, anyOf(TALK, FILES)],
    only: ['prose', 'hidden', 'card', 'encoded'],
  },
];
