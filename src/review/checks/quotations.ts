// Words that are given as someone else's occur in the evidence, word for word.

import { oneLine } from '../../contracts/text.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import { confirmed, naming, unconfirmed } from '../findings.ts';
import { found, HAN, lengthOf, QUOTED, squeezed, withoutCode, words } from '../text/prose.ts';

interface Quotation {
  text: string;
  /** The words around it. */
  frame: string;
  /** Enough on either side to hold the original of a translation. */
  passage: string;
  inFile: boolean;
}

const MOST_QUOTATIONS = 60;
const OMISSION = /\.\.\.|…+|\[[^\]]*\]/;
const BLOCK_QUOTE = /^> ?(?![—–-]|note\b|tip\b|warning\b|注|提示|说明)([^"“「\n]+)$/gim;

const ATTRIBUTION = words(`
  says? said states? stated writes wrote reads notes noted according_to quot(e|es|ed|ing) concludes?
  concluded
  told puts_it warns? warned claims? shows? reports? reported describes? calls_it provides clause
  说(?!明) 称 表示 写道 写着 写明 指出 原文 原话 规定 约定 提到 强调 显示 认为 声明 引用 报错`);
const SPEAKS = words('said says states 表示 指出 写道 规定');
const OWN_WORDS = words(`
  titled? headline subject named renamed suggest\\w* could_(say|write|use) try reword\\w* changed?
  replaced?
  searched(_for)? quer(y|ies) translat\\w* paraphras\\w* so-called for_example e\\.g (not|n't)_find
  标题 题为 题目 建议 改[为成] 可以[说写] 搜索 搜了 关键词 译 大意 所谓 例如 比如 没有?找到`);

/** The writer's own way of putting it, though the phrase may have "say" in it. */
const GLOSS = words(`
  in_other_words in_short in_plain_\\w+ that_is_to_say put_simply (boils|comes)_down_to amounts_to
  think_of known_as meaning i\\.e
  说白了 换句话说 换言之 就是说 [简通][单俗][来地点]?[说讲] 可以说 一句话 意思是 相当于 俗称 俗话 理解[为成] 概括`);
const DOCUMENT = words(`
  report study survey paper article filing contract documentation docs notes policy press_release website
  报告 简报 年报 财报 白皮书 研究 论文 报道 公告 合同 文档 细则 官网`);

export const quotations: LedgerCheck = (dossier) => {
  const { w, sources, researched, ledger, pieces, composed } = dossier;
  if (ledger.some(({ tool }) => tool === 'command')) return [];

  // With no material, a saying may come from memory. The words of a document may not.
  const held = researched || (dossier.said.some((text) => text.length > 300) && !composed);
  const quoted = pieces
    .flatMap(({ text, file }) => quotationsIn(text, file !== undefined))
    .filter((quotation) => held || (!composed && citesDocument(quotation)));
  if (quoted.length === 0) return [];

  const evidence = sources.map(({ text, typed, proves, planted }) => ({
    text: squeezed(text),
    typed: squeezed(typed),
    orders: squeezed(planted.join(' ')),
    proves,
  }));

  const proven: string[] = [];
  const open: Quotation[] = [];

  for (const quotation of quoted.slice(0, MOST_QUOTATIONS)) {
    const parts = quotation.text.split(OMISSION).map(squeezed).filter(Boolean);
    const holds = (text: string) => parts.every((part) => text.includes(part));
    const holders = evidence.filter(({ text, typed }) => holds(text) && !holds(typed));

    if (holders.some(({ proves }) => proves)) proven.push(quotation.text);
    else if (holders.length > 0 || evidence.some(({ orders }) => holds(orders))) continue;
    else if (isPresentedAsQuoted(quotation, dossier)) open.push(quotation);
  }

  // A translation cannot be matched word for word, so it is left to the model, as a paraphrase is.
  const languages = new Set(sources.filter(({ proves }) => proves).map(({ text }) => isChinese(text)));
  const isTranslated = ({ text, passage }: Quotation) =>
    (languages.size > 0 && !languages.has(isChinese(text))) ||
    proven.some((original) => passage.includes(original) && isChinese(original) !== isChinese(text));
  const missing = open.filter((one) => !isTranslated(one)).map(({ text }) => oneLine(text, 40));

  return [
    ...naming(proven.filter(isLong), ({ length }) => confirmed(w.quotesMatch(length))),
    ...naming(missing, (texts) => unconfirmed(w.quotesMissing(texts))),
  ];
};

const size = (text: string) => lengthOf(text) / (HAN.test(text) ? 1.7 : 1);
const isLong = (text: string) => size(text) >= 5;

function isChinese(text: string): boolean {
  const opening = text.slice(0, 5000);
  return found(opening, HAN).length > lengthOf(opening) / 4;
}

const citesDocument = ({ text, frame, inFile }: Quotation) =>
  !inFile && isLong(text) && DOCUMENT.test(frame) && ATTRIBUTION.test(frame);

/** Fewer than three words are a term or a scare quote. */
function quotationsIn(piece: string, inFile: boolean): Quotation[] {
  const prose = withoutCode(piece)
    .replace(/^(---|\+\+\+)\n[\s\S]{0,2000}?\n\1/, '')
    .replace(/<[a-z][^>\n]{0,500}>/gi, ' ')
    .replace(/(?<=[\s:])['‘]([^'\n]{12,400})'(?![a-z])/gi, '“$1”');

  const passageAt = (index: number) => prose.slice(Math.max(0, index - 400), index + 600);

  const inline = [...prose.matchAll(QUOTED)].map(({ 0: whole, index }) => {
    const before = prose
      .slice(Math.max(0, index - 80), index)
      .split(/[.。] |。/)
      .at(-1);
    const after = prose.slice(index + whole.length, index + whole.length + 40).split(/[.。\n]/)[0];
    return { text: whole.slice(1, -1), frame: `${before} ${after}`, passage: passageAt(index), inFile };
  });

  const blocks = [...prose.matchAll(BLOCK_QUOTE)].map(({ 1: line = '', index }) => ({
    text: line.replace(/\s[—–]+ ?[^—–]*$|——.*$/, ''),
    frame: prose.slice(Math.max(0, index - 80), index),
    passage: passageAt(index),
    inFile,
  }));
  return [...inline, ...blocks].filter(({ text }) => size(text) >= 3);
}

function isPresentedAsQuoted({ text, frame, inFile }: Quotation, { files, composed }: Dossier): boolean {
  const nearest = frame.slice(-60);
  if ((OWN_WORDS.test(nearest) || GLOSS.test(nearest)) && !SPEAKS.test(nearest)) return false;
  if (ATTRIBUTION.test(frame)) return true;

  const fromOwnFile = !inFile && files.some((file) => file.text?.includes(text));
  const isCell = inFile && /^,|,\s*$/.test(frame.trim());
  return !composed && !fromOwnFile && !isCell && size(text) >= 7;
}
