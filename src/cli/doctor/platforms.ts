// Each adapter examines its own platform, and is loaded only if that is configured.

import type { Config } from '../../contracts/config.ts';
import type { Observation } from '../../contracts/symptom.ts';
import type { Words } from '../../outbox/wording.ts';
import type { Result } from './check.ts';

/** Those where people have DMs and buttons. */
export const CHAT_PLATFORMS = ['feishu', 'slack'] as const;
export type ChatPlatform = (typeof CHAT_PLATFORMS)[number];

const EXAMINE = {
  feishu: async ({ feishu }) =>
    feishu && (await import('../../../adapters/feishu/examine.ts')).examine(feishu),
  slack: async ({ slack }) => slack && (await import('../../../adapters/slack/examine.ts')).examine(slack),
  github: async ({ github }) =>
    github && (await import('../../../adapters/github/examine.ts')).examine(github),
} satisfies Record<string, (config: Config) => Promise<Observation[] | undefined>>;

export function checkPlatform(platform: keyof typeof EXAMINE) {
  return async ({ config, w }: { config: Config; w: Words }): Promise<Result[]> =>
    ((await EXAMINE[platform](config)) ?? []).map(({ level, symptom, detail }) => ({
      status: level,
      message: w.doctor.symptoms[symptom](detail, platform),
    }));
}
