import type { Check, Verdict } from '../contracts/report.ts';
import { WORDS } from '../outbox/wording.ts';
import { type ResultFile, readBack } from './files.ts';
import { type Ask, judge } from './judge.ts';
import { runPackCheck } from './pack-checks.ts';
import type { Submission } from './submission.ts';
import { verdictOf } from './verdict.ts';

export interface Review {
  verdict: Verdict;
  checks: Check[];
  files: ResultFile[];
}

/** `ask` is absent where no model is configured. */
export async function review(submission: Submission, ask?: Ask): Promise<Review> {
  const { report, brief, card } = submission;
  const w = WORDS[brief.language].check;

  const { files, checks } = await readBack(submission);
  for (const { run } of card.checks) checks.push(await runPackCheck(run, submission));

  if (report.sources.length > 0) {
    checks.push({ by: 'code', status: 'unconfirmed', text: w.sourcesUnopened(report.sources.length) });
  }

  // With no criteria and no code to judge the content, the request itself is the criterion.
  const criteria =
    brief.acceptance.length > 0 || card.checks.length > 0 ? brief.acceptance : [w.answersRequest];

  if (ask && criteria.length > 0) {
    checks.push(...(await judge(ask, criteria, submission, files)));
  } else {
    for (const criterion of brief.acceptance) {
      checks.push({ by: 'model', status: 'unconfirmed', text: w.because(criterion, w.noModel) });
    }
  }
  return { verdict: verdictOf(checks), checks, files };
}
