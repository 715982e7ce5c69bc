// One result from a plan's many: what is for the person to decide, what is missing, and then the results in the
// experts' own words. No model rewrites them, since what it added would be unchecked.

import type { OpenDecision, Plan } from '../contracts/plan.ts';
import type { Check, Report, Verdict } from '../contracts/report.ts';
import { oneLine } from '../contracts/text.ts';
import type { Words } from '../outbox/wording.ts';
import type { Run } from '../tasks/runs.ts';
import { isAllClear } from '../tasks/schedules/unattended.ts';
import { isSettled, isUsable, MOST_ITEMS, type Place } from './board.ts';
import type { Cast } from './cast.ts';
import { decisionsIn, numbered } from './decisions.ts';
import { sourcesOf } from './graph.ts';
import { type Attempt, bestOf, concerns, workOf } from './history.ts';
import { titleOfPart } from './progress.ts';

export interface Merged {
  report: Report;
  checks: Check[];
  verdict: Verdict;
  /** Each result that the present request led to, and whether it is in the report. */
  results: (Attempt & { title: string; isShown: boolean })[];
  gaps: string[];
  decisions: OpenDecision[];
}

const STRONGEST_FIRST: Verdict[] = ['verified', 'reviewed', 'partial', 'unchecked'];
const MOST_CHECKS_EACH = 2;

export function merge(run: Run, plan: Plan, cast: Cast, board: Place[], w: Words): Merged {
  const live = board.filter(({ standing }) => standing.is !== 'skipped');
  const results = live.flatMap((place) => {
    const title = titleOfPart(place, cast);
    const answer = place.attempts.findLast(({ cause, result }) => cause === 'question' && result);
    const best = bestOf(place);

    return [
      ...(best?.isCurrent ? [{ ...best, title, isShown: isFinal(place, board) }] : []),
      ...(answer?.isCurrent ? [{ ...answer, title, isShown: true }] : []),
    ];
  });

  const shown = results.filter(({ isShown }) => isShown);
  const gaps = gapsIn(live, plan, cast, w);
  const decisions = decisionsIn(results, run.team?.decisions?.length ?? 0, w);
  const missing = gaps.length > 0 ? [run.ending ?? '', ...gaps].filter(Boolean) : [];

  // A quiet schedule goes by how a report begins.
  const isQuiet = decisions.length === 0 && shown.every(({ result }) => isAllClear(result?.text ?? ''));

  const isAlone = decisions.at(-1)?.number === 1;

  // A plan that is a step hands its decisions up, as any step does.
  const text = [
    !run.parent &&
      section(
        w.plan.decisions(decisions.length),
        decisions.map(isAlone ? ({ text }) => `- ${text}` : numbered),
      ),
    section(
      w.plan.gaps,
      missing.map((gap) => `- ${gap}`),
    ),
    !run.parent && gaps.length > 0 && w.plan.goOn(run.task),
    ...shown.map(({ title, result }) => (isQuiet ? result?.text : `**${title}**\n\n${result?.text}`)),
    run.parent && decisions.map(({ text }) => `Decide: ${text}`).join('\n'),
  ];

  const reports = shown.flatMap(({ run }) => run.report ?? []);
  return {
    results,
    gaps: missing,
    decisions,
    report: {
      text: text.filter(Boolean).join('\n\n'),
      files: [],
      sources: [...new Set(reports.flatMap(({ sources }) => sources))],
      risks: [...new Set(results.flatMap(({ run }) => run.report?.risks ?? []))],
    },
    checks: checksOf(results, gaps.length > 0, w),
    verdict: weakest([
      ...results.flatMap(({ run }) => run.verdict ?? []),
      ...(gaps.length > 0 ? ['partial' as const] : []),
    ]),
  };
}

/** A whole is no better proven than its weakest part, and is unchecked only if every part is. */
export function weakest(verdicts: Verdict[]): Verdict {
  if (verdicts.includes('rejected')) return 'rejected';

  const found = STRONGEST_FIRST.findLast((verdict) => verdicts.includes(verdict)) ?? 'unchecked';
  return found === 'unchecked' && verdicts.some((other) => other !== found) ? 'partial' : found;
}

/** Nothing has been made of it since, unless a review. */
function isFinal(place: Place, board: Place[]): boolean {
  const { id, shown } = place.step;
  const builtOnIt = (other: Place) =>
    isUsable(other) &&
    other.step.reviews !== id &&
    sourcesOf(other.step).includes(id) &&
    concerns(other, place);

  return shown || !board.some(builtOnIt);
}

function gapsIn(board: Place[], plan: Plan, cast: Cast, w: Words): string[] {
  const { gap } = w.plan;
  const notBegun = board.filter(
    (place) => place.standing.is === 'blocked' || (!isSettled(place) && place.attempts.length === 0),
  );

  const named = board.flatMap((place) => {
    const why = notBegun.includes(place) ? undefined : gapIn(place, plan, cast, w);
    return why ? gap.line(titleOfPart(place, cast), oneLine(why, 400)) : [];
  });
  return notBegun.length > 0
    ? [...named, gap.notBegun(notBegun.map((place) => titleOfPart(place, cast)))]
    : named;
}

function gapIn(
  place: Place,
  { steps, bounds }: Plan,
  cast: Cast,
  { plan: { gap } }: Words,
): string | undefined {
  const { standing, step } = place;

  if (standing.is === 'disputing') {
    const { cause, text } = standing.objection;
    const reviewed = steps.find(({ id }) => id === step.reviews);
    return cause === 'clash' || !reviewed
      ? gap.clash(text)
      : gap.disputed(titleOfPart({ step: reviewed }, cast), bounds.rounds);
  }

  const absence = standing.is === 'failed' && cast[step.id]?.absence;
  if (absence) return absence;

  const last = (standing.is === 'done' ? place.attempts : workOf(place)).at(-1);
  const left = last?.result?.items?.slice(MOST_ITEMS) ?? [];
  if (!last || (standing.is === 'done' && (last.result || !last.isCurrent)))
    return left.length > 0 ? gap.items(left) : undefined;

  const { state, verdict, ending, checks } = last.run;
  if (verdict === 'rejected')
    return gap.rejected(checks.filter(({ status }) => status === 'failed').map(({ text }) => text));
  return ending || (state === 'done' && !last.result ? gap.mute : gap.stopped);
}

function checksOf(results: Merged['results'], hasGaps: boolean, { plan: w }: Words): Check[] {
  const own = results.flatMap(({ title, run, isShown }) => {
    const proofs = run.checks.filter(({ by, status }) => isShown && by === 'code' && status === 'passed');
    const doubts = run.checks.filter(({ status }) => status === 'unconfirmed');

    return [...proofs.slice(0, MOST_CHECKS_EACH), ...doubts].map((check) => ({
      ...check,
      text: w.gap.line(title, check.text),
    }));
  });

  const judged = results.filter(({ run }) =>
    run.checks.some(({ by, status }) => by === 'model' && status === 'passed'),
  );
  if (judged.length > 0) own.push({ by: 'model', status: 'passed', text: w.eachReviewed(judged.length) });
  if (hasGaps) own.push({ by: 'file', status: 'unconfirmed', text: w.incomplete });
  return own;
}

function section(title: string, lines: string[]): string {
  return lines.length > 0 ? `**${title}**\n\n${lines.join('\n')}` : '';
}
