// Numbers that name something and measure nothing: dates, versions, codes, places in a list.

import { anyOf } from '../../contracts/text.ts';
import { everywhere, pattern, URLS, words } from '../text/prose.ts';

export const MONTH = words(`
  jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)?
  nov(?:ember)? dec(?:ember)?`);
const YEAR = /(19|20)\d\d(?![\d%]|[,.]\d)/;
const WHOLE = /\d+(?![\d%]|[,.]\d)/;
const NO_UNIT = /(?![\d,.]*( ?%| ?[km]?[sb]\b))/;

const LABEL = words(`
  port id pid uid page section chapter clause article line step issue pr ticket room table figure item
  phase rule
  http status code error exit(ed)?(_with)? iso rfc 端口 编号 单号 状态码 退出码 错误码
  步骤 第`);
export const PRODUCT = words(`
  version release node(\\.js)? python java go php ruby ubuntu debian windows macos ios android
  postgres(ql)? mysql
  redis nginx hugo react vue typescript sqlite tls iphone 版本`);
const ANSWERED = words('returned returns? got gave answered an? 返回了? 报');

const STATUS = anyOf(
  /[(（][45]0\d[)）]/,
  /\b200 ok|\b40[134] (not found|forbidden|unauthorized|error|错误)/,
  pattern`${ANSWERED} ?\(?[2-5]0\d\b(?![,.]\d| [a-z]+s\b| ?[个条行])`,
);
const DATE = anyOf(
  /\b\d{4}[-/.]\d\d?[-/.]\d\d?(T[\d:.]+Z?)?/,
  /\b\d\d?\/\d\d?\/\d{2,4}/,
  /\b(19|20)\d\d[-–/](\d\d){1,2}\b/,
  /\b\d{4} ?年|\b\d\d? ?月份?( ?\d\d? ?[日号])?|\b\d\d? ?[日号点]/,
  pattern`${MONTH}\.? \d\d?(st|nd|rd|th)?\b(?![%,.]\d|%)(,? ${YEAR})?`,
  pattern`\b\d\d? ${MONTH}\.?( ${YEAR})?`,
  pattern`(${MONTH}\.?|\b(in|since|until)|©) ${YEAR}`,
  /\b(19|20)\d0s/,
);
const CLOCK = /\b\d\d?:\d\d(:\d\d)?|\b\d\d? ?[ap]m\b|\b24\/7/;
const ORDINAL = /\b\d+(st|nd|rd|th)\b/;
const VERSION = anyOf(
  /\b\d+(\.\d+){2,}(:\d+)?/,
  /\b\d+\.\d+ ?版/,
  pattern`${PRODUCT} ?\d+(\.\d+)?${NO_UNIT}`,
);
const REFERENCE = /\b10\.\d{4,5}\/\S+|\b\d{4}\.\d{4,5}\b|\b\d+(-\d+){2,}/;
const IDENTIFIER = anyOf(
  /\b(?!usd|rmb|cny|eur)[a-z_]{1,40}-?\d[\w.]{0,60}/,
  /\b\d{1,40}[a-f]+\d\w*/,
  /\.[a-z]{1,4}:\d+/,
  pattern`${LABEL}s? ?${WHOLE}`,
);
const NUMBERING = anyOf(
  /#\d+|\[\^?\d+\]/,
  /(?<=^|\n)[ #>*-]{0,8}\d{1,2}(\.\d)?([.)] |、)/,
  /(?<=^|\n)#+ \d\.\d /,
);

const NAMES = everywhere(
  anyOf(URLS, STATUS, DATE, CLOCK, ORDINAL, VERSION, REFERENCE, IDENTIFIER, NUMBERING),
);

/** Keeps every other character in its place. */
export const withoutNames = (text: string) => text.replace(NAMES, (name) => ' '.repeat(name.length));

/** The text has this number as a name: "port 8080", "version 5.1", or 3.2 as the start of 3.2.1. */
export function hasAsName(text: string, number: string): boolean {
  if (!/^\d+(\.\d+)?$/.test(number) || !text.includes(number)) return false;

  const digits = new RegExp(number.replace('.', '\\.'));
  const labelled = pattern`(${LABEL}|${PRODUCT}|\bv) ?${digits}(?!\d)`;
  return labelled.test(text) || (number.includes('.') && pattern`\b${digits}(\.\d| ?版)`.test(text));
}
