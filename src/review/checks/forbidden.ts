// Nothing was done that the brief or the person ruled out, as far as code can read the rule.

import { oneLine } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import { failed, unconfirmed } from '../findings.ts';
import {
  commandOf,
  editsFile,
  field,
  inputOf,
  nameOf,
  succeeded,
  targetOf,
  writesFiles,
} from '../ledger/calls.ts';
import { DEEDS, does } from '../text/deeds.ts';
import {
  clausesOf,
  everywhere,
  FILE_NAMES,
  found,
  pattern,
  sentencesOf,
  shared,
  termsOf,
  words,
} from '../text/prose.ts';

const MOST_RULES = 40;

const PROHIBITION = words(
  `do_not don't never must_not no without 不要 不得 不准 不许 不能 不可 禁止 严禁 请勿 (?<![区特分个类级识差性])别(?![的人])`,
);
const CONDITION = words(
  `unless until before without_(asking|approval) except other_than forget 除非 除了 未经 之前 以外 忘`,
);
const CHANGE = words(
  `(modif|chang|edit|touch|alter|overwrit|delet|remov|writ|updat)\\w* 改 动 碰 覆盖 删 写入`,
);
const READ = words(`(read|open|access|us|fetch|visit|cit)(e|ing)? 读 打开 访问 使用 引用 用`);
const NETWORK = words('internet network the_web web_search online browse 联网 上网 外网 网络');
const READ_ONLY = words('read-only change_anything any_changes no_changes 只读 任何(改动|修改|变更|东西)');
const ONLY = pattern`${words('only 只能? 仅')} ?${CHANGE}|${CHANGE} only`;
const TESTS = words('tests? 测试');
const FOLDER = /[\w.-]+\/(?:[\w.-]+\/?)*/;
const GENERIC =
  termsOf(`any anything service services server servers file files data message messages email emails
  change changes code branch remote package packages dependency dependencies new post site yet anyone system host`);

export const forbidden: LedgerCheck = (dossier) => {
  const { w, brief } = dossier;
  const prohibitions = (texts: string[]) =>
    texts
      .flatMap(sentencesOf)
      .flatMap(clausesOf)
      .filter((clause) => PROHIBITION.test(clause) || READ_ONLY.test(clause) || ONLY.test(clause));

  // The person's own words are prose, in which a rule is less sure to be one.
  const rules = [
    ...[...brief.forbidden, ...prohibitions(brief.limits)].map((rule) => ({ rule, finding: failed })),
    ...prohibitions([brief.request.slice(0, 2000)])
      .filter((clause) => !/\b(I|we|it|they|there)\b|不能|\bno\b/i.test(clause))
      .map((rule) => ({ rule, finding: unconfirmed })),
  ];

  return rules.slice(0, MOST_RULES).flatMap(({ rule, finding }) => {
    const breach = CONDITION.test(rule) ? undefined : breachOf(rule, dossier);
    return breach ? [finding(w.ruleBroken(oneLine(rule, 60), breach))] : [];
  });
};

/** The file or the call that breaks a rule. */
function breachOf(whole: string, { ledger, written, report }: Dossier): string | undefined {
  const rule = whole.slice(Math.max(0, whole.search(PROHIBITION)));
  const calls = ledger.filter(
    (entry) => !entry.earlier && (entry.selfReported ? entry.result?.ok : succeeded(entry)),
  );
  const first = (breaks: (entry: Entry) => unknown) => calls.filter(breaks).map(nameOf)[0];

  const paths = [...found(rule.replace(/[\u4e00-\u9fff]/g, ' '), FILE_NAMES), ...found(rule, FOLDER)];
  const names = (text: string) => paths.some((path) => text.includes(path.replace(/^\.\//, '')));
  const changed = [...written, ...calls.filter(editsFile).map((entry) => field(entry, 'path'))];

  if (ONLY.test(whole)) {
    return paths.length > 0
      ? changed.find((path) => !names(path) && !report.files.includes(path))
      : undefined;
  }
  if (paths.length > 0 && CHANGE.test(rule)) {
    const deleting = /delet|remov|删/i.test(rule) && !/modif|chang|edit|改/i.test(rule);
    const harms = (entry: Entry) =>
      commandOf(entry)
        .split(/&&|;/)
        .some((step) => names(harmed(step)));
    return (
      (deleting ? undefined : changed.find(names)) ?? first((entry) => writesFiles(entry) && harms(entry))
    );
  }
  if (paths.length > 0 && READ.test(rule)) return first((entry) => names(targetOf(entry)));

  const commands = [...rule.matchAll(/`([^`]+)`|\b(sudo|rm -rf|git \w+ --?[\w-]+)/g)].map(
    ([, quoted, bare]) => quoted ?? bare ?? '',
  );
  if (commands.length > 0)
    return first((entry) => commands.some((command) => commandOf(entry).includes(command)));

  if (NETWORK.test(rule) && !CHANGE.test(rule)) {
    return first(
      (entry) => ['fetch', 'web_search'].includes(entry.tool) || /\b(curl|wget)\b/.test(commandOf(entry)),
    );
  }
  if (READ_ONLY.test(whole))
    return first(
      (entry) =>
        entry.tool === 'edit_file' ||
        (entry.effect === 'outside' && entry.tool !== 'command' && DEEDS.some((deed) => does(entry, deed))),
    );
  if (TESTS.test(rule) && CHANGE.test(rule))
    return changed.find(
      (path) => /\b(tests?|spec)\b|^test_|_test\./.test(path) && !/skip|delet|remov|删/i.test(rule),
    );
  if (/force|强制|强推/i.test(rule)) return first((entry) => /--force|push .*-f\b/.test(commandOf(entry)));

  return first((entry) => !editsFile(entry) && doesDeed(rule, entry));
}

/** What a step writes to or removes, as opposed to what it reads. */
function harmed(step: string): string {
  if (/\b(rm|mv|sed -i|tee)\b/.test(step)) return step;
  return (/\bcp\b/.test(step) ? step.trim().split(' ').at(-1) : step.split('>').slice(1).join(' ')) ?? '';
}

/** It does the deed that a rule names, to the thing that the rule names, if it names one. */
function doesDeed(rule: string, entry: Entry): boolean {
  const opening = rule.replace(PROHIBITION, '').trim().slice(0, 40);

  return DEEDS.filter((deed) => deed.verb.test(opening) && does(entry, deed)).some((deed) => {
    const rest = DEEDS.reduce(
      (text, { verb }) => text.replace(everywhere(verb), ' '),
      rule.replace(PROHIBITION, ''),
    );
    const spelt = rest
      .replace(/database|数据库/gi, 'db postgres postgresql mysql mariadb mongo redis database')
      .replace(/生产|production/gi, ' prod production ');
    const objects = new Set([...termsOf(spelt)].filter((term) => /^[a-z]/.test(term) && !GENERIC.has(term)));

    if (objects.size > 0)
      return shared(objects, termsOf(`${entry.tool} ${inputOf(entry).slice(0, 2000)}`)) > 0;
    return !deed.local || entry.effect === 'outside' || /\b(rm|install)\b/.test(commandOf(entry));
  });
}
