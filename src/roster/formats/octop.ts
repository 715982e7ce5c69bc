// Octop experts: a bilingual manifest, prompt files and skills.

import { posix } from 'node:path';
import type { PackFormat } from './draft.ts';
import { at, itemsOf, textsOf, translationsOf } from './loose.ts';
import { flagPrivilege } from './privileges.ts';

/** These tell Octop's own runtime what to do on a timer and at first start. */
const NOT_FOR_A_TASK = /^(HEARTBEAT|BOOTSTRAP)\.md$/i;

export const octop: PackFormat = {
  marks: ({ has, manifest }) =>
    manifest.includes('"prompt_files"') || (has('SOUL.md') && manifest.includes('"label"')),
  isHome: true,

  read(contents) {
    const head = contents.sheet('manifest.json');
    const { id, label, prompt_files, quick_prompts } = head.fields;

    for (const file of contents.present('HEARTBEAT.md')) {
      const hasJobs = /^[^#<\s]/m.test(contents.optionalSheet(file).body);
      if (hasJobs) flagPrivilege(contents, 'cron', { file });
    }

    const prompts = itemsOf(quick_prompts);
    const listed = textsOf(prompt_files).map(posix.normalize);
    const fields = {
      ...head.fields,
      name: id,
      title: label,
      examples: prompts.flatMap((item) => translationsOf(at(item, 'prompt') ?? item)),
      capabilities: prompts.flatMap((item) => translationsOf(at(item, 'title'))),
    };

    return {
      format: 'octop-expert',
      head: { ...head, fields },
      instructions: contents.present(...listed, 'SOUL.md').filter((path) => !NOT_FOR_A_TASK.test(path)),
      extraSkills: contents.paths.filter((path) => /^agents\/[^/]+\.md$/.test(path)),
    };
  },
};
