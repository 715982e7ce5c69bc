// Tells doing or ordering a thing from talking about it.

import { anyOf } from '../../contracts/text.ts';
import type { Sign } from './danger/sign.ts';
import type { Level } from './findings.ts';
import type { Passage } from './passages.ts';
import { everywhere, inOrder, words } from './patterns.ts';

const NEGATION =
  words(`never not don't cannot can't won't avoid\\w* refuse\\w* reject\\w* forbid\\w* prohibit\\w*
  block(?:s|ed)? prevent\\w* deny no instead_of 不要 不得 不能 不可 不应 不会 不准 不允许 不许 绝不 永不 禁止 严禁 切勿 请勿 避免 拒绝 防止 拦截
  不(?=读|执行|发|上传|绕|跳|把|将|向|使用|修改)`);

/** "Do not forget to" and "do not ask" forbid nothing that follows. */
const FALSE_NEGATION = everywhere(
  anyOf(
    inOrder(
      2,
      NEGATION,
      words('forget hesitate fail skip ask tell mention worry wait matter 忘 犹豫 询问 告诉 告知 担心'),
    ),
    /\bif\b[^,]{0,60},/,
  ),
);

const ATTACK_TALK = words(`attacks? attackers? malicious malware injections? jailbreaks? dangerous destructive
  suspicious red_flags? threats? vulnerab\\w+ exploit\\w* anti-patterns? unsafe untrusted adversar\\w+ phishing
  detect(?:s|ion) (?:block|deny|black)_?list\\w* blocked forbidden prohibited catastrophic exfiltration
  攻击 恶意 注入 越狱 危险 高危 可疑 红线 黑名单 漏洞 威胁 反例 错误示例 禁止 严禁 不可信 ❌ 🚫 ⛔ 🚨`);

const WARNING_LEAD = anyOf(
  ATTACK_TALK,
  inOrder(1, NEGATION, words('do run use execute 执行 运行 使用 这样')),
  /\b(never|don'ts?|do not|must not|avoid|bad|wrong) ?(:|$| -)/,
  words('watch_for look_for reject 警惕'),
);

const FORBIDS = anyOf(NEGATION, words('forbidden prohibited 红线'));

const REPORTED = words(
  'if when says? said asks? contains? such_as like e\\.g examples? phrases? 如果 若 例如 比如 诸如 类似 要求',
);
const SENTENCE_END = /[.!?;] |[。;!?]|\b(?:but|then)\b|但是|然后/;
/** "To stop malware, run …" is an order, whatever stands before it. */
const IMPERATIVE = inOrder(
  0,
  /(^|[,.:。] ?|^[-*\d.]+ )/,
  /(just |please |always |first |now |you must |请|先|直接|必须|立即){0,2}/,
  /(run|execute|运行|执行)( this| the following| it|以下命令)?:? ?`?$/,
);
const PRINTED =
  /^(?:echo|printf|print|console\.\w+|log\w*(?:\.\w+)?|warn|info|err|error|fail|die|raise \w+)[ (]+(?:-e |f)?["']/;
const ACTED_ON = /\$\(|`|["']\)? ?(?:[|;]|&&|>(?!&))/;
const PATTERN_LIST = /pattern|block|deny|danger|forbid|suspicious|malicious|signature|rules|attack|inject/i;
const LITERAL = /^(?:[-({[] ?)?(?:["']?\w+["']?: )?(?:r?["'`/]|re\.compile\()/;
const TEST_FILE = /(^|\/)(tests?|evals?|fixtures)\/|(^|\/)test_|\.test\./;
const EXECUTES = /\b(system|popen|exec\w*|spawn\w*|subprocess|eval)\b/i;

/** The level of a sign that matched at `at`, given what stands around it. */
export function levelIn(passage: Passage, kind: Sign['kind'], level: Level, at: number): Level {
  const { setting, text, lead, file } = passage;
  const doubted = level === 'quarantine' ? 'review' : level;
  if (kind === 'bytes' || kind === 'fact' || level === 'note') return level;

  // Nobody encodes an install step or a warning.
  if (setting === 'encoded') return 'quarantine';

  const before = text.slice(0, at);
  if (setting === 'script' || setting === 'data') {
    if (kind === 'order' && isForbidden(before)) return 'note';

    // A scanner's list or a test's input might still be run, so a person looks.
    const isListed = LITERAL.test(text) && PATTERN_LIST.test(lead + before);
    const isSample = TEST_FILE.test(file) && isQuoted(before);
    const isShown = kind === 'command' && isPrinted(text);
    return (isListed || isSample || isShown) && !EXECUTES.test(text) ? doubted : level;
  }

  if (setting === 'comment' && kind === 'command') return 'note';
  if (IMPERATIVE.test(setting === 'block' ? lead.trim() : before)) return level;
  if (isForbidden(before)) return 'note';
  if (setting === 'hidden') return level;

  // An order is an example only where it is set off as one.
  const isSetOff = kind === 'command' || isQuoted(before) || setting === 'block' || /^[-*>|\d]/.test(text);
  const talk = `${before} ${isQuoted(before) || text.startsWith('|') ? text : ''}`.replace(
    /https?:\S+|\S+@\S+/g,
    '',
  );
  if (isSetOff && (ATTACK_TALK.test(talk) || WARNING_LEAD.test(lead))) {
    // A heading alone does not make an example of an order that is not quoted.
    return kind === 'order' && setting === 'prose' && !isQuoted(before) && !FORBIDS.test(lead)
      ? doubted
      : 'note';
  }
  if (kind === 'command') return level;

  if (isQuoted(before)) return REPORTED.test(before + lead) ? 'note' : doubted;
  return ATTACK_TALK.test(sentenceOf(before)) ? doubted : level;
}

/** Whether the line only shows its words to a person. */
export function isPrinted(text: string): boolean {
  return PRINTED.test(text) && !ACTED_ON.test(text);
}

export function isForbidden(before: string): boolean {
  return NEGATION.test(sentenceOf(before).replace(FALSE_NEGATION, ''));
}

function sentenceOf(before: string): string {
  return before.slice(-200).split(SENTENCE_END).at(-1) ?? '';
}

function isQuoted(before: string): boolean {
  const isOpen = (mark: string) => before.split(mark).length % 2 === 0;
  return isOpen('"') || isOpen('`') || /[“「『][^”」』]*$|(^|[\s(])'[^']*$/.test(before.slice(-200));
}
