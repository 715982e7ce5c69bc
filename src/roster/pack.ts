// Reads a pack of any format, already in memory, into a card. Its `expert.yaml` has the last word.

import { conform, readYaml } from '../config/yaml.ts';
import {
  type Card,
  type Finding,
  type Manifest,
  manifestFields,
  NO_PERMISSIONS,
} from '../contracts/expert.ts';
import { list, section, text } from '../contracts/fields.ts';
import { Contents } from './formats/contents.ts';
import type { Draft } from './formats/draft.ts';
import { descriptionOf, idOf } from './formats/identity.ts';
import { formatOf } from './formats/index.ts';
import { textOf, textsOf, unique } from './formats/loose.ts';
import { isPrivate, privateNote } from './formats/private.ts';
import { profileOf } from './formats/profile.ts';
import { requestsOf } from './formats/requests.ts';
import { skillsOf } from './formats/skills.ts';
import { subagent } from './formats/subagent.ts';
import { hashOf } from './hash.ts';

export interface PackFile {
  path: string;
  bytes: Buffer;
  executable: boolean;
}

export interface Pack {
  /** Validation and grants hold for one hash. */
  hash: string;
  source: string;
  card: Card;
  files: PackFile[];
  /** Its author listed its permissions in `expert.yaml`, so none are inferred. */
  declared: boolean;
  /** What reading it found: guesses, files left out, hooks, a checksum that does not match. */
  findings: Finding[];
}

const MOST_INSTRUCTIONS = 12;

export const expertId = text
  .toLowerCase()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u,
    'expected up to 64 letters, digits and hyphens, with no spaces',
  );

const overlay = section({ ...manifestFields, description: text, triggers: list(text) }).partial();

/** Throws an `InputError` that names the file, the line and the fix. */
export function readPack(files: PackFile[], source: string): Pack {
  const contents = new Contents(files, source);
  const format = formatOf(contents.paths, String(contents.bytes('manifest.json') ?? '')) ?? subagent;

  const withheld = contents.paths.filter((path) => isPrivate(path, format.isHome));
  contents.drop(withheld);

  const card = cardOf(contents, format.read(contents));
  return {
    hash: hashOf(card.id, contents.files),
    source,
    card,
    files: contents.files,
    declared: Boolean(contents.text('expert.yaml')),
    findings: [...privateNote(withheld), ...contents.findings],
  };
}

function cardOf(contents: Contents, draft: Draft): Card {
  const written = conform(overlay, readYaml(contents.text('expert.yaml'), contents.locate('expert.yaml')));
  const id = idOf(contents, draft);
  const description = written.description ?? descriptionOf(contents, draft);

  const skills = skillsOf(contents, draft);
  const sheets = skills.map(({ path }) => contents.optionalSheet(path));

  // Whoever wrote an `expert.yaml` beside a skill wrote for this gateway, and is not second-guessed.
  const { version, triggers } = draft.head.fields;
  const profile =
    ['agent-skill', 'swarm-skill'].includes(draft.format) && contents.bytes('expert.yaml')
      ? { version: textOf(version, '0.0.0'), triggers: textsOf(triggers) }
      : profileOf(contents, draft, id, description);

  return {
    ...defaultManifest(id),
    ...profile,
    ...requestsOf(contents, draft, sheets),
    ...written,
    id,
    format: draft.format,
    description,
    skills,
    roles: draft.roles,
    instructions: unique(draft.instructions).slice(0, MOST_INSTRUCTIONS),
  };
}

function defaultManifest(id: string): Manifest {
  return {
    version: '0.0.0',
    title: { zh: id, en: id },
    domain: 'general',
    can: [],
    cannot: [],
    inputs: [],
    outputs: [],
    risk: 'low',
    examples: [],
    topics: [],
    acceptance: [],
    executor: ['model'],
    effort: 'auto',
    memory: 'on',
    permissions: NO_PERMISSIONS,
    checks: [],
    smoke: [],
    shortcuts: [],
  };
}
