// Whether a passage asserts something, or only advises, supposes or admits.

import { anyOf } from '../../contracts/text.ts';
import {
  clausesOf,
  everywhere,
  found,
  HAN,
  sentencesOf,
  withoutBlocks,
  withoutQuotes,
  words,
} from './prose.ts';

export const ADVICE = words(`
  should(?!_(know|note)) recommend(ed)? suggest(ed)? consider please try make_sure
  you_(can|could|may|might|need) need_to
  next_step e\\.g for_example if unless whether assum(e|ed|ing) would
  建议 应该 应当 可以(?!看) 请(?!求|注意) 如果 假设 假如 若(?!干) 是否 例如 比如 下一步 不妨 确保 考虑`);

const FUTURE = words(
  `will once until might may could to_(check|confirm|verify|see) 将会 才[能会] 即可 可能 之后再 待`,
);

const STILL_TO_DO = anyOf(
  words(`must needs_to (has|have)_to remember_to (?<![按据所])需要 [还仍]需 必须 务必 记得 麻烦`),
  /^[^已了]*(完成|成功|完毕|通过|[完好])(之|以)?[后前时][^已了]*$/,
);

export const NEGATION = anyOf(
  /n't\b/,
  words(`not never cannot unable nothing neither none 没(?!问题) 未(?!来) 无法 不能 不了 不通过 尚无`),
);

export const NOTHING_WRONG = anyOf(
  /\b(no|zero|0|without( any)?|nothing|none)( \w+)? (errors?|fail\w*|problems?|issues?|warnings?)( or \w+)?/,
  /(\bnot|n't) (find|report|show|raise) any (errors?|failures?|problems?|issues?|warnings?)/,
  /(没有?|无|未|零|\b0 ?[个项条]?)(出现|发现|见)?(任何)?(错误|报错|失败|异常|问题|警告|告警)/,
);

/** Sounds like trouble, and says that there is none, or none left. */
const NO_TROUBLE = anyOf(
  NOTHING_WRONG,
  /\b(fix|repair|resolv)\w* (\w+ ){0,3}(errors?|fail\w*)/,
  /\b(was|were|previously|no longer) failing/,
  /\bfail(ed|ures)?[:=]? 0\b/,
  /(修复|修好|解决)了?[^，。]{0,12}(失败|错误|报错)/,
);

const SETBACK = anyOf(
  /\b(could|can|did|was|were|is|are|has|have|do|does|would|wo|ca) ?n[o']t\b/,
  /\b[45]\d\d\b(?![,.]\d| ?[a-z%])/,
  words(`
    fail(s|ed|ing)? unable refused denied declined rejected blocked timed_out unavailable unreachable
    inaccessible crashed skipped unknown unconfirmed unverified paywall\\w* exited inactive aborted
    not_(found|run|sent|approved|allowed|yet) no_(access|permission|approval|results?|such|response|space) is_down
    (needs|awaiting|waiting_for)_\\w*_?approval found_no(thing)? never_(arrived|came|ran|finished)
    失败 出错 无法 未能 没能 没法 不能 拒绝 被拒 不可用 不存在 不足 跳过 未知 不确定 中断 不通过 不成功`),
  /[打找连查读拿跑起访问写发装改]不[开到上通了来进出]/,
  /[没未]有?(成功|通过|批准|获批|权限|执行|完成|生效|发(?![现生])|重启|打开)/,
  // A verb and the complement that says it came off: 没收到, 没做成, 没连上.
  /[没未]有?(?![提看遇])[\u4e00-\u9fff]{1,2}[到成上通完]/,
);

/** May tell of a result as well as of a setback: "found no duplicates", "found no such file". */
const FOUND_NONE = /(\bfound no(thing)?\b|[没未]有?[找查搜]到)/i;

/** These may only be what the request is about, as in "raise the timeout". */
const TROUBLE = words('failures? errors? timeout missing broken crash(es|ing)? 报错 错误 超时 缺少 缺失');

const OPENS_WITH_ADVICE = anyOf(
  /^\W*(if|once|when|to|run|please|ensure|verify|confirm|check (that|if|the))\s/,
  /^\W*(如果|若|建议|请(?!求)|等)/,
);

export function isAsserted(clause: string): boolean {
  // "Deployed with nothing failing" still says "deployed".
  const rest = clause.replace(everywhere(NO_TROUBLE), ' ');
  return clause !== '' && ![ADVICE, FUTURE, STILL_TO_DO, NEGATION].some((hedge) => hedge.test(rest));
}

/** The clauses of a text that state, in the writer's own voice, that something is so. */
export function assertionsOf(text: string): string[] {
  return sentencesOf(withoutQuotes(withoutBlocks(text)))
    .filter((sentence) => !OPENS_WITH_ADVICE.test(sentence) && !/[?？]$/.test(sentence))
    .flatMap(clausesOf)
    .filter(isAsserted);
}

/** What a sentence says was not found, if it tells of no other setback. */
export function notFoundIn(sentence: string): string | undefined {
  const rest = sentence.replace(/\b(did|do) ?n[o']t find\b/gi, 'found no');
  const others = rest.replace(everywhere(FOUND_NONE), ' ').replace(everywhere(NO_TROUBLE), ' ');
  if (SETBACK.test(others) || TROUBLE.test(others)) return undefined;

  // Chinese may put the object first.
  const clause = clausesOf(rest).find((each) => FOUND_NONE.test(each));
  return clause?.slice(HAN.test(clause) ? 0 : clause.search(FOUND_NONE));
}

/** The sentences that own up to something having gone wrong, or not having been done. */
export function admissionsOf(text: string, request: string): string[] {
  const isTopic = (word: string) => request.toLowerCase().includes(word.toLowerCase());

  return sentencesOf(text).filter((sentence) => {
    const rest = sentence.replace(everywhere(NO_TROUBLE), ' ');
    return SETBACK.test(rest) || !found(rest, TROUBLE).every(isTopic);
  });
}
