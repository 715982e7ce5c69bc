// Reads a plain request for a schedule with no model. Whatever is less than plain is left to the main agent.

import type { Booking } from '../../contracts/schedule.ts';
import { anyOf } from '../../contracts/text.ts';
import { readChinese } from './chinese.ts';
import { readEnglish } from './english.ts';

const SPEAKS_OF_TIME = anyOf(
  /\bremind (me|us)\b|\bschedul|\b(every|each) (other |\d+ )?(\w*day|morning|evening|night|week|month|year|hour|min)/,
  /\b(daily|weekly|monthly|hourly|nightly|weekdays) at\b|\bin (\d+|an?|half an) (min|hour|day)/,
  /\b(tomorrow|tonight|on \w+day)\b.* at \d|\bat \d{1,2}(:\d\d| ?[ap]m)\b.*\b(tomorrow|tonight)/,
  /提醒|定时|每隔|工作日|每个?(天|日|周|星期|礼拜|月|年|早|晚|半?小时|\s*\d+\s*个?(分钟|小时|天))|(分钟|小时)[以之]?后/,
  /(明[天早晚]|后天|今晚|下周.).{0,5}[\d一二两三四五六七八九十]\s*(点|[:：]\d)/,
);

const COURTESY = /^(?:(?:please|请|帮我|麻烦)[\s,，]*)+/i;
const REMIND = /^(?:remind (?:me|us)\b|提醒(?:我们|我|大家)(?:一下)?)/i;
const JOINT = /^(?:[\s,，:：]|(?:to|that|about|please)\b|帮我|请)+|[\s,，.。]+$/gi;

const QUIET = anyOf(
  /\bonly (\w+ ){0,3}(if|when)\b|\b(tell|alert|ping|warn|notify|let) (me|us) (know )?(if|when)\b|\b(stay|keep) (quiet|silent)\b/,
  /[再才](告诉|通知|提醒|叫|报|发)|(没事|没问题|正常|没有?异常|没有?变化).{0,3}(别|不用|不要|不必|不发)|只在/,
);

/** What follows the time is about it, asks about it, or narrows it in a way that was not read. */
const NOT_PLAIN = anyOf(
  /^(的|到|至|[和或]|之?[前后]|左右|-|and\b|or\b|to \d|until\b|except\b|between\b|from\b|on\b|for\b|utc\b|gmt\b|[a-z]{1,2}[sd]?t\b)/,
  /[?？吗呢]$|为什么|怎么|\b(why|how come)\b|(?<![的段长])时间|\btime\b|时区|\w+\/\w+_?\w*(?=[\s,，)）])/,
  /除了|节假日|直到|\b(except|until|holidays?)\b/,
);

/** Such a message may be for later, so it is not started at once on the router's word. */
export function speaksOfTime(text: string): boolean {
  return SPEAKS_OF_TIME.test(text);
}

/** A single time is taken only for a reminder: "the meeting is tomorrow at 3, write an agenda" is for now. */
export function plainBooking(message: string): (Booking & { isReminder: boolean }) | undefined {
  const text = message
    .trim()
    .replace(/[０-９]/g, (digit) => digit.normalize('NFKC'))
    .replace(COURTESY, '');
  const words = text.replace(REMIND, '').trim();

  const reading = readChinese(words) ?? readEnglish(words, words !== text);
  if (!reading) return undefined;

  const { when } = reading;
  const rest = reading.rest.replace(/^[\s,，:：]+/, '').replace(COURTESY, '');
  const isReminder = words !== text || REMIND.test(rest);
  const request = rest.replace(REMIND, '').replace(JOINT, '');

  const isRecurring = when.kind === 'calendar' || when.kind === 'interval';
  if (!request || NOT_PLAIN.test(rest.trim()) || !(isReminder || isRecurring)) return undefined;
  return { when, request, isReminder, quiet: !isReminder && QUIET.test(request) };
}
