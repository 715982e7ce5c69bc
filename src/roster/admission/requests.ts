// What a card asks for and runs.

import type { Card, ExecutorChoice, Finding, Permissions } from '../../contracts/expert.ts';
import { bilingual, type Phrase } from '../../outbox/wording.ts';
import type { PackFile } from '../pack.ts';

export function requestFindings(card: Card, files: PackFile[], tools: string[]): Finding[] {
  const asked = requestsIn(card.permissions);
  const anyHost = card.permissions.network.includes('*');
  const programs = programsOf(card);
  const missing = programs
    .flat()
    .filter((argument) => argument.startsWith('./'))
    .filter((argument) => !files.some(({ path }) => `./${path}/`.startsWith(argument.replace(/\/?$/, '/'))));
  // It would spend the operator's key, and could read an agent's login.
  const agents = card.executor.flatMap((choice) =>
    choice !== 'model' && 'acp' in choice && typeof choice.acp === 'string' ? choice.acp : [],
  );
  const named = new Set([...card.permissions.tools, ...card.shortcuts.map(({ tool }) => tool)]);
  const unknown = [...named].filter((tool) => !tools.includes(tool));

  return [
    ...(asked.length > 0
      ? [finding('asks', 'review', (w) => w.finding.asks(asked.join('; '), anyHost))]
      : []),
    ...agents.map((name) => finding('agent', 'review', (w) => w.agent.wanted(name))),
    ...(card.roles ?? []).flatMap(({ id, expert }) =>
      expert ? finding('borrows', 'review', (w) => w.format.swarm.borrows(id, expert)) : [],
    ),
    ...programs.map((argv) => finding('runs', 'note', (w) => w.finding.runs(argv.join(' ')))),
    ...missing.map((path) => finding('missing-file', 'quarantine', (w) => w.finding.missingFile(path))),
    ...unknown.map((tool) => finding('unknown-tool', 'note', (w) => w.finding.unknownTool(tool))),
    ...(card.examples.length === 0 ? [finding('no-examples', 'note', (w) => w.finding.noExamples)] : []),
  ];
}

function finding(rule: string, level: Finding['level'], phrase: Phrase): Finding {
  return { check: 'permissions', rule, level, text: bilingual(phrase) };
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
  return [
    ...executor.flatMap(commandLineOf),
    ...checks.filter(({ when }) => all || !when).map(({ run }) => run),
  ];
}

export function commandLineOf(choice: ExecutorChoice): string[][] {
  if (choice === 'model') return [];
  if ('command' in choice) return [choice.command];
  return typeof choice.acp === 'string' ? [] : [choice.acp];
}
