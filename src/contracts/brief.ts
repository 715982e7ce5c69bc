import type { Risk } from './expert.ts';
import type { Language } from './text.ts';

/** All that an expert is told about a run. A `command` expert reads it as JSON on standard input. */
export interface Brief {
  /** The user's own words for this run. */
  request: string;
  goal: string;
  background: string;
  /** Material to work from; attachments appear as their paths in the workspace. */
  inputs: string[];
  limits: string[];
  /** What review judges the report against. */
  acceptance: string[];
  risk: Risk;
  forbidden: string[];
  /** The main agent's rating, where it wrote the brief. */
  difficulty?: 'simple' | 'moderate' | 'hard';
  /** The language to report in. */
  language: Language;
}
