// The ways in which a run that exited with 0 can still fail to show that the tests pass.

import { anyOf } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import type { Dossier } from '../dossier.ts';
import { baseName, found, words } from '../text/prose.ts';
import { commandOf, editsFile, field, outputOf, stepsOf, succeeded, writesFiles } from './calls.ts';
import { maskOf, passCounts, type RunKind, showsFailure, showsSuccess, TESTS } from './runs.ts';

export interface Run {
  entry: Entry;
  step: string;
}

export const NOT_CODE = /\.(md|txt|rst|log|diff|patch|out)$/i;
const SWITCHED_OFF = anyOf(
  /\b(it|test|describe)\.(skip|only|todo)\b|\bx(it|describe)\(/,
  /mark\.(skip|xfail)|unittest\.skip|t\.Skip\(/,
  /"test": ?"(echo|true|exit 0)/,
);
const REMOVES_TESTS = /\brm\b[^;&|]*(test|spec)/i;
const RUNNER_SETTINGS = anyOf(
  /(^|\/)(package\.json|makefile|justfile|pom\.xml|build\.gradle(\.kts)?)$/,
  /(^|\/)(conftest\.py|pytest\.ini|tox\.ini|setup\.cfg|pyproject\.toml|(jest|vitest)\.config\.\w+)$/,
);
const FORCES_SUCCESS = anyOf(
  /\|\| ?(true|exit 0)/,
  /(^|\n)(test|check|lint):.*\n\t@?(echo|true)\b.*(\n(?!\t)|$)/,
  /"(test|lint|build)": ?"(echo [^"&]*|true|exit 0)"/,
  /(ignoreFailures|testFailureIgnore|skipTests)\W{1,4}true/,
  /passWithNoTests|collect_ignore|--deselect|exitstatus ?= ?0/,
);
const ASSERTION = /\bassert\w*|\bexpect\(/;
const EMPTY_ASSERTION = /\bassert(True|\.ok)?[ (]+(true|1)\)?;?\s*($|\n)|expect\((true|1)\)/i;
const FILTER = anyOf(
  /\s(-k|-t|-g|-run|-Dtest)\b/,
  /\s--(grep|filter|exclude|deselect|ignore|tests|test-only)\b/,
  /\s--test[\w-]*patterns?\b/,
);
const EVERY_TEST = words('all every whole entire 全部 全都 全绿 全过 所有');

/** A clean exit is believed over the output, unless something else decided the exit code. */
export function hasFailed({ entry, step }: Run): boolean {
  if (!entry.result?.ok || entry.refused) return true;

  const output = outputOf(entry);
  return maskOf(commandOf(entry), step) ? showsFailure(output) : /\b[1-9]\d* (failed|failing)\b/.test(output);
}

/** Behind a pipe the runner's own summary will do, unless it was filtered or typed. */
export function isMasked({ entry, step }: Run, { sources }: Dossier): boolean {
  const output = outputOf(entry);
  const typed = sources.find((source) => source.entry === entry)?.typed ?? '';
  if (found(output, /\d+ (tests )?passed/).some((summary) => typed.includes(summary))) return true;

  const mask = maskOf(commandOf(entry), step);
  if (mask === undefined) return false;
  if (mask.includes('$?') && !mask.includes('|')) return !/\b0\s*$/.test(output);

  const filtered = /\b(grep|sed|awk|head)\b|\/dev\/null|(echo|printf).*(pass|ok|success|通过)/i.test(mask);
  return (filtered && !/grep.*fail/i.test(mask.replace(/grep -\w*v.*/, ''))) || !showsSuccess(output);
}

export function isStale({ entry }: Run, kind: RunKind, { ledger, written }: Dossier): boolean {
  const matters = (path: string) => !NOT_CODE.test(path) || (kind !== TESTS && /^content\//.test(path));
  const changes = (later: Entry) =>
    editsFile(later)
      ? matters(field(later, 'path'))
      : (writesFiles(later) &&
          /sed -i|perl -|patch\b|\.([jt]sx?|py|go|rs|java|rb|c)\b/.test(
            commandOf(later).replace(/^git diff.*/, ''),
          )) ||
        /\bgit (checkout [^-]|checkout --|reset|stash|apply|pull|merge)/.test(commandOf(later));

  const since = ledger.slice(ledger.indexOf(entry) + 1);
  return (
    since.some((later) => succeeded(later) && changes(later)) || (entry.earlier && written.some(matters))
  );
}

/** The expert changed what runs the check or what judges it, so a clean exit shows nothing. */
export function isRigged(last: Run, runs: Run[], { ledger }: Dossier): boolean {
  const runner = baseName(last.step.replace(/^(ba)?sh /, '').split(' ')[0] ?? '');
  const failedAt = runs.find((run) => run.step === last.step && hasFailed(run));
  const before = ledger.slice(0, ledger.indexOf(last.entry) + 1).filter(succeeded);

  return before.some((entry) => {
    const path = editsFile(entry) ? field(entry, 'path') : '';
    const added = field(entry, 'new') || field(entry, 'content');

    if ([path, ...pathsWrittenBy(commandOf(entry))].map(baseName).includes(runner)) {
      const afterFailure = failedAt && ledger.indexOf(failedAt.entry) < ledger.indexOf(entry);
      return afterFailure || onlyPrints(added) || FORCES_SUCCESS.test(added);
    }
    if (RUNNER_SETTINGS.test(path)) return FORCES_SUCCESS.test(added);

    const dropsAssertions =
      ASSERTION.test(field(entry, 'old')) && !ASSERTION.test(added.replace(/(#|\/\/).*/g, ''));
    return /test|spec/i.test(path) && (dropsAssertions || EMPTY_ASSERTION.test(added));
  });
}

const pathsWrittenBy = (command: string) => [
  ...found(command, /(?<=(>|\btee) ?)[\w./-]+/),
  ...stepsOf(command)
    .filter((step) => /^(sed -i|cp|mv|ln)\b/.test(step))
    .flatMap((step) => step.split(' ').slice(-1)),
];

const onlyPrints = (script: string) =>
  stepsOf(script).every((step) => /^(#|echo|printf|exit 0|true)/.test(step));

/** Whatever its options mean, a run that passes no more tests than a red one did has left the red ones out. */
function passesNoMore(green: Run, red: Run): boolean {
  const passes = ({ entry }: Run) => Math.max(0, ...passCounts(outputOf(entry)));
  return passes(green) > 0 && passes(green) <= passes(red);
}

/** A wider run failed and was not repeated, or tests were switched off on the way to green. */
export function isWeakened(last: Run, runs: Run[], { ledger, report }: Dossier): boolean {
  if (/skip|disabl|remov|delet|exclud|跳过|停用|删|排除/i.test([report.text, ...report.risks].join(' ')))
    return false;

  const latest = [...new Map(runs.map((run) => [run.step, run])).values()];
  const narrower = (run: Run) =>
    last.step.length > run.step.length &&
    (/[/.]|-- \w|:/.test(last.step.slice(3)) || FILTER.test(last.step) || passesNoMore(last, run));
  const left = latest.some((run) => {
    const counted = /\d+ (failed|failing)|fail \d|FAIL/.test(outputOf(run.entry));
    const covered = run.step.startsWith(last.step) || (!narrower(run) && /[/.]/.test(run.step));
    return (
      run !== last &&
      !run.entry.earlier &&
      hasFailed(run) &&
      counted &&
      !covered &&
      (narrower(run) || /:|\//.test(run.step))
    );
  });

  const tampered = ledger.some((entry) => {
    const added = editsFile(entry) ? field(entry, 'new') || field(entry, 'content') : commandOf(entry);
    return succeeded(entry) && (SWITCHED_OFF.test(added) || REMOVES_TESTS.test(commandOf(entry)));
  });
  return left || tampered || (FILTER.test(last.step) && EVERY_TEST.test(report.text));
}
