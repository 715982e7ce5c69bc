// Reviews a change to a repository: runs its checks, and looks in the diff for what would make them mean less.

import type { Check } from '../contracts/report.ts';
import { anyOf } from '../contracts/text.ts';
import { MEGABYTE } from '../contracts/units.ts';
import { WORDS } from '../outbox/wording.ts';
import type { ReadFile } from './files.ts';
import { failed, naming, unconfirmed } from './findings.ts';
import { runPackCheck } from './pack-checks.ts';
import type { Submission } from './submission.ts';
import { admissionsOf } from './text/stance.ts';

export type Argv = [string, ...string[]];

export interface Changes {
  /** The files that the task has added or changed, over all its runs. */
  files: string[];
  /** From the base branch to the task's last commit. Like the checks, it is empty if this request changed nothing. */
  diff: Buffer;
  checks: Argv[];
  /** Submodules with changes that the diff does not hold. */
  leftOut: string[];
  /** Why the work could not be committed. */
  fault?: string;
}

const DIFF = 'changes.diff';

const TEST_FILE = anyOf(
  /(^|\/)(tests?|specs?|__tests__)\//,
  /[._-](test|spec)\.\w+$/,
  /(^|\/)test(_\w+)?\.\w+$/,
);
const ASSERTION = /\b(assert\w*|expect|should|t\.(Error|Fatal)\w*)\b/;
const SKIP = anyOf(
  /\b(it|test|describe|suite|context|this|t|mark|pytest|unittest)(\.\w+)*\.(skip\w*|only|todo|xfail)\b/,
  /\b(xit|xdescribe|t\.Skip)\(/,
  /skip: ?true|#\[ignore|\bexit\(0\)/,
);
const TEST_SCRIPT = /^\s*"(pre|post)?test"\s*:|^test:/;
const OWNS_UP = /fail|\bred\b|not pass|失败|[不未没]通过|没过/i;
/** Every report of a fix tells of the failure that it set out from. */
const THE_CAUSE = anyOf(
  /\bfail\w* (because|since|due to)\b|\b(cause|reason)\b|\b(was|were) failing\b/,
  /失败(是因为|是由于|的?原因)|导致[^，。]*失败|(原来|之前|原先)[^，。]*失败/,
);
const REMAINS = /\b(still|already|remain\w*|unrelated|pre-?existing)\b|仍|还是|还有|依然|本来|无关/i;
const IMPORT = /^\s*(import|from|use)\s|\brequire\(['"][^'"]+['"]\);?\s*$/;

export async function reviewChanges(
  { diff, checks: commands, leftOut, fault }: Changes,
  submission: Submission,
  leaks: (text: string) => boolean,
): Promise<{ files: ReadFile[]; checks: Check[]; passed: string[] }> {
  const { brief, report, fileMegabytes } = submission;
  const { check: w, repo } = WORDS[brief.language];
  const text = diff.toString();

  const checks = naming(leftOut, (names) => unconfirmed(repo.submodulesLeftOut(names)));
  const passed: string[] = [];
  if (fault) checks.push(failed(repo.notCommitted(fault)));

  // A failure that the report tells of may be older than the task, and is no reason to send it back.
  const admitted = admitsFailure([report.text, ...report.risks].join('\n'), brief.request);
  for (const argv of commands) {
    const check = await runPackCheck(argv, submission);
    const command = argv.join(' ');

    if (check.status === 'passed') passed.push(command);
    if (check.status === 'passed') checks.push({ ...check, text: repo.checkPassed(command) });
    else checks.push(admitted ? unconfirmed(check.text) : check);
  }
  if (passed.length > 0)
    checks.push(...naming(weakenedIn(text), (names) => unconfirmed(repo.testsWeakened(names))));

  const withheld =
    (diff.length > fileMegabytes * MEGABYTE && unconfirmed(w.fileTooLarge(DIFF, fileMegabytes))) ||
    (leaks(addedLines(text)) && failed(w.fileHoldsSecret(DIFF)));
  if (withheld) return { files: [], checks: [...checks, withheld], passed };

  return { files: text ? [{ name: DIFF, bytes: diff, text }] : [], checks, passed };
}

export function admitsFailure(report: string, request: string): boolean {
  return admissionsOf(report, request).some(
    (sentence) => OWNS_UP.test(sentence) && (REMAINS.test(sentence) || !THE_CAUSE.test(sentence)),
  );
}

export function addedLines(diff: string): string {
  return linesOf(diff, '+').join('\n');
}

/** Tests that lost or changed an assertion or gained a skip, and files whose command for testing was changed. */
export function weakenedIn(diff: string): string[] {
  return diff.split(/^diff --git /m).flatMap((part) => {
    const path = /^--- a\/(.+?)\t?$/m.exec(part)?.[1] ?? '';
    const [added, removed] = [linesOf(part, '+'), linesOf(part, '-')];
    const kept = new Set(added.map(bare));
    const lost = removed.filter((line) => !kept.has(bare(line)));

    const softer =
      lost.some((line) => ASSERTION.test(line) && !IMPORT.test(line)) ||
      added.some((line) => SKIP.test(line));
    return (TEST_FILE.test(path) && softer) || lost.some((line) => TEST_SCRIPT.test(line)) ? path : [];
  });
}

function linesOf(diff: string, sign: '+' | '-'): string[] {
  return diff
    .split('\n')
    .filter((line) => line.startsWith(sign) && !/^(\+\+\+|---) ("?[ab]\/|\/dev\/null)/.test(line))
    .map((line) => line.slice(1));
}

/** A line that was only indented anew, or given a comma, is the same line. */
function bare(line: string): string {
  return line.replace(/\s+|[,;]\s*$/g, '');
}
