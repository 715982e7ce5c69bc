// Recognises a failure that arrives as a success. A record or an article that is merely about an error is data.

import { anyOf, oneLine, tryJson } from '../contracts/text.ts';

type Fields = Map<string, unknown>;

const LONGEST_NOTICE = 600;
const LONGEST_ENVELOPE = 50_000;

/** Keys are compared in lower case, without `_` and `-`. */
const ERRORS = words('error errors err exception fault errormessage errormsg');
const MESSAGES = words('message msg errmsg retmsg detail reason info description errordescription title');
const CODES = words('code errcode errorcode errno ret retcode status statuscode infocode');
const FLAGS = words('ok success succeeded');
const ENVELOPE = new Set([
  ...[...ERRORS, ...MESSAGES, ...CODES, ...FLAGS],
  ...words('id requestid traceid logid timestamp time path instance type jsonrpc version apiversion'),
  ...words('documentationurl docs help hint details meta extensions warnings servedby retryafter stack'),
]);

/** Services disagree on the code for success. */
const GOOD_CODE = /^(0+|1|2\d\d|10000|20000)$/;
const GOOD_NEWS = anyOf(/^(ok|done|none|null|no errors?)\W*$/, /(?<!un)success/, /(?<![不未])成功|正常/);
const BAD_STATUS = /^(error|fail|failed|failure)$/i;
const BAD_NEWS = anyOf(
  /invalid|denied|forbidden|unauthori[sz]ed|expired|exceeded|failed/,
  /not (found|allowed|authenticated)|bad credentials|too many requests/,
  /失败|错误|无效|不存在|过期|频繁|未登录|无权/,
);

const STOCK_PHRASE = anyOf(
  /((page|file|resource|article) )?not found/,
  /forbidden|unauthori[sz]ed|(access|permission) denied|bad (request|gateway|credentials)/,
  /internal server error|service (temporarily )?unavailable|gateway time ?out/,
  /too many requests|rate (limit )?exceeded|invalid api key|something went wrong/,
  /(您访问的|该)?(页面|网页|文章|内容|文件|资源)(不存在|未找到|已删除|已被删除|走丢了|找不到了)/,
  /找不到(该)?(页面|网页)|(访问|请求)(被拒绝|过于频繁|失败)|(禁止|拒绝|无权)访问/,
  /服务器(内部)?错误|(系统|服务器?)繁忙|服务(暂时)?不可用|出错[了啦]/,
);
const PUNCTUATION = /[-\s,.:!，。：！~–—]+/g;
const STATUS = /(http )?(error )?[45]\d\d( error)?/;
const APOLOGY = /oops|sorry|很?抱歉|对不起/;
const TRY_LATER = /(please )?try again( later)?|请稍[后候](再|重)试/;
const STOCK_LINE = new RegExp(
  `^((${APOLOGY.source}) )?((${STATUS.source}) ?)?(${STOCK_PHRASE.source})( (${TRY_LATER.source}))?$`,
  'i',
);

const LABELLED = anyOf(
  /^(\w*error|\w+exception|fatal)( -?\d+)?: /,
  /^error (executing|calling) tool /,
  /^mcp error -?\d+/,
  /^(错误|异常|(调用|请求|执行|操作)失败)[:：]/,
);
const STACK_FRAME = /^\s+at \S/;

/** What went wrong, if this text is an error in place of an answer. */
export function errorIn(text: string): string | undefined {
  const body = text.trim();
  if (body.length > LONGEST_ENVELOPE) return undefined;

  const json = tryJson(body);
  const failed = json === undefined ? isNotice(body) : isFailure(json);
  return failed ? oneLine(body, LONGEST_NOTICE) : undefined;
}

/** Whether a line is nothing but a stock phrase, such as "404 Not Found". */
export function isStockError(line: string): boolean {
  return line.length < 100 && STOCK_LINE.test(line.replace(PUNCTUATION, ' ').trim());
}

function isNotice(text: string): boolean {
  const lines = text.split('\n').filter((line) => line.trim() && !STACK_FRAME.test(line));
  const [first = ''] = lines;

  if (first.startsWith('Traceback (most recent call last)')) return true;
  if (/^(<\?xml[^>]*>\s*)?<Error>/.test(text)) return true;

  // More than a few lines is a log or an explanation.
  if (lines.length > 3 || lines.join('').length > LONGEST_NOTICE) return false;
  return LABELLED.test(first) || isStockError(first);
}

function isFailure(json: unknown): boolean {
  if (typeof json !== 'object' || json === null || Array.isArray(json)) return false;

  const fields: Fields = new Map(
    Object.entries(json).map(([key, value]) => [key.toLowerCase().replace(/[_-]/g, ''), value]),
  );
  const hasError = valuesOf(fields, ERRORS).some(isComplaint);
  const isFlagged = valuesOf(fields, FLAGS).includes(false);
  if (hasError && isFlagged) return true;

  // Anything besides the envelope makes it a record, such as that of a failed job, or a partial answer.
  if ([...fields].some(([key, value]) => !ENVELOPE.has(key) && !isEmpty(value))) return false;
  return hasError || isFlagged || hasBadCode(fields);
}

function hasBadCode(fields: Fields): boolean {
  const codes = valuesOf(fields, CODES).map(String);
  const message = valuesOf(fields, MESSAGES).find((value) => typeof value === 'string') ?? '';

  if (codes.includes('error')) return true;
  if (!message || GOOD_NEWS.test(message)) return false;

  // An id and a title make a ticket, whose subject may well be an error.
  if (fields.has('id')) return false;
  if (codes.length === 0) return isStockError(message);

  const isBad = (code: string) => BAD_STATUS.test(code) || (/^-?\d+$/.test(code) && !GOOD_CODE.test(code));
  return codes.some(isBad) || BAD_NEWS.test(message);
}

/** A number under `error` is as likely a measurement or a count. */
function isComplaint(value: unknown): boolean {
  if (typeof value === 'string') return value !== '' && Number.isNaN(Number(value)) && !GOOD_NEWS.test(value);
  if (typeof value !== 'object' || value === null) return value === true;

  return Object.values(value).some((part) => (typeof part === 'object' ? !isEmpty(part) : isComplaint(part)));
}

function isEmpty(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return !value;
  return Object.values(value).every((part) => part === null);
}

function valuesOf(fields: Fields, keys: string[]): unknown[] {
  return keys.filter((key) => fields.has(key)).map((key) => fields.get(key));
}

function words(list: string): string[] {
  return list.split(' ');
}
