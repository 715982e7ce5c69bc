import { HOUR_MS } from '../../contracts/units.ts';
import type { Db } from '../../store/schema.ts';
import { latestRuns, type Run } from '../../tasks/runs.ts';
import { beginningOf, historyBefore, type Line } from '../history.ts';
import type { Message } from '../message.ts';
import { linkedTask } from '../threads.ts';

/** All that a turn knows. It comes from the message's own conversation, and from no other. */
export interface Situation {
  message: Message;
  history: Line[];
  /** The task that the message's thread or quote belongs to. */
  linked?: Run;
  /** That task, then the conversation's others that are open or ended lately, newest first. */
  tasks: Run[];
}

const MOST_TASKS = 6;
const LATELY_MS = 2 * HOUR_MS;

export async function situationOf(db: Db, message: Message): Promise<Situation> {
  const { conversation } = message.origin;
  const since = Math.max(message.receivedAt - LATELY_MS, await beginningOf(db, conversation));
  const linked = await linkedTask(db, message);

  const atHand = await latestRuns(db, { conversation, experts: true, since, limit: MOST_TASKS });
  const others = atHand.filter(({ task }) => task !== linked?.task);

  const tasks = [...(linked ? [linked] : []), ...others].slice(0, MOST_TASKS);
  return { message, history: await historyBefore(db, message), linked, tasks };
}
