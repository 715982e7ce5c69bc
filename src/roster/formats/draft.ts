// What each format has to supply. The card is derived from it in the same way for all.

import type { Format } from '../../contracts/expert.ts';
import type { Role } from '../../contracts/plan.ts';
import type { Contents, Sheet } from './contents.ts';

export interface Draft {
  format: Format;
  /** Where its name and description stand, under the keys that a skill would use. */
  head: Sheet;
  instructions: string[];
  /** Markdown files other than `SKILL.md` that count as skills. */
  extraSkills?: string[];
  /** Other names of a skill, by the name of its folder. */
  skillTitles?: Map<string, string>;
  /** Subagents, for which no `tools` means all tools. */
  agents?: Sheet[];
  /** Further files that declare tools, servers or privileges. */
  settings?: Sheet[];
  roles?: Role[];
}

/** As much of a folder as tells its format. */
export interface Outline {
  /** Whether a file or folder is there, in any letter case. */
  has(path: string): boolean;
  /** The text of `manifest.json`. It is searched and not parsed, so that a broken one is reported. */
  manifest: string;
}

export interface PackFormat {
  marks(outline: Outline): boolean;
  read(contents: Contents): Draft;
  /** It is a copy of an assistant's home, where notes on its user lie beside its instructions. */
  isHome?: boolean;
}
