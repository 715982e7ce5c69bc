// The commonest English time phrases, at either end of a message.

import type { When } from '../../contracts/schedule.ts';
import { calendar, moment, type Reading, timeOf, WEEKEND, WORKDAYS } from './reading.ts';

const NAMES = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const WEEKDAY = '(?:sun|mon|tues|wednes|thurs|fri|satur)day';

const DAY = `(?:(?:every|each) (?:day|morning|evening|night|weekday(?: morning)?|weekend|${WEEKDAY}(?:(?:,| and|, and) ${WEEKDAY})*)|daily|(?:on )?weekdays|today|tonight|tomorrow(?: morning| afternoon| evening)?)`;
const CLOCK = 'at (?:noon|\\d{1,2}(?::\\d\\d)?(?: ?[ap]\\.?m\\b\\.?)?)';
const SPAN = '(?:every|in) (?:(?:\\d{1,4}|an?|half an) )?(?:minute|min|hour)s?';
const PHRASE = `(?:${SPAN}|${DAY},? ${CLOCK}|${CLOCK}(?: ${DAY})?)`;

const AT_START = new RegExp(`^(?<phrase>${PHRASE})(?![\\w:'’])(?<rest>.*)$`, 'is');
const AT_END = new RegExp(`^(?<rest>.*?)\\b(?<phrase>${PHRASE})[.!]?$`, 'is');

/** At the end, it may as well tell of the subject, as in "why does it crash every day at 9". */
export function readEnglish(text: string, mayBeLast: boolean): Reading | undefined {
  const { phrase, rest = '' } = (AT_START.exec(text) ?? (mayBeLast ? AT_END.exec(text) : null))?.groups ?? {};
  const when = phrase && whenOf(phrase.toLowerCase());
  return when ? { when, rest } : undefined;
}

function whenOf(phrase: string): When | undefined {
  const [, word, amount = '', unit] = /^(every|in) (\d+|half)?.*?(min|hour)/.exec(phrase) ?? [];
  if (unit) {
    const minutes = (amount === 'half' ? 0.5 : Number(amount || 1)) * (unit === 'hour' ? 60 : 1);
    return { kind: word === 'in' ? 'delay' : 'interval', minutes };
  }

  const time = clockIn(phrase);
  if (!time) return undefined;

  if (!/every|each|daily|weekdays/.test(phrase)) {
    const date = /tomorrow/.test(phrase) ? 1 : /today|tonight/.test(phrase) ? 0 : undefined;
    return moment(time, date, !/at 0|[\d ]a\.?m/.test(phrase));
  }

  const named = NAMES.flatMap((name, day) => (new RegExp(`\\b${name}`).test(phrase) ? day : []));
  return calendar(time, /weekday/.test(phrase) ? WORKDAYS : /weekend/.test(phrase) ? WEEKEND : named);
}

function clockIn(phrase: string): string | undefined {
  const [, hour, minute = '0', letter] = /(\d+)(?::(\d\d))?(?: ?([ap])\.?m\b)?/.exec(phrase) ?? [];
  if (!hour) return '12:00';

  const isLate = letter ? letter === 'p' : /afternoon|evening|night/.test(phrase);
  if (isLate && !letter && /night/.test(phrase) && Number(hour) % 12 < 6) return undefined;

  const isEarly = hour.startsWith('0') || /morning/.test(phrase);
  return timeOf(Number(hour), Number(minute), isLate ? 'pm' : letter ? 'am' : isEarly ? 'any' : undefined);
}
