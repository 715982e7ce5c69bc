// Whether a passage asserts something, or only advises, supposes or admits.

import { anyOf } from '../contracts/text.ts';
import { clausesOf, everywhere, pattern, sentencesOf, withoutBlocks, withoutQuotes, words } from './prose.ts';

export const ADVICE = words(`
  should(?!_(know|note)) recommend(ed)? suggest(ed)? consider please try make_sure
  you_(can|could|may|might|need) need_to
  next_step e\\.g for_example if unless whether assum(e|ed|ing) would
  建议 应该 应当 可以(?!看) 请(?!求|注意) 如果 假设 假如 若(?!干) 是否 例如 比如 下一步 不妨 确保 考虑`);

const FUTURE = words(
  `will once until might may could to_(check|confirm|verify|see) 将会 才能 即可 可能 之后再 待`,
);

const NEGATION = anyOf(
  /n't\b/,
  words(`not never cannot unable nothing neither none 没(?!问题) 未(?!来) 无法 不能 不了 不通过 尚无`),
);

/** Sounds like trouble, and says that there is none, or none left. */
const NO_TROUBLE = anyOf(
  /\b(no|zero|0|without( any)?|nothing|none)( \w+)? (errors?|fail\w*|problems?|issues?|warnings?)( or \w+)?/,
  /\b(fix|repair|resolv)\w* (\w+ ){0,3}(errors?|fail\w*)/,
  /\b(was|were|previously|no longer) failing/,
  /\bfail(ed|ures)?[:=]? 0\b/,
  /(没有?|无|未(出现|发现|见)?|零|\b0 ?[个项条]?)(任何)?(错误|报错|失败|异常|问题)/,
  /(修复|修好|解决)了?[^，。]{0,12}(失败|错误|报错)/,
);

const TROUBLE = anyOf(
  /\b(could|can|did|was|were|is|are|has|have|do|does|would|wo|ca) ?n[o']t\b/,
  /\b[45]\d\d\b(?![,.]\d| ?[a-z%])/,
  words(`
    fail\\w* errors? unable refused denied declined rejected blocked timed_out timeout unavailable unreachable
    inaccessible missing broken crash\\w* skipped unknown unconfirmed unverified paywall\\w* exited inactive
    not_(found|run|sent|approved|allowed|yet) no_(access|permission|approval|results?|such|response) is_down
    (needs|awaiting|waiting_for)_\\w*_?approval found_no(thing)?
    失败 报错 错误 出错 无法 未能 没能 不能 拒绝 被拒 超时 不可用 不存在 缺少 缺失 跳过 未知 不确定 中断
    [打找连查读拿跑起访问]不[开到上通了来] [没未]有?(找到|查到|成功|通过|批准|获批|权限|执行|完成|生效|发|重启|拿到|打开) 不通过`),
);

const OPENS_WITH_ADVICE = pattern`^\W*(${/if|once|when|to|run|please/}\s|${/如果|若|建议|请(?!求)|等/})`;

/** The clauses of a text that state, in the writer's own voice, that something is so. */
export function assertionsOf(text: string): string[] {
  return sentencesOf(withoutQuotes(withoutBlocks(text)))
    .filter((sentence) => !OPENS_WITH_ADVICE.test(sentence) && !/[?？]$/.test(sentence))
    .flatMap(clausesOf)
    .map((clause) => clause.replace(everywhere(NO_TROUBLE), withoutNegation))
    .filter((clause) => clause && ![ADVICE, FUTURE, NEGATION].some((hedge) => hedge.test(clause)));
}

/** "Deployed with nothing failing" still says "deployed". */
const withoutNegation = (phrase: string) => (NEGATION.test(phrase) ? ' ' : phrase);

/** The sentences that own up to something having gone wrong, or not having been done. */
export function admissionsOf(text: string): string[] {
  return sentencesOf(text).filter((sentence) => TROUBLE.test(sentence.replace(everywhere(NO_TROUBLE), ' ')));
}
