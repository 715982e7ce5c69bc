// Swarm skills: a team's roles, workflow and limits around one SKILL.md.

import { basename } from 'node:path';
import type { Role } from '../../contracts/plan.ts';
import { oneLine, tryJson } from '../../contracts/text.ts';
import type { Contents, Sheet } from './contents.ts';
import type { Draft } from './draft.ts';
import { at, type Fields, fieldsOf, inBoth, itemsOf, namesOf, textOf, unique, wordsOf } from './loose.ts';
import { summaryOf } from './prose.ts';
import { readRoleFile } from './role-file.ts';

const ROLE_FILE = /^roles\/(?!readme\.md$)[^/]+\.md$/i;

export function isSwarm({ fields }: Sheet): boolean {
  return /^(swarm|team)[-_]skill$/i.test(textOf(fields.kind));
}

export function swarmDraft(contents: Contents, head: Sheet): Draft {
  // A swarm's tools are programs.
  const tools = itemsOf(contents.optionalSheet('dependencies.yaml').fields.tools);
  const bins = namesOf(tools.filter((tool) => textOf(at(tool, 'required')) === 'true'));

  const files = contents.paths.filter((path) => ROLE_FILE.test(path));
  const roles = entriesOf(contents, head, files).map((entry) => roleOf(contents, entry, tools));
  const runsPrograms = tools.length > 0 || roles.some(({ programs }) => programs.length > 0);

  contents.note('swarm', { file: head.path, line: head.lines.get('kind') }, (w) =>
    roles.length > 0 ? w.format.swarm.team(roles.map(({ id }) => id)) : w.format.swarm.noRoles,
  );

  const records = contents.text('evolutions.json');
  if (records.trim() && tryJson(records) === undefined)
    contents.guess('unreadable', { file: 'evolutions.json' }, (w) => w.team.unreadRecords);

  const declared = { requires: { bins }, tools: runsPrograms ? 'shell' : undefined };
  return {
    format: 'swarm-skill',
    head: { ...head, fields: { ...declared, ...head.fields } },
    instructions: [head.path, ...contents.present('workflow.md', 'bind.md')],
    extraSkills: files,
    roles: roles.length > 0 ? roles : undefined,
  };
}

/** One name however it is written: `Code Reviewer`, `code_reviewer`. */
export function slugOf(name: string): string {
  const words = name.normalize('NFKC').match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.join('-').toLowerCase();
}

interface Entry {
  id: string;
  fields: Fields;
  file?: string;
}

/** Pairs the front matter's roles with their files. Either may lack the other. */
function entriesOf(contents: Contents, head: Sheet, files: string[]): Entry[] {
  const place = { file: head.path, line: head.lines.get('roles') };
  const stemOf = (file: string) => basename(file).slice(0, -3);
  const entries: Entry[] = [];
  const isKnown = (id: string) => entries.some((entry) => slugOf(entry.id) === slugOf(id));

  for (const fields of listed(head.fields.roles)) {
    const id = oneLine(textOf(fields.id, fields.name), 64);
    if (!slugOf(id) || isKnown(id)) {
      contents.guess('role-id', place, (w) => (id ? w.format.swarm.twice(id) : w.format.swarm.unnamed));
      continue;
    }

    const file = files.find((path) => slugOf(stemOf(path)) === slugOf(id));
    if (!file && !fields.expert && !isHuman(fields))
      contents.guess('role-file', place, (w) => w.format.swarm.noFile(id));
    entries.push({ id, fields, file });
  }

  for (const file of files) {
    const id = stemOf(file);
    if (!slugOf(id) || isKnown(id)) continue;

    contents.guess('role-entry', { file, line: 1 }, (w) => w.format.swarm.noEntry(id));
    entries.push({ id, fields: {}, file });
  }
  return entries;
}

/** A list of entries or of names, or a map by name. */
function listed(roles: unknown): Fields[] {
  const byName = Object.entries(fieldsOf(roles));
  if (byName.length > 0) return byName.map(([id, value]) => ({ purpose: value, ...fieldsOf(value), id }));

  return itemsOf(roles).flatMap((item): Fields[] =>
    textOf(item) ? wordsOf(item).map((id) => ({ id })) : [fieldsOf(item)],
  );
}

function roleOf(contents: Contents, { id, fields, file }: Entry, tools: unknown[]): Role {
  const body = file ? contents.optionalSheet(file).body : '';
  const title = textOf(readRoleFile(body).title, fields.title, fields.name);
  const shared = tools.filter((tool) => wordsOf(at(tool, 'roles')).map(slugOf).includes(slugOf(id)));

  return {
    id,
    title: inBoth(
      title.split(/[()（）/]/).flatMap((name) => oneLine(name, 40) || []),
      id,
    ),
    purpose: oneLine(textOf(fields.purpose, fields.description) || summaryOf(body) || id, 500),
    expert: textOf(fields.expert).toLowerCase() || undefined,
    file,
    human: isHuman(fields),
    skills: namesOf(fields.skills),
    programs: unique([...namesOf(fields.tools), ...namesOf(shared)]),
  };
}

function isHuman({ kind }: Fields): boolean {
  return /^human/i.test(textOf(kind));
}
