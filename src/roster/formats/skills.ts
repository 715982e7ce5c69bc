// The skills inside a pack, at any depth.

import { basename, dirname } from 'node:path';
import type { Skill } from '../../contracts/expert.ts';
import { oneLine } from '../../contracts/text.ts';
import type { Contents } from './contents.ts';
import type { Draft } from './draft.ts';
import { at, textOf, translationsOf, unique } from './loose.ts';
import { summaryOf, withoutExamples } from './prose.ts';

export function isSkillEntry(path: string): boolean {
  return /\/skill\.md$/i.test(path) || /^skills\/[^/]+\/skills\.md$/i.test(path);
}

export function skillsOf(contents: Contents, draft: Draft): Skill[] {
  const paths = unique([...contents.paths.filter(isSkillEntry), ...(draft.extraSkills ?? [])]);

  return paths.map((path) => {
    const { fields, body } = contents.optionalSheet(path);
    const slug = isSkillEntry(path) ? basename(dirname(path)) : basename(path, '.md');
    const name = oneLine(textOf(fields.name, slug), 80);
    const about = withoutExamples(translationsOf(fields.description).join(' ')) || summaryOf(body);

    // A workflow may cite a skill by a name that is neither its own nor its folder's.
    const title = textOf(
      draft.skillTitles?.get(slug),
      fields.displayName,
      fields.display_name,
      at(fields, 'metadata.display_name'),
    );
    return { name, path, description: oneLine(title && title !== name ? `(${title}) ${about}` : about, 500) };
  });
}
