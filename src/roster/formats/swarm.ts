// Swarm skills: a team's roles, workflow and limits around one SKILL.md.

import type { Contents, Sheet } from './contents.ts';
import type { Draft } from './draft.ts';
import { at, itemsOf, namesOf, textOf } from './loose.ts';

export function isSwarm({ fields }: Sheet): boolean {
  return /^(swarm|team)[-_]skill$/i.test(textOf(fields.kind));
}

export function swarmDraft(contents: Contents, head: Sheet): Draft {
  contents.note('swarm', { file: head.path, line: head.lines.get('kind') }, (w) => w.format.swarm);

  // A swarm's tools are programs.
  const tools = itemsOf(contents.optionalSheet('dependencies.yaml').fields.tools);
  const bins = namesOf(tools.filter((tool) => textOf(at(tool, 'required')) === 'true'));
  const runsPrograms = [
    ...tools,
    ...itemsOf(head.fields.roles).flatMap((role) => namesOf(at(role, 'tools'))),
  ];

  const declared = { requires: { bins }, tools: runsPrograms.length > 0 ? 'shell' : undefined };
  return {
    format: 'swarm-skill',
    head: { ...head, fields: { ...declared, ...head.fields } },
    instructions: [head.path, ...contents.present('workflow.md', 'bind.md')],
    extraSkills: contents.paths.filter((path) => /^roles\/[^/]+\.md$/i.test(path)),
  };
}
