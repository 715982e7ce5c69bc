// Recognises a reply that speaks of handing work to an expert. With no tool call, that is an empty promise.

import { anyOf } from '../contracts/text.ts';

const I_HAND = /I(['’](ll|ve|m)| will| have| am)( now| just)? (hand|pass|delegat|forward|assign|rout)\w*/;
const SENDING = /sending (this |it )?to/;

const HANDOVER = anyOf(
  new RegExp(`\\b(${I_HAND.source}|${SENDING.source})\\b.*\\b(expert|generalist|#\\d+)`),
  /^sending to /,
  // As in 已交给「…」 or 我来把它转给…专家, but not 可以交给.
  /(?<![可以能会要想])(已经?|这就|马上|正在|我来?|^)(把.{0,12})?[交转派]给(「|.{0,10}专家)/,
);

/** "If it needs tools, I'll hand it to an expert" only describes the bot. */
const CONDITION = /\b(if|when|whenever|otherwise|or)\b|如果|若|时|或/i;

export function speaksOfHandover(reply: string): boolean {
  const sentences = reply.split(/(?<=[.!?。！？\n])/).map((sentence) => sentence.trim());
  return sentences.some((sentence) => HANDOVER.test(sentence) && !CONDITION.test(sentence));
}
