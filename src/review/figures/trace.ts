// Follows each figure of a report back to the evidence. One that is derived can be an operand of the next.

import { groupBy } from '../../contracts/lists.ts';
import { agrees } from './chance.ts';
import { type Claim, isWeighty } from './claims.ts';
import { derives } from './derive.ts';
import { type Fact, fact } from './fact.ts';
import type { Facts } from './facts.ts';
import { isConstant } from './known-numbers.ts';
import { locate, occurs } from './locate.ts';
import type { Figure } from './read.ts';
import { type ShownSum, sumsShownBy } from './shown.ts';

const LONGEST_CHAIN = 4;
const NEIGHBOURS = 3;

const OUT_OF = /^ ?((out )?of( the)? |\/ ?)$/;

/** A figure that the person gave is neither proven nor open. `asked` are the numbers of the request. */
export function trace(claims: Claim[], evidence: Facts[], asked: Fact[]) {
  const facts = evidence.flatMap(({ facts }) => facts);
  const sums = [...groupBy(claims, ({ sentence }) => sentence).values()].flatMap(sumsShownBy);
  const operands = new Set(sums.flatMap(({ operands }) => operands));

  const grounded = new Map<Figure, Fact>();
  const proven: Figure[] = [];

  for (const claim of claims) {
    const { match, proves } = firstMatch(claim, evidence, [...grounded.values()]);
    if (match) grounded.set(claim, match.kind === claim.kind ? match : asWritten(claim, match));
    if (proves && needsEvidence(claim)) proven.push(claim);

    // An operand stands among signs, with no words to say what it is a number of.
    const given = operands.has(claim) && (isConstant(String(claim.value)) || occurs(claim, facts));
    if (!match && (given || !needsEvidence(claim))) grounded.set(claim, asWritten(claim));
  }

  const factsOf = (figures: Figure[]) => figures.flatMap((figure) => grounded.get(figure) ?? []);
  const follows = (claim: Claim, at: number) =>
    sums.some((sum) => sum.operands.every((one) => grounded.has(one)) && isResult(claim, sum)) ||
    derives(claim, {
      near: factsOf(claims.filter(({ sentence }) => sentence === claim.sentence)),
      previous: factsOf(sentenceBefore(claim, claims).filter(needsEvidence)),
      around: factsOf(claims.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1).filter(needsEvidence)),
      stated: factsOf(claims.filter(needsEvidence)),
      asked,
      all: facts,
    });

  for (let step = 0, before = -1; step < LONGEST_CHAIN && grounded.size > before; step++) {
    before = grounded.size;

    for (const [at, claim] of claims.entries()) {
      if (grounded.has(claim) || !follows(claim, at)) continue;

      grounded.set(claim, { ...asWritten(claim), series: 'derived', sentence: claim.sentence });
      proven.push(claim);
    }
  }
  return { proven, open: claims.filter((claim) => !grounded.has(claim)) };
}

const needsEvidence = (claim: Claim) => isWeighty(claim) && !claim.aside;

function sentenceBefore(claim: Claim, claims: Claim[]): Claim[] {
  const last = claims[claims.findIndex(({ sentence }) => sentence === claim.sentence) - 1];
  return claims.filter(({ sentence }) => sentence === last?.sentence);
}

function firstMatch(claim: Claim, evidence: Facts[], earlier: Fact[]): { match?: Fact; proves: boolean } {
  for (const { facts, proves } of evidence) {
    const match = locate(claim, facts, claim.question);
    if (match) return { match, proves: proves || match.worked };
  }

  // The whole in "463 of 742" has no words of its own, and goes by what the report said of it before.
  const isWhole = OUT_OF.test(claim.before) && claim.kind === 'plain';
  const match = isWhole ? earlier.find(({ series, value }) => series && value === claim.value) : undefined;
  return { match, proves: false };
}

/** A sum of constants alone could be made to give anything. */
function isResult(figure: Figure, { operands, value }: ShownSum): boolean {
  const scales = figure.kind === 'percent' ? [1, 100] : [1];
  const hasData = operands.some((operand) => operand.kind === 'money' || !isConstant(String(operand.value)));

  return (
    hasData && operands[0]?.sentence === figure.sentence && scales.some((by) => agrees(figure, value * by))
  );
}

/** In the unit that the report gives it, and as exact as the evidence has it. */
function asWritten(figure: Figure, match?: Fact): Fact {
  const { kind, sizes, value, direction } = figure;
  if (match && agrees(figure, match.value)) return { ...match, kind, sizes };
  return fact(value, { kind, sizes, direction });
}
