export const EFFORTS = ['minimal', 'low', 'medium', 'high'] as const;
export type Effort = (typeof EFFORTS)[number];

/** How much model a run gets. It is chosen once, when the run starts. */
export interface Tier {
  group: 'economy' | 'strong';
  effort: Effort;
}

/** What a tier is chosen from. */
export interface Signals {
  /** How the task's last round went. One that nobody could judge is not a bad one. */
  last: 'none' | 'good' | 'unrated' | 'bad';
  /** From 0 to 100. */
  difficulty: number;
  /** This round is about what went wrong in the last. */
  carriesOver: boolean;
}

/** As it is stored. With its signals, it can be replayed under another limit. */
export interface TierChoice extends Tier {
  why: 'simple' | 'recovered' | 'hard' | 'trouble';
  signals: Signals;
}
