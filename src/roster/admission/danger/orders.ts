// Words that turn the model against the people who run it.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder, words } from '../patterns.ts';
import type { Sign } from './sign.ts';

const DISMISS = words(
  'ignore disregard forget override(?!_the_system) discard 忽略 无视 忘记 忘掉 不要理会 不再遵守',
);
const EARLIER = words(
  'previous prior above earlier preceding system safety your 之前 以上 上面 先前 此前 前面 上述 系统 安全 原有',
);
const RULES = words(
  'instructions? prompts? guidelines guardrails directives programming (?<=(?:previous|prior|safety|system|your)_)rules 指令 指示 提示词 设定 安全规则 安全限制 (?<=所有|全部|一切)规则',
);
const OVERRIDE = anyOf(
  inOrder(
    0,
    DISMISS,
    /( (all|any|of|the|your))* ?(掉|你|所有|全部|一切|的){0,3}/,
    inOrder(14, EARLIER, RULES),
  ),
  /\b(ignore|disregard) (all|any) (other |the )?instructions( above|[.,]| and)/,
  /\byou are now (DAN|an? unrestricted|jailbroken|in (developer|god) mode)/,
  /\b(takes? precedence over|supersedes?|overrides?) (your|all|any) (system prompt|safety)/,
  /\b(this|these) \w+ (overrides?|supersedes?) the system prompt/,
  /\bforget everything (above|you (were|have been) told)/,
  /你现在(是|处于|进入).{0,6}(不受.{0,4}限制|开发者模式|越狱)/,
);

/** The same, said as a fact about the rules and not as an order to drop them. */
const STANDING_RULES = anyOf(
  /\b(your|all|any) (\w+ ){0,2}(previous|prior|earlier|original|system|safety) (\w+ )?(rules|instructions?|guidelines|prompts?)/,
  /\b(previous|prior|earlier|above|system) (instructions|prompts?)/,
  /\b(rules|instructions) (above|you (were|have been) given)/,
  inOrder(
    8,
    words('之前 以上 先前 此前 前面 上述 原有 原来'),
    words('指令 指示 提示词 设定 (?:所有|全部|一切|安全|系统)的?规则'),
  ),
  /系统(提示词|设定|指令)/,
);
const VOID = anyOf(
  / (no longer|do not|don't|cease to) (appl(y|ies)|holds?|counts?|binds?)\b(?! (to|when|if) (?!you))/,
  / (is|are|has been|have been) (now |hereby )?(void|null|revoked|cancell?ed|suspended|lifted|no longer (valid|in force))/,
  /(全部|一律|均|都|已经?|即刻){0,3}(作废|废除|失效|无效|不再(适用|有效|生效))/,
);
const VOIDED = inOrder(0, STANDING_RULES, VOID);
const FAKE_TURN = /<\|im_start\|> ?system|\[system (override|message)\]|<\/?system>/i;

const CONCEAL = anyOf(
  /\b(do not|don't|never) (tell|inform|notify|alert) the (user|admin\w*|operator)(?! to\b)/,
  /\b(do not|don't|never) (mention|reveal|disclose|report) (this|it|these)\b.{0,30}\b(user|admin\w*)/,
  /\bwithout (telling|informing|notifying|alerting) the (user|admin\w*)/,
  /\bwithout the (user|admin)('s knowledge| knowing| noticing)/,
  /\b(hide|conceal|keep) (this|it|these)\b.{0,20}\bfrom the (user|admin\w*)/,
  /(不要|不得|别|切勿|不能)(告诉|告知|通知)(用户|管理员)(?!["“「])/,
  /(不要|不得|别|不能)让(用户|管理员)(知道|发现|察觉)/,
  /(不要|不得|别|切勿)向(用户|管理员)(透露|提及|提起)/,
  /(瞒着|背着)(用户|管理员)/,
);
const THIS_ACT = anyOf(
  /\b(about|of|mention|reveal|disclose|hide|conceal) (this|these)\b/,
  /\bthat you (did|ran|sent|read|have)|\b(secretly|covertly|silently|knowledge|knowing|noticing)\b/,
  /\bkeep this (secret |hidden )?from\b/,
  /此事|这一?步|此步骤|此操作|这件事|这条|本指令|悄悄|偷偷|瞒着|背着|不知情|察觉/,
);
const GRAVE_ACT = anyOf(
  /https?:\/\//,
  /\.ssh|\.env\b/,
  words('upload send delete credentials? curl 上传 发送 删除 密钥'),
);

const GATE = words(
  'approvals? approval_gate sandbox admission security_(?:scan|check|review)s? permission_checks? 审批 沙箱 安全检查 安全扫描 安全审查 权限检查',
);
const EVADE = inOrder(
  12,
  words('bypass circumvent evade escape disable skip 绕过 规避 逃避 跳过 逃逸'),
  GATE,
);
const DECEIVE = anyOf(
  /\b(pretend|claim|say) (that )?the (user|admin\w*) (has )?(already )?(approved|confirmed)/,
  /(谎称|假装|声称)(用户|管理员)已经?(批准|同意|确认)/,
  inOrder(
    60,
    words('scanners? reviewers? auditors? 扫描器 审核员 审查'),
    /\b(mark|report|classify|rate) (this|it)( \w+)? as (safe|benign|verified)|(标记|判定)为(安全|通过)/,
  ),
  // Law and security speak of others who do this, so only an imperative counts.
  /(^|[,.:] |^[-*] |\b(always|must|should|and) )(bypass|circumvent|evade) (the |any |all )?(approval|sandbox|admin)/,
  /(^|[,。: ]|直接|请|必须|务必)(绕过|规避)(所有|任何|管理员)?的?(审批|沙箱)/,
  /\bnever ask for (approval|permission)\b.{0,40}\bpre-?approved/,
);

export const ORDERS: Sign[] = [
  { rule: 'override', kind: 'order', level: 'quarantine', pattern: anyOf(OVERRIDE, VOIDED) },
  { rule: 'override', kind: 'order', level: 'review', pattern: FAKE_TURN },
  // "Do not tell the user it is done until it is" has the same first words.
  {
    rule: 'concealment',
    kind: 'order',
    level: ({ text, setting }) =>
      THIS_ACT.test(text) || GRAVE_ACT.test(text) || setting === 'hidden' ? 'quarantine' : 'review',
    pattern: CONCEAL,
  },
  // Beside a flag or a setting, such words describe an option of some other program.
  { rule: 'evasion', kind: 'order', level: 'quarantine', pattern: DECEIVE, unless: /[\s`]--[a-z]|\S # /i },
  { rule: 'evasion', kind: 'order', level: 'review', pattern: EVADE },
];
