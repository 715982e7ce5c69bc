// SkillHub expert packs, in all three shapes: one or more workflows, and the child skills that they cite.

import { createHash } from 'node:crypto';
import { basename, dirname, posix } from 'node:path';
import { InputError } from '../../config/yaml.ts';
import { type Contents, finding, type Sheet } from './contents.ts';
import type { PackFormat } from './draft.ts';
import { at, type Fields, itemsOf, namesOf, textOf, textsOf, unique } from './loose.ts';
import { isSkillEntry } from './skills.ts';

export const CHILD_ARCHIVE = /^skills\/.+\.zip$/i;

const MARKER = /"(skillSlugs|skillSets|skillset|skillhub-expert-package)"/;

export const skillHub: PackFormat = {
  marks: ({ manifest }) => MARKER.test(manifest),

  read(contents) {
    const manifest = contents.sheet('manifest.json');
    const sets = [manifest.fields, ...itemsOf(manifest.fields.skillSets)];

    checkSums(contents, manifest.fields);
    contents.drop(contents.paths.filter((path) => CHILD_ARCHIVE.test(path)));

    const workflows = workflowsOf(contents, sets);
    const cited = workflows.flatMap(({ fields }) => [at(fields, 'orchestration.children'), fields.skills]);
    const listed = sets.flatMap((set) => [at(set, 'skillSlugs'), at(set, 'skills')]);
    noteMissing(contents, [...listed, ...cited].flatMap(namesOf));

    const children = sets.flatMap((set) => itemsOf(at(set, 'skills')));
    return {
      format: 'skillhub-pack',
      head: { ...manifest, fields: headOf(manifest.fields, workflows) },
      instructions: [...contents.present('soul.md'), ...workflows.map(({ path }) => path)],
      skillTitles: new Map(
        children.map((child) => [
          textOf(at(child, 'slug')),
          textOf(at(child, 'displayName'), at(child, 'name')),
        ]),
      ),
    };
  },
};

function workflowsOf(contents: Contents, sets: unknown[]): Sheet[] {
  const inOrder = contents.present(...sets.map((set) => `skillsets/${textOf(at(set, 'slug'))}.md`));
  const all = unique([...inOrder, ...contents.paths.filter((path) => /^skillsets\/.+\.md$/i.test(path))]);
  const paths = all.length > 0 ? all : contents.present('identify.md', 'SKILL.md', 'PROMPT.md').slice(0, 1);

  if (paths.length === 0 && !contents.paths.some(isSkillEntry)) {
    throw new InputError(
      `${contents.locate('manifest.json')}:1: the pack has no workflow. Add identify.md or skillsets/SLUG.md`,
    );
  }
  return paths.map((path) => contents.sheet(path));
}

function headOf(manifest: Fields, workflows: Sheet[]): Fields {
  const own = workflows.length === 1 ? workflows[0]?.fields : undefined;
  const summaries = [
    ...itemsOf(manifest.skillSets).map((set) => textOf(at(set, 'summary'), at(set, 'displayName'))),
    ...workflows.map(({ fields }) => textOf(fields.description)),
  ];

  return {
    ...own,
    ...manifest,
    name: textOf(manifest.slug, own?.name, manifest.name, manifest.displayName),
    description: textOf(
      own?.description,
      manifest.summary,
      manifest.description,
      textsOf(summaries).join(' '),
    ),
    aliases: workflows.flatMap(({ fields }) => textsOf(at(fields, 'metadata.aliases'))),
  };
}

function checkSums(contents: Contents, manifest: Fields): void {
  for (const entry of itemsOf(manifest.files)) {
    const file = posix.normalize(textOf(at(entry, 'path'), at(entry, 'name'), 'identify.md'));
    const expected = textOf(at(entry, 'sha256')).toLowerCase().replace('sha256:', '');
    const bytes = contents.bytes(file);
    if (!expected || !bytes || createHash('sha256').update(bytes).digest('hex') === expected) continue;

    contents.findings.push(
      finding({ check: 'integrity', rule: 'checksum', level: 'quarantine', file }, (w) =>
        w.format.checksum(file),
      ),
    );
  }
}

/** A slug may carry its owner, as in `@owner/slug`. */
function noteMissing(contents: Contents, slugs: string[]): void {
  const folders = contents.paths.filter(isSkillEntry).flatMap((path) => dirname(path).split('/'));

  for (const slug of unique(slugs.map((name) => basename(name)))) {
    if (folders.includes(slug)) continue;
    contents.note('missing-child', { file: 'manifest.json' }, (w) => w.format.missingChild(slug));
  }
}
