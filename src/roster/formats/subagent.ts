// One Markdown file: a Claude Code subagent, or a skill that was saved under another name.

import { basename, dirname } from 'node:path';
import { InputError } from '../../config/yaml.ts';
import { anyOf } from '../../contracts/text.ts';
import type { PackFormat } from './draft.ts';
import { readFrontMatter } from './front-matter.ts';
import { skillDraft } from './skill.ts';

const PAPERWORK = anyOf(
  /^(readme|source|licen[cs]e|copying|notice|changelog|code_of_conduct)([._-]\w{2,5}){0,2}\.md$/,
  /^(contributing|contributors|authors|security|privacy|support|history|todo|index)\.md$/,
  /^(claude|agents|gemini|user|memory)\.md$/,
);
const SKILL_KEYS = ['allowed-tools', 'metadata', 'license', 'compatibility', 'slug', 'kind', 'triggers'];
const AGENT_KEYS = ['tools', 'model', 'color', 'permissionMode', 'disallowedTools'];

export const subagent: PackFormat = {
  // A lone file needs no marker. It has a folder to itself only once it has been given an `expert.yaml`.
  marks: ({ has }) => has('expert.yaml'),

  read(contents) {
    const markdown = contents.paths.filter((path) => /^[^/]+\.md$/i.test(path));
    const entry = contents.paths.length === 1 ? markdown[0] : markdown.find(mayBeExpert);
    if (!entry) throw new InputError(`${contents.source}: it has no instructions. Add a SKILL.md`);

    const head = contents.sheet(entry);
    const has = (key: string) => key in head.fields;
    const isSkill = /(^|[\W_])skill\b/i.test(entry) || SKILL_KEYS.some(has);
    if (isSkill && !AGENT_KEYS.some(has)) return skillDraft(contents, entry);

    return { format: 'claude-subagent', head, instructions: [entry], agents: [head] };
  },
};

export function mayBeExpert(name: string): boolean {
  return /\.md$/i.test(name) && !PAPERWORK.test(name);
}

/** Tells an expert from the documents that lie around it. */
export function readsAsExpert(path: string, text: string): boolean {
  const { fields, body } = readFrontMatter(text);
  const folder = basename(dirname(path));

  if (/^(commands|issue_template)$/i.test(folder)) return false;
  if (fields.description && ['name', ...AGENT_KEYS].some((key) => key in fields)) return true;
  if (/^(sub)?agents$/i.test(folder) || basename(path) === `${folder}.md`) return true;
  return /^(You are an? |你是一)/m.test(body.slice(0, 600));
}
