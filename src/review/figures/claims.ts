// Chooses the figures of a report that need evidence.

import type { Dossier } from '../dossier.ts';
import { commandOf, inputOf, succeeded } from '../ledger/calls.ts';
import { baseName, pattern, URLS, withoutBlocks, words } from '../text/prose.ts';
import { ADVICE } from '../text/stance.ts';
import { withDurations } from './durations.ts';
import { type Figure, figuresIn } from './read.ts';
import { numberIn, tablesIn } from './tables.ts';

const MOST_READ = 1000;

export interface Claim extends Figure {
  /** It needs no evidence, though others may be worked out from it. */
  aside: boolean;
  /** What was asked, which an answer need not repeat. */
  question: string;
}

const STUDY = words(`
  data logs? surveys? stud(y|ies) results? query benchmarks? analysis research(ers)? trials? polls? report
  experiments? audit census paper
  数据 日志 结果 调查 调研 报告 统计 研究 实验 试验 论文 问卷 白皮书 年报`);
const SHOWS = words(`
  show(s|ed|n)? found finds reported reports says? said return(s|ed) conclude[sd] reveal(s|ed) puts?
  显示 表明 发现 指出 证实 证明`);
const MEASURED = words(`
  according_to (i|we)_(measured|counted|checked|found|ran|calculated) measured currently right_now
  %_(full|used) usage_is is_at your_(server|disk|site|sales|data) (study|survey|trial|poll)_(of|by|from)
  据[^，。]{0,12}(统计|报道|报告|数据|研究|调查) 实测 经(统计|查|计算) 查询结果 当前 使用率 已用`);

/** With no evidence at all, a figure is general knowledge, unless it is given as a finding. */
export const FINDING = pattern`${STUDY}[^.。，]{0,40}${SHOWS}|${MEASURED}`;

export const DISOWNED = words(`
  (not|n't|unable_to)_(be_)?(find|found|confirm|verify)\\w* unconfirmed unverified from_memory
  my_(guess|estimate)
  (无法|未能|没能|未经|没有?)(找到|核实|确认|证实) 找不到 凭记忆`);

const SHOWN_OUTPUT = /```(?:text|output|csv)\n([^`]*)```/g;
const FRONT_MATTER = /^(---|\+\+\+)\n[\s\S]{0,2000}?\n\1/;
const MARKUP = /<(style|script)[\s\S]{0,20000}?<\/\1>|<[a-z/][^>\n]{0,500}>/gi;

const TURN = /[:;：；，]|\bbut\b/;
const REMARK = /(\(|（|\bwhich\b|，[但该这此]).*|\bbut\b.*\b(it|that|this)\b/;

export function claimsOf(dossier: Dossier): Claim[] {
  const { pieces, researched, composed, said, brief } = dossier;
  const question = brief.request.slice(0, 200);
  const pasted = figuresIn(said.join('\n'), MOST_READ).filter(isWeighty).length >= 3;
  const held = researched || (pasted && !composed);

  return pieces
    .filter(({ file }) => !file || (held && !isComputed(file, dossier)))
    .flatMap(({ file, text }) => withDurations(figuresIn(proseOf(text, file), MOST_READ)))
    .filter(({ sentence }) => held || (!composed && FINDING.test(sentence)))
    .filter((figure) => !isYear(figure))
    .map((figure) => ({ ...figure, aside: isAside(figure), question }));
}

/** Small counts are mostly of the report's own parts, as in "3 options". */
export function isWeighty({ kind, value }: Figure): boolean {
  return !(['plain', 'count'].includes(kind) && Number.isInteger(value) && value <= 12);
}

const isYear = ({ text, kind }: Figure) => /^(19|20)\d\d$/.test(text) && kind !== 'money';

/** It is advice or a supposition, or the report itself says that it could not confirm it. */
function isAside({ sentence, before, after, text }: Figure): boolean {
  const at = sentence.indexOf(before + text.replace(/^\D/, '')) + before.length;
  const opening = sentence.slice(0, at).split(TURN).at(-1) ?? '';
  const remark = REMARK.exec(sentence.slice(at))?.[0] ?? '';

  return ADVICE.test(sentence.slice(0, at)) || DISOWNED.test(`${opening} ${after} ${remark}`);
}

/** Code is left out, but not output that is shown as code. The commas of a CSV file do not mark thousands. */
export function proseOf(text: string, file = ''): string {
  if (/\.[ct]sv$|\.xlsx$/i.test(file)) {
    const { tables, rest } = tablesIn(text);
    const rows = tables.flatMap(({ rows }) => rows).map((row) => row.map((cell) => numberIn(cell) ?? cell));
    return [rest, ...rows.map((row) => row.join(' | '))].join('\n');
  }

  return withoutBlocks(text.replace(SHOWN_OUTPUT, '$1'))
    .replace(FRONT_MATTER, '')
    .replace(MARKUP, ' ')
    .replace(/`([^`\n]*)`/g, (_, code: string) => (/^[$¥]?\d/.test(code) ? code : ' '))
    .replace(URLS, ' ');
}

/** A program wrote the file, and the expert typed none of its figures into it. */
function isComputed(file: string, { ledger, pieces }: Dossier): boolean {
  const naming = ledger.filter((entry) => succeeded(entry) && inputOf(entry).includes(baseName(file)));
  const typed = naming.map(inputOf).join('\n');
  const ran = ledger.some((entry) => succeeded(entry) && (commandOf(entry) || entry.tool === 'query_table'));

  const figures = figuresIn(pieces.find((piece) => piece.file === file)?.text ?? '', 200).filter(isWeighty);
  const byHand = figures.some((figure) => !isYear(figure) && typed.includes(figure.text));
  return ran && !byHand && naming.some(({ effect }) => effect !== 'read');
}
