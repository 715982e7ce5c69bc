export const EFFORTS = ['minimal', 'low', 'medium', 'high'] as const;
export type Effort = (typeof EFFORTS)[number];

/** How much model a run gets. It is chosen once, when the run starts. */
export interface Tier {
  group: 'economy' | 'strong';
  effort: Effort;
}
