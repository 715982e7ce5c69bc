import type { Outline, PackFormat } from './draft.ts';
import { hermesDistribution, hermesProfile } from './hermes.ts';
import { octop } from './octop.ts';
import { plugin } from './plugin.ts';
import { skill } from './skill.ts';
import { skillHub } from './skillhub.ts';
import { subagent } from './subagent.ts';

/** The first whose marker is there reads the pack. */
const FORMATS: PackFormat[] = [hermesDistribution, skillHub, octop, plugin, hermesProfile, skill, subagent];

export function formatOf(paths: string[], manifest: string): PackFormat | undefined {
  const lowered = paths.map((path) => `${path.toLowerCase()}/`);
  const outline: Outline = {
    has: (wanted) => lowered.some((path) => path.startsWith(`${wanted.toLowerCase()}/`)),
    manifest,
  };
  return FORMATS.find((format) => format.marks(outline));
}
