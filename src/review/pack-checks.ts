import type { Check } from '../contracts/report.ts';
import { MINUTE_MS } from '../contracts/units.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import { errorLine, isInstalled, lastLine } from '../tools/program.ts';
import type { Submission } from './submission.ts';

const TIME_LIMIT_MINUTES = 5;

/** Runs one of the pack's `checks` in the workspace. Its exit code decides, and its last line gives the grounds. */
export async function runPackCheck(
  argv: readonly [string, ...string[]],
  submission: Submission,
): Promise<Check> {
  const { brief, report, pack, workspace } = submission;
  const w = WORDS[brief.language].check;
  const command = argv.join(' ');
  const check = (status: Check['status'], text: string): Check => ({ by: 'code', status, text });

  if (!(await isInstalled(argv[0], pack))) return check('unconfirmed', w.notInstalled(argv[0]));

  const signal = AbortSignal.any([submission.signal, AbortSignal.timeout(TIME_LIMIT_MINUTES * MINUTE_MS)]);
  try {
    const exit = await submission.launch({
      argv,
      pack,
      workspace,
      input: JSON.stringify({ brief, report, changed: submission.changes?.files }),
      signal,
    });
    const output = `${exit.stdout}\n${exit.stderr}`;
    const said = ((exit.status !== 0 && errorLine(output)) || lastLine(exit.stdout.trim() || exit.stderr))
      .replaceAll(pack, '.')
      .replaceAll(workspace, '.');

    if (exit.status === 0) return check('passed', lastLine(exit.stdout) ? said : w.passed(command));
    return check('failed', w.failed(command, String(exit.status), said));
  } catch (error) {
    if (error instanceof Refusal)
      return check('unconfirmed', w.because(command, error.phrase(WORDS[brief.language])));
    if (submission.signal.aborted || !signal.aborted) throw error;
    return check('unconfirmed', w.timedOut(command, TIME_LIMIT_MINUTES));
  }
}
