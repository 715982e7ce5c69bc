// A pack's id and description: as it gives them, or else guessed, with a note.

import { basename } from 'node:path';
import { InputError } from '../../config/yaml.ts';
import { oneLine } from '../../contracts/text.ts';
import type { Contents } from './contents.ts';
import type { Draft } from './draft.ts';
import { textOf, textsOf, translationsOf } from './loose.ts';
import { summaryOf, titleOf, withoutExamples } from './prose.ts';

const EXTENSION = /(\.skill)?\.(md|zip|skill|tar|tgz|tar\.gz)$/i;

export function idOf(contents: Contents, { head }: Draft): string {
  const [name = ''] = translationsOf(head.fields.name);
  const place = { file: head.path, line: head.lines.get('name') ?? 1 };

  const given = slugOf(name);
  if (given && given !== name.toLowerCase()) {
    contents.guess('id', place, (w) => w.format.renamed(oneLine(name, 80), given));
  }
  if (given) return given;

  const others = [
    textOf(head.fields.slug),
    basename(contents.source).replace(EXTENSION, ''),
    titleOf(head.body),
  ];
  const id = others.map(slugOf).find(Boolean);
  if (!id)
    throw new InputError(
      `${contents.locate(head.path)}:${place.line}: it has no name. Add "name: my-expert"`,
    );

  contents.guess('no-name', place, (w) => w.format.noName(id));
  return id;
}

export function descriptionOf(contents: Contents, draft: Draft): string {
  const { path, fields, lines } = draft.head;
  const line = lines.get('description') ?? 1;

  const written = [...translationsOf(fields.description), ...textsOf(fields.description)];
  const translated = [fields.description_zh, fields.description_en].flatMap(textsOf);
  const given = withoutExamples(
    [...new Set([...written, ...translated])].join(' ') || textOf(fields.summary),
  );
  if (/\p{L}/u.test(given)) return given;

  for (const other of [
    ...draft.instructions,
    ...contents.present('README.md'),
    ...(draft.extraSkills ?? []),
  ]) {
    const sheet = contents.optionalSheet(other);
    const guessed = [withoutExamples(textOf(sheet.fields.description)), summaryOf(sheet.body)].find((text) =>
      /\p{L}/u.test(text),
    );
    if (!guessed) continue;

    contents.guess('no-description', { file: path, line }, (w) => w.format.noDescription);
    return guessed;
  }
  throw new InputError(
    `${contents.locate(path)}:${line}: it has no description, and no text to take one from. Add "description: what it does, and when to use it"`,
  );
}

/** Letters of any script are kept, so a Chinese name is its own id. */
function slugOf(name: string): string {
  const words = name
    .slice(0, 200)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_.-]+/gu, ' ')
    .split(' ')
    .filter((word) => /[\p{L}\p{N}]/u.test(word));

  return [...words.join('-').replace(/^[_.-]+/, '')].slice(0, 64).join('');
}
