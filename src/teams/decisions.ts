// What a team has left for the person to decide. A reply goes by the numbers that the result gave them.

import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import type { Run } from '../tasks/runs.ts';
import { bestOf, type Track } from './history.ts';

/** The lines, numbers and all, of the last result that put any of the steps' decisions to the person. */
export async function decisionsShown(db: Db, { task, number }: Run, tracks: Track[]): Promise<string[]> {
  if (number === 1) return [];

  const results = await db
    .selectFrom('runs')
    .select('report')
    .where('task_id', '=', task)
    .orderBy('id', 'desc')
    .execute();

  const lists = results.map(({ report }) =>
    (report ? fromJson(report).text : '')
      .split('\n')
      .filter((line) => tracks.some((track) => putBy(track, [line]).length > 0)),
  );
  return lists.find((lines) => lines.length > 0) ?? [];
}

/** Those of the lines that come from this step. */
export function putBy(track: Track, lines: string[]): string[] {
  const own = bestOf(track)?.result?.decisions ?? [];
  return lines.filter((line) => own.some((decision) => line.endsWith(decision)));
}
