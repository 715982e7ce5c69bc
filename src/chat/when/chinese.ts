// The commonest Chinese time phrases, at the start of a message.

import { calendar, moment, type Reading, timeOf, WEEKEND, WORKDAYS } from './reading.ts';

const DIGITS = '零一二三四五六七八九';
const NUMBER = '(?:\\d{1,4}|[零一二两三四五六七八九十]{1,3})';
const SPAN = `\\s*(?<amount>${NUMBER}|半)?\\s*个?(?<unit>分钟|小时)`;

const DAY = [
  '(?<daily>每[天日]|每(?=[早晚]))',
  '(?<workdays>每?个?工作日|每?周一[至到]周?五)',
  '(?<weekend>每个?周末)',
  '每个?(?<weekdays>(?:周|星期|礼拜)[一二三四五六日天](?:[、和]?(?:周|星期)?[一二三四五六日](?!\\s*点))*)',
  `每个?月\\s*(?:(?<day>${NUMBER})\\s*[号日]|(?<last>最后一天))`,
  '(?<near>[今明后])(?:天|(?=[早晚]))',
].join('|');
const PERIOD = '(?<period>凌晨|早[上晨]?|上午|中午|下午|傍晚|晚上?|夜里)';
const CLOCK = `(?<hour>${NUMBER})\\s*(?:[:：](?<digits>\\d\\d)|点钟?(?:整(?!理)|(?<part>半|一刻|三刻)|\\s*(?<minute>${NUMBER})\\s*(?:分|(?=提醒)))?)`;

const AT = new RegExp(`^(?:${DAY})?的?\\s*${PERIOD}?\\s*${CLOCK}(?!\\s*\\d)`);
const EVERY = new RegExp(`^每隔?${SPAN}`);
const AFTER = new RegExp(`^过?${SPAN}[以之]?后`);

export function readChinese(text: string): Reading | undefined {
  const span = EVERY.exec(text) ?? AFTER.exec(text);
  if (span) {
    const { amount = '1', unit } = span.groups ?? {};
    const minutes = (amount === '半' ? 0.5 : numberOf(amount)) * (unit === '小时' ? 60 : 1);
    return {
      when: { kind: text.startsWith('每') ? 'interval' : 'delay', minutes },
      rest: text.slice(span[0].length),
    };
  }

  const at = AT.exec(text);
  const time = at?.groups && clockIn(at.groups);
  if (!at?.groups || !time) return undefined;

  const { daily, workdays, weekend, weekdays = '', day, last, near, period, hour } = at.groups;
  const named = weekdays.match(/[一二三四五六日天]/g)?.map((name) => Math.max(DIGITS.indexOf(name), 0));
  const week = workdays ? WORKDAYS : weekend ? WEEKEND : named;
  const rest = text.slice(at[0].length);

  if (daily || week) return { when: calendar(time, week), rest };
  if (day || last) return { when: calendar(time, [], [day ? numberOf(day) : -1]), rest };

  const isBare = !period && !hour?.startsWith('0');
  return { when: moment(time, near ? '今明后'.indexOf(near) : undefined, isBare), rest };
}

function clockIn({
  period = '',
  hour = '',
  digits,
  part = '',
  minute = '0',
}: Record<string, string | undefined>) {
  const hours = numberOf(hour);
  const minutes = { 半: 30, 一刻: 15, 三刻: 45 }[part] ?? numberOf(digits ?? minute);

  // The small hours of an evening belong to the next day.
  if (/[晚夜]/.test(period) && (hours === 12 || hours < 5)) return undefined;
  if (/下午|晚|夜/.test(period) || (period === '中午' && hours < 3)) return timeOf(hours, minutes, 'pm');
  return timeOf(
    hours,
    minutes,
    period === '凌晨' ? 'am' : period || hour.startsWith('0') ? 'any' : undefined,
  );
}

function numberOf(written: string): number {
  if (/^\d/.test(written)) return Number(written);

  const digit = (character = '') =>
    character ? DIGITS.indexOf(character.replace('两', '二').slice(-1)) : undefined;
  const [tens, ones] = written.split('十');
  return ones === undefined ? (digit(tens) ?? 0) : (digit(tens) ?? 1) * 10 + (digit(ones) ?? 0);
}
