// What the processes that share a store tell each other.

import type { Adapter } from './adapter.ts';
import type { Repo } from './repo.ts';
import type { Bilingual } from './text.ts';

/** A gateway talks to people, a worker runs experts, and `all` does both. */
export const ROLES = ['all', 'gateway', 'worker'] as const;
export type Role = (typeof ROLES)[number];

export const REPORT_EVERY_MS = 3000;
/** A process that has not reported for this long is taken for dead. */
export const SILENT_MS = 15_000;

export type Platform = Pick<Adapter, 'platform' | 'groupsOnly'>;

/** How an expert would run on one machine. */
export interface Fitness {
  /** How many of its executors are passed over there. */
  rank: number;
  usesAgent: boolean;
  obstacle?: Bilingual;
}

export interface Offer {
  platforms: Platform[];
  /** Those that it can reach, with no credential in their paths. */
  repos: Repo[];
  /** By id. One that runs on its first executor, and with no agent, is left out. */
  experts: Record<string, Fitness>;
  concurrentAgents: number;
  /** False for a command that does its own work, and leaves as soon as that is done. */
  lasts: boolean;
}
