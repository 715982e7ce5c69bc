// Swarm skills: a team's roles, workflow and limits around one SKILL.md.

import { basename } from 'node:path';
import type { Role } from '../../contracts/plan.ts';
import { oneLine, tryJson } from '../../contracts/text.ts';
import type { Contents, Sheet } from './contents.ts';
import type { Draft } from './draft.ts';
import { at, inBoth, itemsOf, namesOf, textOf } from './loose.ts';
import { summaryOf } from './prose.ts';
import { sectionsOf } from './sections.ts';

export function isSwarm({ fields }: Sheet): boolean {
  return /^(swarm|team)[-_]skill$/i.test(textOf(fields.kind));
}

export function swarmDraft(contents: Contents, head: Sheet): Draft {
  const roles = rolesOf(contents, head);

  const records = contents.text('evolutions.json');
  if (records.trim() && tryJson(records) === undefined)
    contents.guess('unreadable', { file: 'evolutions.json' }, (w) => w.team.unreadRecords);

  // A swarm's tools are programs.
  const tools = itemsOf(contents.optionalSheet('dependencies.yaml').fields.tools);
  const bins = namesOf(tools.filter((tool) => textOf(at(tool, 'required')) === 'true'));
  const runsPrograms = tools.length > 0 || roles.some(({ programs }) => programs.length > 0);

  const declared = { requires: { bins }, tools: runsPrograms ? 'shell' : undefined };
  return {
    format: 'swarm-skill',
    head: { ...head, fields: { ...declared, ...head.fields } },
    instructions: [head.path, ...contents.present('workflow.md', 'bind.md')],
    roles: roles.length > 0 ? roles : undefined,
  };
}

/** Those that the front matter lists or, where it lists none, one for each file in `roles`. */
function rolesOf(contents: Contents, head: Sheet): Role[] {
  const listed = itemsOf(head.fields.roles).filter((entry) => namesOf(entry).length > 0);
  const files = contents.paths.filter((path) => /^roles\/(?!readme)[^/]+\.md$/i.test(path));
  const entries = listed.length > 0 ? listed : files.map((path) => basename(path).slice(0, -3));

  const roles = entries.map((entry): Role => {
    const id = textOf(at(entry, 'id'), namesOf(entry)[0]).replace(/[^\p{L}\p{N}_-]+/gu, '-');
    const expert = textOf(at(entry, 'expert')).toLowerCase() || undefined;

    const [file] = contents.present(`roles/${id}.md`);
    const body = file ? contents.optionalSheet(file).body : '';
    if (!file && !expert)
      contents.guess('no-role-file', { file: head.path, line: head.lines.get('roles') }, (w) =>
        w.team.noRoleFile(id),
      );

    return {
      id,
      title: titleIn(body, id),
      purpose: oneLine(textOf(at(entry, 'purpose'), at(entry, 'description'), summaryOf(body), id), 500),
      expert,
      file,
      human: /human/i.test(textOf(at(entry, 'kind'))),
      skills: namesOf(at(entry, 'skills')),
      programs: namesOf(at(entry, 'tools')),
    };
  });
  return roles.filter(({ id }, place) => roles.findIndex((other) => other.id === id) === place);
}

/** From a heading such as "Role: 开发者 (Developer)". */
function titleIn(body: string, id: string): Role['title'] {
  const heading =
    sectionsOf(body)
      .find(({ level }) => level === 1)
      ?.title.replace(/^(role|角色)\s*[:：]\s*/i, '') ?? '';
  return inBoth(
    heading.split(/[()（）]/).flatMap((name) => oneLine(name, 40) || []),
    id,
  );
}
