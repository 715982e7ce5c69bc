import { OPERATOR } from '../contracts/task.ts';
import { WORDS } from '../outbox/wording.ts';
import type { Answer, TeamAdmin, Wishes } from '../teams/admin.ts';
import { printJson, printMessage } from './output.ts';
import { withCore } from './setting.ts';
import { forShell } from './shell-words.ts';

export function team(
  { json, yes }: { json?: boolean; yes?: true },
  work: (teams: TeamAdmin, wishes: Wishes) => Promise<Answer>,
): Promise<void> {
  return withCore(async ({ teams }, { language }) => {
    const w = WORDS[language];
    const { data, phrase, code } = await work(teams, {
      actor: OPERATOR.author,
      confirm: yes,
      signal: new AbortController().signal,
    });

    if (json) return printJson({ ...data, ...(code && { proposal: true }) });
    await printMessage({
      text: [forShell(phrase(w)), code && w.team.toConfirm('--yes')].filter(Boolean).join('\n\n'),
    });
  });
}
