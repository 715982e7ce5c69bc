// Each figure occurs in the evidence, or follows from figures that do.

import type { Dossier, LedgerCheck } from '../dossier.ts';
import { calculate } from '../figures/arithmetic.ts';
import { spansIn } from '../figures/calendar.ts';
import { agrees, chanceOf } from '../figures/chance.ts';
import { claimsOf, isWeighty } from '../figures/claims.ts';
import { type Fact, fact } from '../figures/fact.ts';
import { factsOf } from '../figures/facts.ts';
import { isConstant } from '../figures/known-numbers.ts';
import { hasAsName } from '../figures/names.ts';
import { withImplied } from '../figures/numerals.ts';
import { describesCodeOf } from '../figures/own-code.ts';
import { type Figure, figuresIn } from '../figures/read.ts';
import { trace } from '../figures/trace.ts';
import { confirmed, naming, unconfirmed } from '../findings.ts';
import { commandOf, field } from '../ledger/calls.ts';
import { found, lengthOf, words } from '../text/prose.ts';

const MOST_FIGURES = 200;
const MOST_ASKED = 4;
const MOST_MOMENTS = 8;
const LONGEST_TIMELINE = 20_000;

const PARAMETER = /(?<=(-n|--tail|--since|limit|head|tail|[<>]=?)[ ="'-]{0,3})\d+(\.\d+)?/;
const BOUND = words(
  'last past first top over above under below than least within 最近 过去 前 超过 大于 低于 小于 以上 以内',
);
const LENGTH = /^[ -]?(words?|characters|[多余]?字)/;

export const figures: LedgerCheck = (dossier) => {
  const { w, ledger, sources, brief } = dossier;
  if (ledger.some(({ tool }) => tool === 'command')) return [];

  const all = claimsOf(dossier);
  const claims = all.slice(0, MOST_FIGURES);
  if (claims.every(({ aside }) => aside)) return [];

  const evidence = factsOf(sources);
  const facts = evidence.flatMap(({ facts }) => facts);
  const asked = figuresIn(withImplied(brief.request), MOST_ASKED).map(({ value, kind, sizes }) =>
    fact(value, { kind, sizes }),
  );
  const { proven, open } = trace(claims, evidence, asked);

  const worked = open.filter((figure) => isWorkedOut(figure, facts, dossier));
  const describesCode = describesCodeOf(dossier);
  const isExcused = (figure: Figure) =>
    describesCode(figure) || [isOwnMeasure, isSpan, isName].some((is) => is(figure, dossier));
  const missing = [
    ...open.filter((figure) => !worked.includes(figure) && !isExcused(figure)),
    ...claims.filter((figure) => !figure.aside && !isWeighty(figure) && isMiscounted(figure, facts)),
  ];

  const matched = new Set([...proven, ...worked].map(({ text }) => text)).size;
  return [
    ...(matched > 0 ? [confirmed(w.figuresMatch(matched))] : []),
    ...naming(
      missing.map(({ text }) => text),
      (texts) => unconfirmed(w.figuresMissing(texts)),
    ),
    ...(all.length > claims.length ? [unconfirmed(w.figuresUnread(MOST_FIGURES))] : []),
  ];
};

/** The time between two dates or times of day that the report or a short source gives. */
function isSpan(figure: Figure, { pieces, sources }: Dossier): boolean {
  if (figure.kind !== 'time') return false;

  const short = sources.filter(({ text }) => text.length < LONGEST_TIMELINE).slice(0, MOST_MOMENTS);
  const texts = [figure.sentence, ...[...pieces, ...short].map(({ text }) => text)];

  return texts.some((text) => {
    const spans = spansIn(text, MOST_MOMENTS).map((seconds) => seconds / (figure.sizes[0] ?? 1));
    return spans.some((span) => agrees(figure, span)) && chanceOf(figure, spans) <= 0.15;
  });
}

/** The evidence has it as the name of something. */
function isName({ kind, text }: Figure, { sources }: Dossier): boolean {
  return kind === 'plain' && sources.some((source) => hasAsName(source.text, text));
}

/** The report shows its working, which comes out right from numbers that are in the evidence. */
function isWorkedOut(figure: Figure, facts: Fact[], { report }: Dossier): boolean {
  const isFact = (operand: string) =>
    facts.some(({ value }) => value === Number(operand) || value / 100 === Number(operand));

  return (report.evidence ?? []).slice(0, MOST_FIGURES).some(({ figure: text, working }) => {
    if (figuresIn(text, 1)[0]?.value !== figure.value) return false;

    const { value, operands } = calculate(working);
    const data = operands.filter((operand) => !isConstant(operand));
    const scales = figure.kind === 'percent' ? [1, 100] : [1];

    const sound = data.length > 0 && data.every(isFact) && operands.length - data.length <= data.length + 1;
    return sound && scales.some((scale) => agrees(figure, Math.abs(value) * scale));
  });
}

/** It measures the work itself: the length of a delivered file, or a limit that a command was given. */
function isOwnMeasure(figure: Figure, { files, ledger, report }: Dossier): boolean {
  const texts = [report.text, ...files.map(({ text = '' }) => text)];
  if (LENGTH.test(figure.after))
    return texts.some((text) => Math.abs(lengthOf(text) / figure.value - 1) < 0.25);

  if (/^ ?(rows|lines|records|行|条)/.test(figure.after)) {
    const counts = texts.slice(1).map((text) => text.trim().split('\n').length);
    if (counts.some((lines) => agrees(figure, lines) || agrees(figure, lines - 1))) return true;
  }

  const limits = ledger.flatMap((entry) => found(commandOf(entry) || field(entry, 'sql'), PARAMETER));
  return (
    BOUND.test(`${figure.before.slice(-20)} ${figure.after}`) && limits.map(Number).includes(figure.value)
  );
}

/** A small count of something that the evidence counts too, and never to that number. */
function isMiscounted({ kind, after, value }: Figure, facts: Fact[]): boolean {
  const noun = /^ ([a-z]{4,})|^ ?.([\u4e00-\u9fff]{2})/i.exec(after)?.[0].trim();
  if (kind !== 'count' || !noun) return false;

  const counted = facts.some(
    ({ kind, sentence, value }) => kind === 'count' && hasCount(sentence, value, noun),
  );
  return counted && !/tests|files|测试|文件/.test(noun) && !facts.some((fact) => fact.value === value);
}

const hasCount = (sentence: string, value: number, noun: string) =>
  value <= 100 && [`${value} ${noun}`, `${value}${noun}`].some((phrase) => sentence.includes(phrase));
