// An expert as its author describes it in `expert.yaml`, and as the rest of the core sees it.

import { z } from 'zod';
import { amount, argv, choice, flag, list, section, text } from './fields.ts';
import type { Role } from './plan.ts';
import type { Bilingual } from './text.ts';

export const RISKS = ['low', 'medium', 'high'] as const;
export type Risk = (typeof RISKS)[number];

export const EXPERT_STATES = ['pending', 'validated', 'active', 'quarantined'] as const;
export type ExpertState = (typeof EXPERT_STATES)[number];

/** Names for many experts at once. None takes in a bundled one. */
export const EXPERT_GROUPS = [...EXPERT_STATES, 'unused', 'all'] as const;

/** The expert that takes work which fits no specialist. */
export const GENERALIST = 'generalist';

const lines = list(text);

const executor = z.union(
  [z.literal('model'), section({ command: argv }), section({ acp: z.union([text, argv]) })],
  'expected model, { command: [program, arg…] } or { acp: … }',
);
export type ExecutorChoice = z.infer<typeof executor>;

const hostCommand = z.preprocess(
  (value) => (typeof value === 'string' ? { run: value } : value),
  section({
    run: list(text).transform((words) => words.join(' ')),
    effect: choice(['read', 'outside']).default('outside'),
    readBack: text.optional(),
    exits: list(amount).optional(),
  }),
);
export type HostCommand = z.infer<typeof hostCommand>;

/** With no defaults, so that an admin's settings change only the keys that they give. */
export const somePermissions = section({
  tools: lines,
  read: lines,
  write: lines,
  network: lines,
  shell: flag,
  hostCommands: list(hostCommand),
  mcp: lines,
  secrets: lines,
  adviceOnly: flag,
}).partial();
export type Permissions = Required<z.infer<typeof somePermissions>>;

export const NO_PERMISSIONS: Permissions = {
  tools: [],
  read: [],
  write: [],
  network: [],
  shell: false,
  hostCommands: [],
  mcp: [],
  secrets: [],
  adviceOnly: false,
};

/** A program that was granted any of these is assumed to use it. */
export function reachesOutside({ write, network, secrets }: Permissions): boolean {
  return [write, network, secrets].some((granted) => granted.length > 0);
}

const title = z.union([
  text.transform((both): Bilingual => ({ zh: both, en: both })),
  section({ zh: text, en: text.optional() }).transform(({ zh, en = zh }): Bilingual => ({ zh, en })),
  section({ en: text }).transform(({ en }): Bilingual => ({ zh: en, en })),
]);

export const manifestFields = {
  version: text,
  title,
  domain: text,
  can: lines,
  cannot: lines,
  inputs: lines,
  outputs: lines,
  risk: choice(RISKS),
  examples: lines,
  topics: lines,
  acceptance: list(z.union([text, section({ zh: text, en: text })])),
  executor: list(executor),
  effort: choice(['auto', 'minimal', 'low', 'medium', 'high']),
  memory: choice(['on', 'read-only', 'off']),
  permissions: somePermissions.transform((asked): Permissions => ({ ...NO_PERMISSIONS, ...asked })),
  checks: list(section({ run: argv, when: lines.optional() })),
  smoke: list(section({ request: text, expect: text.optional() })),
  shortcuts: list(section({ match: lines, tool: text, with: z.record(text, text).optional() })),
};

export type Manifest = z.infer<z.ZodObject<typeof manifestFields>>;

const { domain, can, cannot, inputs, outputs, examples, risk } = manifestFields;

/** The parts of a card that a model may complete, and an admin edit. */
export const cardText = z
  .object({ title, description: text, domain, can, cannot, inputs, outputs, examples, triggers: lines, risk })
  .partial();
export type CardText = z.infer<typeof cardText>;

export interface Skill {
  name: string;
  description: string;
  /** Its `SKILL.md`, relative to the pack. */
  path: string;
}

export type Format =
  | 'agent-skill'
  | 'openclaw-skill'
  | 'skillhub-pack'
  | 'octop-expert'
  | 'hermes-profile'
  | 'claude-subagent'
  | 'claude-plugin'
  | 'swarm-skill';

/** What a pack says that it cannot work without. Validation checks each. */
export interface Needs {
  /** Of each list, one program must be installed. */
  programs: string[][];
  secrets: string[];
  /** As `process.platform` names them. With none, any will do. */
  systems: string[];
}

/** Everything known about an expert without opening its pack. It holds no skill body. */
export interface Card extends Manifest {
  id: string;
  format: Format;
  description: string;
  triggers: string[];
  /** The files of the pack that make up its prompt, in order. */
  instructions: string[];
  skills: Skill[];
  needs: Needs;
  /** They make it a team, whose tasks are plans. */
  roles?: Role[];
  /** Only on the card with which one role of a team runs. */
  role?: Role;
  /** The MCP servers that the pack defines. One runs only if granted, and `${NAME}` in it reads a granted secret. */
  servers: Record<string, PackServer>;
}

export type PackServer =
  | { command: [string, ...string[]]; env: Record<string, string> }
  | { url: string; headers: Record<string, string> };

export interface Finding {
  check: 'source' | 'integrity' | 'front matter' | 'permissions' | 'danger' | 'boundary';
  /** The kind of finding, such as `download-and-run`. */
  rule: string;
  level: 'note' | 'review' | 'quarantine';
  text: Bilingual;
  file?: string;
  line?: number;
  /** The words that it is about, as they stand in the file. */
  context?: string;
  waived?: { by: string; reason: string };
}

export type Admission = 'pass' | 'review' | 'quarantine';
