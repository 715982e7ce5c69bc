// A plan: the graph of ordinary tasks through which several experts work on one request.

import type { Bilingual } from './text.ts';

export interface PlanStep {
  id: string;
  /** Who does it: an expert or, in a team's own plan, one of its roles. */
  by: string;
  goal: string;
  /** The steps whose results it is given. */
  needs: string[];
  /** It is done once for each item that this step lists. */
  each?: string;
  /** It is done only if that step ends in one of these outcomes. */
  when?: { step: string; is: string[] };
  /** It must end in one of these. */
  outcomes: string[];
  /** The step whose work it judges, and may send back. */
  reviews?: string;
  acceptance: string[];
  forbidden: string[];
  /** Those that need it go on without it, if it fails. */
  optional: boolean;
  /** Its result is posted even though a later step builds on it. */
  shown: boolean;
  allowance: Allowance;
}

export interface Allowance {
  tokens?: number;
  /** Of work. Waiting for a person does not count. */
  minutes?: number;
}

export interface Bounds extends Allowance {
  /** How often one step may send work back. */
  rounds: number;
  parallel: number;
  /** How often a step that failed is tried again. */
  retries: number;
}

export interface Plan {
  steps: PlanStep[];
  /** What the steps' results are judged against together. */
  acceptance: string[];
  bounds: Bounds;
}

export const USUAL_BOUNDS: Bounds = { rounds: 2, parallel: 4, retries: 0 };

export function planStep(given: Pick<PlanStep, 'id' | 'by' | 'goal'> & Partial<PlanStep>): PlanStep {
  const lists = { needs: [], outcomes: [], acceptance: [], forbidden: [] };
  return { ...lists, optional: false, shown: false, allowance: {}, ...given };
}

/** A team's plan, and where it comes from. */
export interface Compiled {
  plan: Plan;
  from: 'workflow' | 'model' | 'roles';
  /** Why the workflow could not be used. */
  problem?: Bilingual;
}

/** One member of a team. */
export interface Role {
  id: string;
  title: Bilingual;
  purpose: string;
  /** An expert of the roster that plays it, with that expert's own permissions. */
  expert?: string;
  /** Its prompt, in the pack. */
  file?: string;
  /** It stands for the person, and only asks them. */
  human: boolean;
  skills: string[];
  programs: string[];
}

/** What a task is in its plan: a step, or one item of a step. */
export interface Part {
  step: string;
  item?: string;
  /** Set where the task's expert is a team, and it plays one role. */
  role?: string;
  /** In the user's language. */
  title: string;
}

export type Cause =
  | 'first'
  | 'sent back'
  | 'clash'
  /** A result that it built on has changed. */
  | 'changed'
  /** It left out what the plan needs to go on. */
  | 'reminder'
  /** Review could not confirm something that others would build on. */
  | 'doubt'
  | 'again'
  | 'follow-up'
  /** The person asks about its result, which stays as it is. */
  | 'question';

/** Why a step's task has this run, and within what. */
export interface Duty extends Allowance {
  cause: Cause;
  /** The number of the task's first run for the plan's present request. */
  since: number;
}

/** Words of the person's, for parts whose work had ended. */
export interface Wish {
  words: string;
  parts: Pick<Part, 'step' | 'item'>[];
  isQuestion: boolean;
  /** They are new, and by the run's own person, with whom a record made of them would be forgotten. */
  mayTeach: boolean;
  /** Runs with a greater id have heard them. */
  after: number;
}

/** A choice that a result has left to the person. */
export interface OpenDecision {
  number: number;
  /** The step's run that asked. */
  run: number;
  text: string;
}

/** Who does a step. */
export interface Member extends Pick<Part, 'role' | 'title'> {
  expert: string;
  /** Why it can take no more work, in the user's language. */
  absence?: string;
}

/** All that a plan's own run keeps. Where its steps stand is read from their tasks. */
export interface Teamwork {
  /** A team's is filled in when the run starts. */
  plan?: Plan;
  /** By step. */
  cast: Record<string, Member>;
  wishes: Wish[];
  /** Of all the task's results so far. */
  decisions?: OpenDecision[];
  /** The team's records that its steps are given. */
  advice: { id: string; role?: string; text: string }[];
  isLearnt?: boolean;
  workedMs: number;
  workingSince?: number;
}
