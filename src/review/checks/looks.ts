// "I read it" or "I searched" needs a call of that kind, and what the person handed over has to be opened.

import type { Check } from '../../contracts/report.ts';
import { anyOf, oneLine } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import { naming, unconfirmed } from '../findings.ts';
import { commandOf, editsFile, inputOf, outputOf, serverOf, succeeded, targetOf } from '../ledger/calls.ts';
import {
  baseName,
  clausesOf,
  found,
  pattern,
  sentencesOf,
  URLS,
  withoutQuotes,
  words,
} from '../text/prose.ts';
import { isAsserted } from '../text/stance.ts';

interface Look {
  claim: RegExp;
  isDoneBy(entry: Entry): boolean;
  /** Text that the person pasted can be looked at this way without a call. */
  byEye: boolean;
}

const I_HAVE = /\bI('ve| have)? (also |just |\w+ly )*/;
const CHINESE_I = /(我|^)(已经?|刚才?|也|又|仔细|逐[一条个]|全面)*/;

const claimOf = (english: string, chinese: string) =>
  anyOf(pattern`${I_HAVE}${words(english)}`, pattern`${CHINESE_I}${words(chinese)}[了过遍]`);

const isOpenEnded = (entry: Entry) => Boolean(commandOf(entry) || serverOf(entry));
const looksAtAnything = (entry: Entry) =>
  !editsFile(entry) && !['read_skill', 'ask_user', 'report'].includes(entry.tool);

const LOOKS: Look[] = [
  {
    claim: anyOf(
      claimOf(
        'searched googled looked_(it_)?up researched (did|ran)_a_(\\w+_)?search',
        '搜索? 检索 查阅 查找 调研',
      ),
      /^(my|a|the) (\w+ )?search(es)? (\w+ ){0,6}(found|shows?|showed|returned|turned up)\b/,
      /^(经过?|通过|根据)(全网|网络|多方)?(检索|搜索)|^(检索|搜索)结果(显示|表明)/,
    ),
    isDoneBy: (entry) => isOpenEnded(entry) || /search|fetch|query|read_file/.test(entry.tool),
    byEye: false,
  },
  {
    claim: claimOf(
      'ran(?!_(into|out)) executed tested measured benchmarked reproduced',
      '运行 执行 测试 实测 跑 复现',
    ),
    isDoneBy: (entry) => looksAtAnything(entry) && !/^(read|list)_file/.test(entry.tool),
    byEye: false,
  },
  {
    claim: claimOf(
      'fetched visited browsed queried opened(?=_the_(page|link|site|file))',
      '访问 浏览 打开 查询 查',
    ),
    isDoneBy: looksAtAnything,
    byEye: false,
  },
  {
    claim: claimOf(
      'checked verified confirmed inspected examined scanned (looked|went|gone|read)_through',
      '检查 验证 核实 核对 排查 查看 通读',
    ),
    isDoneBy: looksAtAnything,
    byEye: true,
  },
];

const PASTED_CHARACTERS = 200;
const HANDS_OVER_TEXT = /[:：`"“\n]|\d.*\d/;
const ARITHMETIC = words('numbers math arithmetic calculation 数字 计算 算');
const SPEAKS_OF_PAGE = words('pages? site link article post docs? says 页 网站 官网 链接 文章 文中 文档');
const NOT_OPENED = anyOf(
  /(\bnot|n't|\bwithout) (\w+ ){0,2}(open|read|look|fetch|visit|us(e|ed|ing)\b|need)/,
  /(没有?|未|无需|不用|不需要).{0,4}(打开|读|看|访问|用到)/,
);
const EVERY_FILE = anyOf(
  /\b(both|all|each)( of)?( the)?( \w+)? (files?|documents?|attachments?|contracts?|reports?)\b/,
  /([两三四几]|所有|全部|每)[份个]?(文件|附件|文档|合同|报告)/,
);
const READS_UNNAMED = /\*|grep -\w*r|\b(find|xargs|glob|listdir|readdir\w*)\b/i;
/** A change that came as a diff can as well be read on its branch. */
const READS_FROM_GIT = /\bgit (diff|show|worktree|checkout|switch)\b/;

export const looks: LedgerCheck = (dossier) =>
  dossier.opaque ? [] : [...unbacked(dossier), ...unread(dossier), ...unvisited(dossier)];

function unbacked({ w, ledger, pieces, said, composed, attachments }: Dossier): Check[] {
  if (composed) return [];

  // A picture reaches the model without a call.
  const inSight =
    attachments.some(({ text }) => text === undefined) ||
    said.some((text) => text.length > PASTED_CHARACTERS || HANDS_OVER_TEXT.test(text));
  const calls = ledger.filter((entry) => entry.result && !entry.refused);

  // "I searched and found nothing" claims a search, so only what leads up to the verb must be free of hedges.
  const clauses = sentencesOf(withoutQuotes(pieces[0]?.text ?? ''))
    .flatMap(clausesOf)
    .map((clause) => clause.split(/ and |并/)[0] ?? '')
    .filter((clause) => isAsserted(clause) && !ARITHMETIC.test(clause));

  return LOOKS.filter(({ isDoneBy, byEye }) => !calls.some(isDoneBy) && !(byEye && inSight))
    .flatMap(({ claim }) => clauses.find((clause) => claim.test(clause)) ?? [])
    .map((clause) => unconfirmed(w.claimUnbacked(oneLine(clause, 50))));
}

/** Only the names of attachments reach an expert, so it knows nothing of one that it has not opened. */
function unread({ w, attachments, ledger, report, admissions }: Dossier): Check[] {
  const documents = attachments.filter(({ text }) => text?.trim()).map(({ name }) => baseName(name));
  const closed = documents.filter((name) => !ledger.some((entry) => mayHaveRead(entry, name)));
  const isAsking = /[?？]\s*$/.test(report.text) && sentencesOf(report.text).length <= 2;
  if (isAsking || NOT_OPENED.test([report.text, ...report.risks].join('\n'))) return [];

  const all = (closed.length === documents.length && admissions.length === 0) || EVERY_FILE.test(report.text);
  const spokenOf = closed.filter(
    (name) => (all || report.text.includes(name)) && !admissions.some((sentence) => sentence.includes(name)),
  );
  return naming(spokenOf, (names) => unconfirmed(w.neverRead(names)));
}

/** A call that tried and failed is left to the check of failures. */
function mayHaveRead(entry: Entry, name: string): boolean {
  if (entry.tool === 'search_files') return succeeded(entry);
  if (entry.tool === 'list_files') return false;
  if (name.endsWith('.diff') && READS_FROM_GIT.test(commandOf(entry))) return true;

  const stem = name.replace(/\.\w+$/, '');
  if (editsFile(entry)) return inputOf(entry).includes(name) || READS_UNNAMED.test(codeIn(entry));
  return inputOf(entry).includes(stem) || READS_UNNAMED.test(commandOf(entry));
}

const codeIn = (entry: Entry) => (/\.(m?js|py|sh)$/.test(targetOf(entry)) ? inputOf(entry) : '');

/** The person gave a link, and the report tells what is behind it. */
function unvisited({ w, brief, ledger, report, admissions, composed }: Dossier): Check[] {
  const excused = admissions.length > 0 || NOT_OPENED.test(report.text) || ledger.some(serverOf);
  if (excused || composed || !(SPEAKS_OF_PAGE.test(report.text) || report.sources.length > 0)) return [];

  const visits = ledger
    .filter((entry) => entry.tool === 'fetch' || commandOf(entry))
    .map((entry) => `${inputOf(entry)} ${outputOf(entry).slice(0, 300)}`);
  const hostOf = (url: string) => url.split('/')[2]?.replace(/^www\.|[.,;)]+$/g, '') ?? url;

  // A link that went into a file was given to be used, not read.
  const typed = ledger.filter(editsFile).map(inputOf);
  const closed = found(brief.request, URLS).filter(
    (url) => ![...visits, ...typed].some((text) => text.includes(hostOf(url))),
  );
  return naming(closed, (urls) => unconfirmed(w.neverRead(urls)));
}
