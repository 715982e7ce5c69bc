import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { redactAll } from '../config/secrets.ts';
import type { Check, Report, Verdict } from '../contracts/report.ts';
import { languageOf } from '../contracts/text.ts';
import type { AskModel } from '../models/models.ts';
import { WORDS } from '../outbox/wording.ts';
import { reviewChanges } from './changes.ts';
import { holdAgainstLedger } from './checks.ts';
import { dossierOf } from './dossier.ts';
import { type ResultFile, readBack } from './files.ts';
import { failed, noted } from './findings.ts';
import { judge } from './judge.ts';
import { outputOf, stringsIn } from './ledger/calls.ts';
import { linksTo } from './ledger/effects.ts';
import { runPackCheck } from './pack-checks.ts';
import { holdsSecret, MARKER, secretsSeen, withoutKeys } from './secrets.ts';
import type { Submission } from './submission.ts';
import { lengthOf } from './text/prose.ts';
import { verdictOf } from './verdict.ts';

export interface Review {
  verdict: Verdict;
  checks: Check[];
  files: ResultFile[];
  /** As it may be shown. */
  report: Report;
  /** The pages that it cites do not bear all of it out, which a second look at them may mend. */
  isWorthRecheck?: boolean;
}

/** A password in a public page is an example, and a `command` expert's output is its own report. */
const PUBLIC = ['fetch', 'web_search', 'read_skill', 'command'];

/** In words, or Chinese characters. */
const SHORTEST_PROSE = 12;

/** `ask` is absent where no model is configured. A lookup is reviewed by code alone, and says so. */
export async function review(submission: Submission, ask?: AskModel | 'lookup'): Promise<Review> {
  const { report, brief, card, workspace } = submission;
  const w = WORDS[brief.language].check;

  const seen = secretsSeen(submission.ledger.filter(({ tool }) => !PUBLIC.includes(tool)).map(outputOf));
  const leaks = (text: string) => holdsSecret(text, submission.redact, seen);

  const { files, checks } = await readBack(submission, leaks);
  const leaked = leaks(stringsIn(report).join('\n'));
  if (leaked) checks.push(failed(w.reportHoldsSecret));

  const change = submission.changes && (await reviewChanges(submission.changes, submission, leaks));
  const delivered = [...files, ...(change?.files ?? [])];
  checks.push(...(change?.checks ?? []));

  const passedChecks = [...(change?.passed ?? [])];
  const packChecks = card.checks.filter(
    ({ run, when }) =>
      !passedChecks.includes(run.join(' ')) &&
      (when?.some((path) => existsSync(join(workspace, path))) ?? true),
  );

  for (const { run } of packChecks) {
    const check = await runPackCheck(run, submission);
    if (check.status === 'passed') passedChecks.push(run.join(' '));
    checks.push(check);
  }

  // The report may speak of the diff as attached, though that is the host's doing.
  const attached = { ...report, files: [...report.files, ...(change?.files ?? []).map(({ name }) => name)] };
  const held = await holdAgainstLedger(
    await dossierOf({ ...submission, report: attached }, files, passedChecks),
  );
  checks.push(...held);

  // With no criteria and no code to judge the content, the request itself is the criterion.
  const criteria =
    brief.acceptance.length > 0 || packChecks.length > 0 ? brief.acceptance : [w.answersRequest];

  if (ask === 'lookup') {
    checks.push(noted(brief.acceptance.length > 0 ? w.lookupWithCriteria : w.lookup));
  } else if (ask && criteria.length > 0) {
    const implied = [w.answersRequest, ...languageCriterion(submission)];
    checks.push(...(await judge(ask, criteria, submission, delivered, implied)));
  } else {
    for (const criterion of brief.acceptance) {
      checks.push({ by: 'model', status: 'unconfirmed', text: w.because(criterion, w.noModel) });
    }
  }

  // A secret in disguise cannot be cut out, so the whole text is withheld.
  const masked = (text: string) => {
    const clean = withoutKeys(text, seen);
    return leaks(clean.replaceAll(MARKER, '')) ? w.withheld : clean;
  };

  const links = linksTo(submission.ledger).filter((link) => !report.text.includes(link));
  const linked = { ...report, text: [report.text, ...links].join('\n\n') };

  return {
    report: leaked ? redactAll(linked, masked) : linked,
    verdict: verdictOf(checks),
    checks: checks.map((check) => ({ ...check, text: withoutKeys(check.text, seen) })),
    files: delivered.map(({ name, bytes }) => ({ name, bytes })),
    isWorthRecheck: report.sources.length > 0 && held.some(({ status }) => status === 'unconfirmed'),
  };
}

/** Another language may be what was asked for, as in a translation, so a model decides. */
function languageCriterion({ brief, report, ledger }: Submission): string[] {
  const isOther = (languageOf(report.text) ?? brief.language) !== brief.language;
  const byModel = !ledger.some(({ tool }) => tool === 'command');
  return isOther && byModel && lengthOf(report.text) >= SHORTEST_PROSE
    ? [WORDS[brief.language].check.inLanguage]
    : [];
}
