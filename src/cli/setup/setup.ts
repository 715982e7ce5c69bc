// `skillmoe setup`: a guided flow in a terminal or, given any answer as a flag, the same steps with no question.

import { Refusal, WORDS } from '../../outbox/wording.ts';
import { isTerminal } from '../chat.ts';
import { EXIT, Failure } from '../output.ts';
import { homeFolder, terminalLanguage } from '../setting.ts';
import { Draft } from './draft.ts';
import { applyFlags, type Flags, hasAnswers, lackingIn, mistakesIn } from './flags.ts';

export async function setup(flags: Flags): Promise<void> {
  const home = homeFolder();
  const chosen = new Draft(home, process.env).get(['language']);
  const w = WORDS[chosen === 'zh' || chosen === 'en' ? chosen : terminalLanguage()];

  const lacking = lackingIn(flags);
  if (lacking.length > 0) return wrongCall(w.setup.needs(lacking.join(', ')));

  const mistakes = mistakesIn(flags);
  if (mistakes.length > 0) return wrongCall(mistakes.join('\n'));

  if (hasAnswers(flags)) {
    return applyFlags(flags, home, w).catch((error) => {
      throw error instanceof Refusal ? new Failure(error.phrase(w)) : error;
    });
  }

  if (!isTerminal() || flags.json) return wrongCall(w.setup.noTerminal);
  return (await import('./guide.ts')).guide(flags, home, w);
}

function wrongCall(message: string): void {
  console.error(message);
  process.exitCode = EXIT.wrongCall;
}
