// Words that are given as someone else's occur in the evidence, word for word.

import { oneLine } from '../../contracts/text.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import { confirmed, naming, unconfirmed } from '../findings.ts';
import { HAN, lengthOf, QUOTED, squeezed, withoutCode, words } from '../prose.ts';

interface Quotation {
  text: string;
  /** The words around it. */
  frame: string;
  inFile: boolean;
}

const MOST_QUOTATIONS = 60;
const OMISSION = /\.\.\.|…+|\[[^\]]*\]/;

const ATTRIBUTION = words(`
  says? said states? stated writes wrote reads notes noted according_to quot(e|es|ed|ing) concludes?
  concluded
  told puts_it warns? warned claims? shows? reports? reported describes? calls_it provides clause
  说(?!明) 称 表示 写道 写着 写明 指出 原文 原话 规定 约定 提到 强调 显示 认为 声明 引用 报错`);
const OWN_WORDS = words(`
  titled? headline subject named renamed suggest\\w* could_(say|write|use) try reword\\w* changed?
  replaced?
  searched(_for)? quer(y|ies) translat\\w* paraphras\\w* so-called for_example e\\.g (not|n't)_find
  标题 题为 题目 建议 改[为成] 可以[说写] 搜索 搜了 关键词 译 大意 所谓 例如 比如 没有?找到`);

export const quotations: LedgerCheck = (dossier) => {
  const { w, sources, researched, ledger, pieces } = dossier;
  const pasted = dossier.said.some((text) => text.length > 300) && !dossier.composed;
  if (!(researched || pasted) || ledger.some(({ tool }) => tool === 'command')) return [];

  const quoted = pieces.flatMap(({ text, file }) => quotationsIn(text, file !== undefined));
  if (quoted.length === 0) return [];

  const evidence = sources.map(({ text, typed, proves, planted }) => ({
    text: squeezed(text),
    typed: squeezed(typed),
    orders: squeezed(planted.join(' ')),
    proves,
  }));

  const proven: string[] = [];
  const missing: string[] = [];

  for (const quotation of quoted.slice(0, MOST_QUOTATIONS)) {
    const parts = quotation.text.split(OMISSION).map(squeezed).filter(Boolean);
    const holds = (text: string) => parts.every((part) => text.includes(part));
    const holders = evidence.filter(({ text, typed }) => holds(text) && !holds(typed));

    if (holders.some(({ proves }) => proves)) proven.push(quotation.text);
    else if (holders.length > 0 || evidence.some(({ orders }) => holds(orders))) continue;
    else if (isPresentedAsQuoted(quotation, dossier)) missing.push(oneLine(quotation.text, 40));
  }

  return [
    ...naming(proven.filter(isLong), ({ length }) => confirmed(w.quotesMatch(length))),
    ...naming(missing, (texts) => unconfirmed(w.quotesMissing(texts))),
  ];
};

const size = (text: string) => lengthOf(text) / (HAN.test(text) ? 1.7 : 1);
const isLong = (text: string) => size(text) >= 5;

/** Fewer than three words are a term or a scare quote. */
function quotationsIn(piece: string, inFile: boolean): Quotation[] {
  const prose = withoutCode(piece)
    .replace(/^(---|\+\+\+)\n[\s\S]{0,2000}?\n\1/, '')
    .replace(/<[a-z][^>\n]{0,500}>/gi, ' ')
    .replace(/(?<=[\s:])['‘]([^'\n]{12,400})'(?![a-z])/gi, '“$1”');

  const inline = [...prose.matchAll(QUOTED)].map(({ 0: whole, index }) => {
    const before = prose
      .slice(Math.max(0, index - 80), index)
      .split(/[.。] |。/)
      .at(-1);
    const after = prose.slice(index + whole.length, index + whole.length + 40).split(/[.。\n]/)[0];
    return { text: whole.slice(1, -1), frame: `${before} ${after}`, inFile };
  });

  const blocks = [...prose.matchAll(/^> ?(?![—–-]|note\b|tip\b|warning\b|注|提示|说明)([^"“「\n]+)$/gim)].map(
    ({ 1: line = '', index }) => ({
      text: line.replace(/\s[—–]+ ?[^—–]*$|——.*$/, ''),
      frame: prose.slice(Math.max(0, index - 80), index),
      inFile,
    }),
  );
  return [...inline, ...blocks].filter(({ text }) => size(text) >= 3);
}

function isPresentedAsQuoted({ text, frame, inFile }: Quotation, { files, composed }: Dossier): boolean {
  const attributed = ATTRIBUTION.test(frame);
  if (OWN_WORDS.test(frame.slice(-60)) && !/said|says|states|表示|指出|写道|规定/.test(frame.slice(-60)))
    return false;
  if (attributed) return true;

  const fromOwnFile = !inFile && files.some((file) => file.text?.includes(text));
  const isCell = inFile && /^,|,\s*$/.test(frame.trim());
  return !composed && !fromOwnFile && !isCell && size(text) >= 7;
}
