// The `agents` section of the configuration: coding agents, by the name that an expert's `acp` gives.

import { z } from 'zod';
import { argv, choice, list, section, text, url } from './fields.ts';

export const PRESET_NAMES = [
  'codex',
  'claude',
  'opencode',
  'pi',
  'qoder',
  'deepseek',
  'gemini',
  'qwen',
] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

/** Stands for the first agent that is configured. */
export const ANY_AGENT = 'auto';

const model = z.union(
  [text.transform((both) => ({ economy: both, strong: both })), section({ economy: text, strong: text })],
  'expected the name of a model, or { economy: …, strong: … }',
);

const agent = section({
  preset: choice(PRESET_NAMES).optional(),
  command: argv.optional(),
  apiKey: text.optional(),
  baseUrl: url.optional(),
  model: model.optional(),
  login: text.optional(),
  env: z.record(text.regex(/^[A-Za-z_]\w*$/, 'expected the name of a variable'), z.string()).default({}),
  network: list(text).default([]),
  read: list(text).default([]),
});
export type AgentConfig = z.infer<typeof agent>;

export const agents = z.record(text, agent).superRefine((all, context) => {
  for (const [name, settings] of Object.entries(all)) {
    const refuse = (message: string) => context.addIssue({ code: 'custom', path: [name], message });

    if (name === ANY_AGENT || !/^[\w-]+$/.test(name))
      refuse(`expected a name of letters, digits and hyphens, other than "${ANY_AGENT}"`);
    else if (!settings.command && !presetOf(name, settings))
      refuse(`needs command, or preset with one of: ${PRESET_NAMES.join(', ')}`);
  }
});

export function presetOf(name: string, { preset }: AgentConfig): PresetName | undefined {
  return preset ?? PRESET_NAMES.find((known) => known === name);
}
