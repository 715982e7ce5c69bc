// Reads a plain request for a schedule with no model. Whatever is less than plain is left to the main agent, since a
// time that is half understood makes a wrong schedule.

import type { Booking } from '../../contracts/schedule.ts';
import { anyOf } from '../../contracts/text.ts';
import { readChinese } from './chinese.ts';
import { readEnglish } from './english.ts';

const SPEAKS_OF_TIME = anyOf(
  /\bremind|\bschedul|\b(every|each) (\w+ ){0,2}(\w*day|morning|afternoon|evening|night|week|month|quarter|year|hour|min)/,
  /\bevery (mon|tue|wed|thu|fri|sat|sun)|\b(mon|tues|wednes|thurs|fri|satur|sun|week)days\b|\b(once|twice|times) an? (hour|day|week|month)/,
  /\b(daily|weekly|monthly|hourly|nightly)( at\b| on\b|,|\W*$)|\bin (\S+|half an) (min(ute)?|hour|day|week)s?\b/,
  /\bat (\d{1,2}([:.]\d\d)? ?[ap]\.?m\b|\d{1,2}:\d\d(?!:)|noon|midnight)|\btonight\b|\btomorrow (morning|afternoon|evening)/,
  /\b(tomorrow|(on|next) \w+day)\b.* at \d|\bat \d.*\btomorrow/,
  /提醒|定时|每隔|工作日|每个?(早|晚|日|年|季度)|每\s*[\d半一二两三四五六七八九十]*\s*个?(分钟|小时|天|周|星期|礼拜|月)|(分钟|小时|天)[以之]?后/,
  /(明天|后天|凌晨|早上?|[上中下]午|晚上?|夜里|周.).{0,3}[\d一二两三四五六七八九十]\s*(点|[:：]\d)/,
  /改[成到为在].{0,6}[\d一二两三四五六七八九十]\s*(点|[:：]\d)|\b(move|change|make)\b.* \d{1,2}(:\d\d| ?[ap]m)\b/,
  /^(今晚|明[天早晚]|后天|下?周.|\d+\s*月\s*\d+\s*[日号])(早上|[上中下]午|晚上)?再?帮我/,
);

const COURTESY = /^(?:(?:please|(?:can|could) you(?= remind)|请(?!求)|帮我|麻烦你?|记得)[\s,，]*)+/i;
const REMIND = /^(?:remind (?:me|us)\b|提醒(?:我们|我|大家)(?:一下)?)[\s,，]*/i;
/** In English, anything else after "remind me" is more of the time, or asks about the past. */
const JOINT = /^(?:(?:to|that|about|of)\s+(?!\d)|[:：]\s*)/i;

/** What tells "每天 3 点看下 CPU" from "每天 3 点 CPU 飙高". */
const ORDER = anyOf(
  /^(@|(ask|have|use|tell|check|look|get|fetch|find|search|list|show|give|send|post|write|draft|make|run|test|scan|review)\b)/,
  /^(summari[sz]e|report|collect|update|sync|back up|clean|restart|watch|monitor)\b/,
  /^先?(让|用|把|给我|告诉我|看|查|检查|巡检|汇总|总结|整理|统计|搜|抓取|生成|写|做|发(?![生现])|推送|跑|备份|清理|同步|重启|监控)/,
);

const QUIET = anyOf(
  /\bonly (\w+ ){0,3}(if|when)\b|\b(tell|let) (me|us) (know )?if\b|\b(alert|ping|warn|notify) (me|us) (if|when)\b|\b(stay|keep) (quiet|silent)\b/,
  /(如果|要是|超过|[高低大小]于|不足|(?<!没)有(异常|问题|变化|更新|情况)|[满挂]了|失败[了时]).{0,15}(告诉|通知|提醒|叫)我/,
  /才(告诉|通知|提醒|叫|报|发)|(没事|没问题|正常|没有?异常|没有?变化).{0,3}(别|不用|不要|不必|不发)|只在/,
);

/** The rest of the message asks about the time, or says more of it than was read. */
const NOT_PLAIN = anyOf(
  /[?？吗呢]$|为什么|怎么|\b(why|how come)\b|cron|[,，]\s*(请|帮我|记一下)/,
  /(?<![的段长])时间|时区|\b(time|utc|gmt)\b|\b(asia|europe|america|africa|australia|pacific)\//,
  /除了|节假日|直到|为止|连续|持续|周末|工作日|[,，]\s*[从每]|(^[和或到至]|[,，]).{0,4}[\d一二两三四五六七八九十]\s*点/,
  /\b(except|until|starting|during|between|holidays?|every|tomorrow|tonight|week(day|end)s?|(mon|tues|wednes|thurs|fri|satur|sun)days?)\b/,
  /\b(this|the) (morning|afternoon|evening)|\bnext (week|month|year)|\b(at|on) \d|\d(st|nd|rd|th)\b|\b(\d+|an?|two|three) (min(ute)?|hour|day|week)s?\b/,
  /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d/,
);

/** Such a message may be for later, so it is not started at once on the router's word. */
export function speaksOfTime(text: string): boolean {
  return SPEAKS_OF_TIME.test(text);
}

/** Such a message is most likely for later, so it is not started at once even where no model can tell. */
export function opensWithTime(message: string): boolean {
  const text = tidy(message);
  return REMIND.test(text) || (readChinese(text) ?? readEnglish(text, false)) !== undefined;
}

/** A single time is taken only for a reminder: "the meeting is tomorrow at 3, write an agenda" is for now. */
export function plainBooking(message: string): (Booking & { isReminder: boolean }) | undefined {
  const text = tidy(message);
  const words = text.replace(REMIND, '');

  const chinese = readChinese(words);
  const reading = chinese ?? readEnglish(words, words !== text);
  if (!reading) return undefined;

  const { when } = reading;
  const rest = reading.rest.replace(/^[\s,，]+|[\s,，.。]+$/g, '');
  if (NOT_PLAIN.test(rest)) return undefined;

  const order = rest.replace(/^[:：]\s*/, '').replace(COURTESY, '');

  if (words !== text || REMIND.test(order)) {
    const subject = words === text ? order.replace(REMIND, '') : rest;
    const request = subject.replace(JOINT, '');
    const isJoined = chinese ? !/^[的、]|^左右|^[之以]?前(?![往去台端])/.test(subject) : request !== subject;
    return request && isJoined ? { when, request, isReminder: true, quiet: false } : undefined;
  }

  const isRecurring = when.kind === 'calendar' || when.kind === 'interval';
  if (!isRecurring || !order || !(ORDER.test(order) || COURTESY.test(rest))) return undefined;
  return { when, request: order, isReminder: false, quiet: QUIET.test(order) };
}

function tidy(message: string): string {
  return message
    .trim()
    .replace(/[０-９]/g, (digit) => digit.normalize('NFKC'))
    .replace(/^((?:can|could) you remind .*)\?$/is, '$1')
    .replace(COURTESY, '');
}
