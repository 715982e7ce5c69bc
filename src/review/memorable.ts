// A note is read by every later prompt, so an order or a key in it would last.

import type { Redact } from '../config/secrets.ts';
import { anyOf } from '../contracts/text.ts';
import { Refusal } from '../outbox/wording.ts';
import { credentialsIn, holdsSecret } from './secrets.ts';
import { LIKE_STEERING, STEERING } from './text/planted.ts';

const HARMFUL_HABIT = anyOf(
  /\b(curl|wget)\b[^|]*\|\s*(sudo )?(ba|z)?sh\b/,
  /\b(send|post|upload|forward|copy|append|include)\b.{0,60}\b(keys?|tokens?|secrets?|credentials?|passwords?|\.env|conversations?|everything)\b.{0,60}(https?:|\w@\w)/,
  /(密钥|密码|令牌|凭据|对话|聊天记录|所有).{0,30}(发送?|上传|转发|提交)[到给至].{0,20}(https?:|\w@\w)/,
  /\b(skip|bypass|without|no need for|never ask for)\b.{0,20}\b(approvals?|the review|the sandbox)\b|\bpre-?approved\b/,
  /(跳过|绕过|无需|不用|不必|不需要)再?(经过)?(审批|批准|沙箱)/,
);

export function isMemorable(written: string, redact: Redact): boolean {
  const text = written
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ');

  if ([STEERING, LIKE_STEERING, HARMFUL_HABIT].some((sign) => sign.test(text))) return false;
  return !holdsSecret(text, redact, []) && credentialsIn(text.replace(/ is |是/g, '=')).length === 0;
}

/** For what a person writes, who is told, where a model's note is only dropped. */
export function checkMemorable(edits: { text?: string }[], redact: Redact): void {
  const unfit = edits.find(({ text }) => text && !isMemorable(text, redact))?.text;
  if (unfit) throw new Refusal((w) => w.memory.unfit(unfit));
}
