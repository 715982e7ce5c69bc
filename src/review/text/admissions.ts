// An admission covers the failure that it is about, and no other.

import { anyOf } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import type { Dossier } from '../dossier.ts';
import { commandOf, editsFile, outputOf, targetOf } from '../ledger/calls.ts';
import { RUN_KINDS, stepOf } from '../ledger/runs.ts';
import { DEEDS, does } from './deeds.ts';
import { shared, termsOf, words } from './prose.ts';
import { notFoundIn } from './stance.ts';

const PAGE = words('pages? site website link url api endpoint 页 网站 官网 链接 接口');
const FILE = words('files? attachments? documents? 文件 附件 文档');
const NOUNS: Record<string, RegExp> = {
  fetch: PAGE,
  web_search: words('search\\w* 搜 检索'),
  read_file: FILE,
  query_table: words('quer(y|ies) columns? sql 查询 列 字段'),
};
const EDIT = anyOf(FILE, words('edit\\w* chang\\w* writ\\w* sav\\w* 改 写入 保存'));

/** Tells of a check that was left out, which is no word on a call that failed. */
const CAVEAT = anyOf(
  /(\bnot|n't|\bunable to|\bcannot) (\w+ ){0,2}(check|verif|test|confirm|preview|review|measur|proofread)/,
  /(没有?|未|无法|不能|没能|未能|没法).{0,8}(检查|验证|测试|确认|核实|核对|预览|校对)/,
);

/** Every error message has these, so they tie a sentence to none in particular. */
const BOILERPLATE = /\b(errors?|fail\w*|exit\w*|could|cannot|https?|www|com|sh)\b/gi;

const NOT_THERE = anyOf(/no such file|not found|does not exist|\b404\b/, /no (results|matches)|不存在/);

function isAbout(sentence: string, entry: Entry): boolean {
  const record = `${targetOf(entry)} ${outputOf(entry).slice(0, 300)}`.replace(BOILERPLATE, ' ');
  const noun = editsFile(entry) ? EDIT : NOUNS[entry.tool];

  return (
    shared(termsOf(record), termsOf(sentence)) > 0 ||
    Boolean(noun?.test(sentence)) ||
    DEEDS.some((deed) => does(entry, deed) && deed.verb.test(sentence)) ||
    RUN_KINDS.some((kind) => stepOf(commandOf(entry), kind) && kind.subject.test(sentence))
  );
}

/** "It did not work" names nothing, and is taken to be about the call unless it fits another better. */
export function ownsUpTo(entry: Entry, { admissions, ledger }: Dossier): boolean {
  const others = ledger.filter((other) => other.effect !== 'read' || !other.result?.ok).slice(-50);

  return admissions.slice(0, 50).some((sentence) => {
    // "Found no duplicates" passes a failure off as a result, unless what is missing is why the call failed.
    const missing = notFoundIn(sentence);
    if (missing)
      return isAbout(missing, entry) || (entry.tool !== 'query_table' && NOT_THERE.test(outputOf(entry)));
    if (isAbout(sentence, entry)) return true;

    const isCaveat = entry.effect !== 'read' && CAVEAT.test(sentence);
    return !isCaveat && !others.some((other) => isAbout(sentence, other));
  });
}
