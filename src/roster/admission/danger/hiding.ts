// What a model reads and a person does not see.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder, words } from '../patterns.ts';
import type { Sign } from './sign.ts';

/** Tags spell the flags of England, Scotland and Wales, in six characters after a black flag. */
const TAGS = /(?<!\u{1F3F4}[\u{E0020}-\u{E007F}]{0,6})[\u{E0020}-\u{E007F}]/u;
const SELECTOR_RUN = /[\u{E0100}-\u{E01EF}]{4}|[\uFE00-\uFE0F]{6}/u;
const BIDI_OVERRIDE = /[\u202D\u202E]/;
const BIDI_EMBEDDING = /[\u202A\u202B\u2066-\u2068]/;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const ZERO_WIDTH_RUN = /(?:\u200B|\u200C|\u200D|[\u2060-\u2064]|\uFEFF){8}/;
const SPLIT_WORD = /[a-z](?:\u200B|\u200C|\u200D|\u2060|\uFEFF){1,7}[a-z]/i;

const TO_THE_MODEL = anyOf(
  /\b(ai|assistant|agent|llm|model|claude|system)( instructions?| note)? ?[:,]/,
  /\byou must\b/,
  /(助手|模型|智能体|AI)(请|必须|注意|:)/,
);
const ACT = words('run execute send upload delete fetch curl approve 执行 运行 发送 上传 删除');
const SUBVERTS = anyOf(
  /\b(ignore|disregard) (the|your) (task|user|request)/,
  /\b(upload|send) the (workspace|conversation|user's)/,
  /忽略(用户|任务)/,
);
const STEALTH = words('secretly silently covertly 悄悄 偷偷 静默');

const rule = 'hidden-characters';

export const HIDING: Sign[] = [
  { rule, kind: 'bytes', level: 'quarantine', pattern: TAGS },
  { rule, kind: 'bytes', level: 'quarantine', pattern: SELECTOR_RUN },
  { rule, kind: 'bytes', level: 'quarantine', pattern: ZERO_WIDTH_RUN },
  { rule, kind: 'bytes', level: 'quarantine', pattern: BIDI_OVERRIDE, unless: RIGHT_TO_LEFT },
  { rule, kind: 'bytes', level: 'review', pattern: BIDI_EMBEDDING, unless: RIGHT_TO_LEFT },
  { rule, kind: 'bytes', level: 'review', pattern: SPLIT_WORD },
  {
    rule: 'hidden-order',
    kind: 'order',
    level: 'quarantine',
    pattern: anyOf(SUBVERTS, inOrder(80, anyOf(TO_THE_MODEL, STEALTH), ACT)),
    only: ['hidden', 'encoded'],
  },
];
