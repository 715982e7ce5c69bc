// Decides, without running anything, what a pack may become.

import type { Admission, Card, Finding, Permissions } from '../contracts/expert.ts';
import { bilingual, type Phrase } from '../outbox/wording.ts';
import type { Pack } from './pack.ts';

type Rule = (pack: Pack, tools: string[]) => Finding[];

const finding = (level: Finding['level'], phrase: Phrase): Finding => ({
  check: 'permissions',
  rule: 'asks',
  level,
  text: bilingual(phrase),
});

const RULES: Rule[] = [
  ({ card }) => {
    const asked = requestsIn(card.permissions);
    return asked.length > 0 ? [finding('review', (w) => w.finding.asks(asked.join('; ')))] : [];
  },

  ({ card }) => programsOf(card).map((argv) => finding('note', (w) => w.finding.runs(argv.join(' ')))),

  ({ card, files }) =>
    programsOf(card)
      .flat()
      .filter((argument) => argument.startsWith('./'))
      .filter((argument) => !files.some(({ path }) => `./${path}/`.startsWith(argument.replace(/\/?$/, '/'))))
      .map((argument) => finding('quarantine', (w) => w.finding.missingFile(argument))),

  ({ card }, tools) =>
    [...new Set([...card.permissions.tools, ...card.shortcuts.map(({ tool }) => tool)])]
      .filter((tool) => !tools.includes(tool))
      .map((tool) => finding('note', (w) => w.finding.unknownTool(tool))),

  ({ card }) => (card.examples.length === 0 ? [finding('note', (w) => w.finding.noExamples)] : []),
];

export function inspect(pack: Pack, tools: string[]): Finding[] {
  return RULES.flatMap((rule) => rule(pack, tools));
}

export function admissionOf(findings: Finding[]): Admission {
  if (findings.some(({ level }) => level === 'quarantine')) return 'quarantine';
  return findings.some(({ level }) => level === 'review') ? 'review' : 'pass';
}

/** What the permissions ask for, as `key: values`. Advice only is a restriction, and needs no grant. */
export function requestsIn({ adviceOnly: _, shell, hostCommands, ...lists }: Permissions): string[] {
  const commands = hostCommands.map(
    ({ run, effect, readBack }) => `${run} (${effect}${readBack ? `, then ${readBack}` : ''})`,
  );
  const asked = Object.entries({ ...lists, hostCommands: commands }).filter(
    ([, values]) => values.length > 0,
  );
  return [...asked.map(([key, values]) => `${key}: ${values.join(', ')}`), ...(shell ? ['shell'] : [])];
}

/** Without `all`, the checks that only some workspaces call for are left out. */
export function programsOf({ executor, checks }: Card, all = true): string[][] {
  const commands = executor.flatMap((choice) =>
    choice !== 'model' && 'command' in choice ? [choice.command] : [],
  );
  return [...commands, ...checks.filter(({ when }) => all || !when).map(({ run }) => run)];
}
