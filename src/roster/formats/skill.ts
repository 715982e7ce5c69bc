// Agent Skills, and OpenClaw's, which add a section of metadata and may spell the entry differently.

import { tryJson } from '../../contracts/text.ts';
import type { Contents } from './contents.ts';
import type { Draft, PackFormat } from './draft.ts';
import { at, type Fields, fieldsOf, isFilled } from './loose.ts';
import { isSwarm, swarmDraft } from './swarm.ts';

const ENTRIES = ['SKILL.md', 'skills.md'];

export const skill: PackFormat = {
  marks: ({ has }) => has('SKILL.md') || (has('skills.md') && !has('skills')),

  read(contents) {
    const [entry = 'SKILL.md'] = contents.present(...ENTRIES);
    if (entry !== 'SKILL.md') {
      contents.guess('entry-name', { file: entry, line: 1 }, (w) => w.format.letterCase(entry));
    }
    return skillDraft(contents, entry);
  },
};

export function skillDraft(contents: Contents, entry: string): Draft {
  const head = contents.sheet(entry);
  if (isSwarm(head)) return swarmDraft(contents, head);

  const hasSidecar = contents.present('_meta.json', '.clawhub/origin.json').length > 0;
  const { slug, version } = contents.optionalSheet('_meta.json').fields;

  return {
    format: hasSidecar || isFilled(openClawOf(head.fields)) ? 'openclaw-skill' : 'agent-skill',
    head: { ...head, fields: { slug, version, ...head.fields } },
    instructions: [...contents.present('SOUL.md'), entry],
  };
}

/** The section has had three names, and is sometimes JSON in a string. */
export function openClawOf(fields: Fields): Fields {
  const metadata = typeof fields.metadata === 'string' ? tryJson(fields.metadata) : fields.metadata;
  const names = ['openclaw', 'clawdbot', 'clawdis'];

  return fieldsOf(names.map((name) => at(metadata, name) ?? fields[name]).find(Boolean));
}
