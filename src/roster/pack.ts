// Reads an expert's folder, already in memory, into a card.

import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { conform, InputError, readText, readYaml } from '../config/yaml.ts';
import {
  type Card,
  type Finding,
  type Manifest,
  manifestFields,
  NO_PERMISSIONS,
  type Skill,
} from '../contracts/expert.ts';
import { list, section, text } from '../contracts/fields.ts';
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

const FRONT_MATTER = /^\s*---[ \t]*\n([\s\S]*?)^---[ \t]*$/m;
const CHILD_SKILL = /^skills\/[^/]+\/SKILL\.md$/;

export const expertId = text
  .toLowerCase()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u,
    'expected up to 64 letters, digits and hyphens, with no spaces',
  );

const skillHeader = z.object({ name: text.optional(), description: text.default('') });
const expertHeader = z.object({ name: expertId, description: text, triggers: list(text).default([]) });
const manifest = section(manifestFields).partial();

/** Throws an `InputError` that names the file, the line and the fix. */
export function readPack(files: PackFile[], source: string): Pack {
  const read = (path: string) => {
    const file = files.find((candidate) => candidate.path === path);
    return file ? readText(file.bytes, join(source, path)) : '';
  };
  const header = <T>(schema: z.ZodType<T>, path: string) =>
    conform(schema, readYaml(splitSkill(read(path)).header, join(source, path)));

  if (!splitSkill(read('SKILL.md')).header) {
    throw new InputError(
      `${join(source, 'SKILL.md')}:1: it must begin with a name and a description between two lines of ---`,
    );
  }

  const { name, description, triggers } = header(expertHeader, 'SKILL.md');
  const written = conform(manifest, readYaml(read('expert.yaml'), join(source, 'expert.yaml')));

  const skills = files
    .filter(({ path }) => CHILD_SKILL.test(path))
    .map(({ path }): Skill => {
      const { name = basename(dirname(path)), description } = header(skillHeader, path);
      return { name, description, path };
    });

  const card: Card = {
    ...defaultManifest(name),
    ...written,
    id: name,
    format: 'agent-skill',
    description,
    triggers,
    skills,
    instructions: ['SOUL.md', 'SKILL.md'],
    needs: { programs: [], secrets: [], systems: [] },
    servers: {},
  };
  return {
    hash: hashOf(name, files),
    source,
    card,
    files,
    declared: Boolean(read('expert.yaml')),
    findings: [],
  };
}

/** The header keeps its line numbers, for messages about it. */
export function splitSkill(source: string): { header: string; body: string } {
  const match = FRONT_MATTER.exec(source);
  if (match?.index !== 0) return { header: '', body: source.trim() };

  const [whole, keys = ''] = match;
  const above = whole.slice(0, whole.indexOf('---')).replace(/[^\n]/g, '');
  return { header: `${above}\n${keys}`, body: source.slice(whole.length).trim() };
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
