// Recognises a reply that claims what only a tool call can do: handing work over, reminding, stopping.

import { anyOf } from '../../contracts/text.ts';

const I_HAND = /I(['’](ll|ve|m)| will| have| am)( now| just)? (hand|pass|delegat|forward|assign|rout)\w*/;
const SENDING = /sending (this |it )?to/;

const HANDOVER = anyOf(
  new RegExp(`\\b(${I_HAND.source}|${SENDING.source})\\b.*\\b(expert|generalist|#\\d+)`),
  /^sending to /,
  // As in 已交给「…」 or 我来把它转给…专家, but not 可以交给.
  /(?<![可以能会要想])(已经?|这就|马上|正在|我来?|^)(把.{0,12})?[交转派]给(「|.{0,10}专家)/,
);

const ARRANGEMENT = anyOf(
  /\bI(['’]ll| will) remind you\b/,
  /\bI(['’]ve| have)( now| just)? (set|moved|changed|paused|resumed|stopped|cancell?ed|deleted)\b.*(\b(reminder|schedule)\b|#\d)/,
  /(我会|[到届]时会?).{0,16}提醒[你您]/,
  /已经?[帮为给][你您].{0,12}(提醒|定时|(暂停|取消|停止).{0,6}(任务|#\d))/,
);

/** "If it needs tools, I'll hand it to an expert" only describes the bot. */
const CONDITION = /\b(if|when|whenever|otherwise|or)\b|如果|若|(?<![到届定小])时|或/i;

export const claimsHandover = (reply: string) => claims(reply, HANDOVER);

/** This may be true of an earlier turn, or a sentence that was asked for. */
export const claimsArrangement = (reply: string) => claims(reply, ARRANGEMENT);

function claims(reply: string, deed: RegExp): boolean {
  const sentences = reply.split(/(?<=[.!?。！？\n])/).map((sentence) => sentence.trim());
  return sentences.some((sentence) => deed.test(sentence) && !CONDITION.test(sentence));
}
