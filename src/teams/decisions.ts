// What a team leaves for the person to decide. Numbers go on from one result to the next, so a late reply is still clear.

import type { OpenDecision } from '../contracts/plan.ts';
import type { Words } from '../outbox/wording.ts';
import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import type { Attempt, Track } from './history.ts';

const MOST_RECALLED = 3;

/** A run that was stopped before it began has none, so the one before is not enough. */
export async function decisionsSoFar(db: Db, task: number): Promise<OpenDecision[] | undefined> {
  const runs = await db.selectFrom('runs').select('team').where('task_id', '=', task).orderBy('id').execute();
  return runs.map(({ team }) => (team ? fromJson(team).decisions : undefined)).findLast(Boolean);
}

/** Two steps that ask in the same words are told apart by their titles. */
export function decisionsIn(
  results: (Attempt & { title: string })[],
  earlier: number,
  w: Words,
): OpenDecision[] {
  const all = results.flatMap(({ run, title, result }) =>
    [...new Set(result?.decisions)].map((text) => ({ run: run.id, title, text })),
  );

  return all.map(({ run, title, text }, at) => {
    const isShared = all.some((other) => other.text === text && other.run !== run);
    return { number: earlier + at + 1, run, text: isShared ? w.plan.gap.line(title, text) : text };
  });
}

export function numbered({ number, text }: OpenDecision): string {
  return `${number}. ${text}`;
}

/** The latest of this step's, as the person read them. */
export function putBy({ attempts }: Track, decisions: OpenDecision[] = []): string[] {
  const own = decisions.filter((decision) => attempts.some(({ run }) => run.id === decision.run));
  return own.slice(-MOST_RECALLED).map(numbered);
}
