// Tasks the naive way: one agent with every expert's instructions, skills and tools.

import { readText } from '../config/yaml.ts';
import { type Card, NO_PERMISSIONS, type Permissions } from '../contracts/expert.ts';
import { readFrontMatter } from '../roster/formats/front-matter.ts';
import type { Pack, PackFile } from '../roster/pack.ts';
import { filesOf } from '../roster/pack-store.ts';
import type { Version } from '../roster/version.ts';
import type { Db } from '../store/schema.ts';
import { estimateTokens } from './figures.ts';
import { packOf } from './seed.ts';

const NAIVE = 'naive-agent';

interface NaiveAgent {
  pack: Pack;
  /** An estimate for the instructions alone, whole. */
  promptTokens: number;
}

export async function naiveAgent(db: Db, experts: Version[]): Promise<NaiveAgent> {
  const sections: string[] = [];
  const skills = new Map<string, PackFile>();

  for (const { card, hash } of experts) {
    const files = await filesOf(db, hash);

    sections.push(sectionOf(card, files));
    for (const file of files.filter(({ path }) => path.startsWith('skills/'))) skills.set(file.path, file);
  }

  const instructions = ['You are all of the experts below. Follow whichever fit.', ...sections].join('\n\n');
  const pack = packOf(NAIVE, instructions, [...skills.values()]);
  const permissions = unionOf(experts.map(({ card }) => card.permissions));

  return {
    pack: { ...pack, card: { ...pack.card, permissions } },
    promptTokens: estimateTokens(instructions),
  };
}

function sectionOf({ id, description, instructions }: Card, files: PackFile[]): string {
  const bodies = files
    .filter(({ path }) => instructions.includes(path))
    .map(({ path, bytes }) => readFrontMatter(readText(bytes, path)).body);

  return [`# Expert: ${id}`, description, ...bodies].join('\n\n');
}

/** Secrets stay with the experts that they were granted to. */
function unionOf(all: Permissions[]): Permissions {
  const every = (key: 'tools' | 'read' | 'write' | 'network' | 'mcp') => [
    ...new Set(all.flatMap((permissions) => permissions[key])),
  ];

  return {
    ...NO_PERMISSIONS,
    tools: every('tools'),
    read: every('read'),
    write: every('write'),
    network: every('network'),
    mcp: every('mcp'),
    shell: all.some(({ shell }) => shell),
    hostCommands: all.flatMap(({ hostCommands }) => hostCommands),
  };
}
