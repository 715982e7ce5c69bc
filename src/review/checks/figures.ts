// Each figure occurs in the evidence, or follows from figures that do.

import { commandOf, field } from '../calls.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import { calculate } from '../figures/arithmetic.ts';
import { agrees } from '../figures/chance.ts';
import { claimsOf, isWeighty } from '../figures/claims.ts';
import { derives } from '../figures/derive.ts';
import { type Fact, fact } from '../figures/fact.ts';
import { type Facts, factsOf } from '../figures/facts.ts';
import { locate } from '../figures/locate.ts';
import { type Figure, figuresIn } from '../figures/read.ts';
import { confirmed, naming, unconfirmed } from '../findings.ts';
import { isConstant } from '../known-numbers.ts';
import { found, lengthOf, words } from '../prose.ts';

const MOST_FIGURES = 200;

const PARAMETER = /(?<=(-n|--tail|--since|limit|head|tail|[<>]=?)[ ="'-]{0,3})\d+(\.\d+)?/;
const BOUND = words(
  'last past first top over above under below than least within 最近 过去 前 超过 大于 低于 小于 以上 以内',
);
const LENGTH = /^[ -]?(words?|characters|字)/;

export const figures: LedgerCheck = (dossier) => {
  const { w, ledger, sources } = dossier;
  if (ledger.some(({ tool }) => tool === 'command')) return [];

  const all = claimsOf(dossier);
  const claims = all.slice(0, MOST_FIGURES);
  if (claims.length === 0) return [];

  const evidence = factsOf(sources);
  const facts = evidence.flatMap(({ facts }) => facts);
  const { proven, open } = trace(claims.filter(isWeighty), claims, evidence);

  const worked = open.filter((figure) => isWorkedOut(figure, facts, dossier));
  const missing = [
    ...open.filter((figure) => !worked.includes(figure) && !isOwnMeasure(figure, dossier)),
    ...claims.filter((figure) => !isWeighty(figure) && isMiscounted(figure, facts)),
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

/** A figure that the person gave is neither proven nor open. One that is derived can be an operand of the next. */
function trace(weighty: Figure[], claims: Figure[], evidence: Facts[]) {
  const facts = evidence.flatMap(({ facts }) => facts);
  const grounded = new Map<Figure, Fact>();
  const proven: Figure[] = [];

  for (const figure of claims) {
    for (const { facts, proves } of evidence) {
      const match = locate(figure, facts);
      if (!match) continue;

      grounded.set(figure, match.kind === figure.kind ? match : asWritten(figure, match));
      if (isWeighty(figure) && (proves || match.worked)) proven.push(figure);
      break;
    }
    if (!grounded.has(figure) && !isWeighty(figure)) grounded.set(figure, asWritten(figure));
  }

  for (const figure of [...weighty, ...weighty]) {
    if (grounded.has(figure)) continue;

    const known = [...grounded];
    const near = known.filter(([other]) => other.sentence === figure.sentence).map(([, fact]) => fact);
    const stated = known.filter(([other]) => isWeighty(other)).map(([, fact]) => fact);
    if (!derives(figure, near, stated, facts)) continue;

    grounded.set(figure, asWritten(figure));
    proven.push(figure);
  }
  return { proven, open: weighty.filter((figure) => !grounded.has(figure)) };
}

/** In the unit that the report gives it, and as exact as the evidence has it. */
function asWritten(figure: Figure, match?: Fact): Fact {
  const { kind, sizes, value } = figure;
  return match && agrees(figure, match.value) ? { ...match, kind, sizes } : fact(value, { kind, sizes });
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
