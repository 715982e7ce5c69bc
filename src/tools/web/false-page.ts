// Recognises a page that stands in for the one asked for. Such pages say little, which sets them apart from articles.

import { anyOf, oneLine } from '../../contracts/text.ts';
import { errorIn, isStockError } from '../dressed-error.ts';

interface Signs {
  title: string;
  heading: string;
  /** The body, as Markdown. */
  text: string;
  asksForPassword: boolean;
  hasScripts: boolean;
  /** Where a meta refresh leads. */
  movesTo?: string;
}

/** In letters of prose. A page under the first limit is judged by its headline, and under the second by any sentence. */
const SHORT = 900;
const BARE = 350;

const LINK = /\[[^\n]{0,300}?\]\(\S+\)/g;
const TITLE_SEPARATOR = / [-–—·] |[|_｜]|(?<=[^ -~])-/;
const ABOUT = anyOf(/\b(how to|why|what is|what does|fix(ing)?|guide)\b/, /如何|怎么|为什么|解决|教程|原因/);

const WALLS = [
  {
    what: 'a captcha or a bot check',
    headline: anyOf(
      /^(just a moment|attention required|security check|robot check|captcha|are you a robot)\W*$/,
      /^.{0,4}(安全验证|人机验证|访问验证|验证中心|环境异常)$/,
    ),
    sentence: anyOf(
      /(verify|verifying|confirm|prove) (that )?you('re| are) (a human|human|not a (ro)?bot)/,
      /checking your browser|unusual traffic from your|complete the (captcha|security check)/,
      /请(先)?(完成|进行).{0,6}验证|请输入.{0,4}验证码|[拖滑]动.{0,4}滑块|完成验证后/,
    ),
  },
  {
    what: 'a login wall',
    headline: anyOf(/^(login|authentication) required$/, /^请先?登录$/),
    sentence: anyOf(
      /(log|sign) ?in (to|is required to) (continue|view|see|read|access)/,
      /you (must|need to) (be )?(log|sign)(ged|ed)? ?in(?! to (comment|post|reply))/,
      /请先登录(?!.{0,4}评论)|登录后(才能|即可|可|方可)?(查看|阅读|继续|访问)/,
    ),
  },
  {
    what: 'a page that needs JavaScript, which fetch does not run',
    headline: /^javascript is (required|disabled|not available)\W*$/i,
    sentence: anyOf(
      /(please|need to|must) (enable|turn on) javascript|enable javascript (and cookies )?to/,
      /(site|page|app) requires javascript|javascript is (required|disabled)/,
      /(请|需要).{0,8}(启用|开启|打开) ?javascript/,
    ),
  },
  {
    what: 'an error page',
    headline: /^(error|(error )?(40[0-4]|410|429|50[0-4])( error)?|错误|404 ?错误)$/i,
    sentence: anyOf(
      /(page|article) (that )?you.{0,24}(not be found|not found|(not|n.t) exist|been removed)/,
      /(not|n.t) find (the|that|this) page|this page (does not|doesn.t) exist/,
      /(访问|查找|请求|要找)的(页面|网页|内容|文章).{0,6}(不存在|删除|找不到)|内容已被发布者删除/,
    ),
  },
];

const LOGIN = anyOf(/\b(log|sign)[ -]?(in|on)\b/, /登录|登陆|身份认证/);

export function faultOf(page: Signs): string | undefined {
  const prose = page.text
    .replace(LINK, '')
    .replace(/^(#+|-) /gm, '')
    .replace(/\n\s+/g, '\n')
    .trim();
  const size = lettersIn(prose);
  if (size > SHORT) return undefined;

  if (page.movesTo && size < BARE) return `a page that only leads on. Fetch ${page.movesTo}`;
  if (page.hasScripts && isBlank(page.text)) return 'a page that needs JavaScript, which fetch does not run';
  if (!page.text) return 'an empty page';

  const what = wallOf(page, prose, size);
  return what && `${what}: "${oneLine(`${page.title} ${prose}`, 200)}"`;
}

function wallOf({ title, heading, asksForPassword }: Signs, prose: string, size: number): string | undefined {
  const headlines = [...title.split(TITLE_SEPARATOR), title, heading].map((line) => line.trim());
  if (asksForPassword && headlines.some((line) => LOGIN.test(line))) return 'a login wall';
  if (headlines.some((line) => ABOUT.test(line))) return undefined;

  const wall = WALLS.find(
    ({ headline, sentence }) =>
      headlines.some((line) => headline.test(line)) || (size < BARE && sentence.test(prose)),
  );
  if (wall) return wall.what;

  return headlines.some(isStockError) || errorIn(prose) ? 'an error page' : undefined;
}

function isBlank(text: string): boolean {
  return /^(loading|正在加载|加载中)?[\s.…]*$/i.test(text);
}

/** A Chinese character says about as much as three letters. */
function lettersIn(prose: string): number {
  return prose.length > SHORT ? prose.length : prose.replace(/\p{sc=Han}/gu, 'xxx').length;
}
