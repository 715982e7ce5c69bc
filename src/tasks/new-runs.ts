// The rows of new tasks and runs.

import { hostname } from 'node:os';
import type { Step } from '../contracts/executor.ts';
import type { Card } from '../contracts/expert.ts';
import type { Duty, Part, Plan, Teamwork } from '../contracts/plan.ts';
import type { Check } from '../contracts/report.ts';
import type { Origin, StoredFile } from '../contracts/task.ts';
import { oneLine } from '../contracts/text.ts';
import type { Version } from '../roster/version.ts';
import { toJson } from '../store/json.ts';
import { ownedBy } from '../store/owner.ts';
import type { RoutedBy, Tx } from '../store/schema.ts';
import { type Draft, reworkBrief, writeBrief } from './brief.ts';
import { addFiles, nameInputs } from './files.ts';
import type { Run } from './runs.ts';
import { requestSoFar } from './steering.ts';

export interface Order {
  origin: Origin;
  /** Absent for a plan that the main agent made. */
  expert?: Version;
  plan?: Plan;
  /** Makes it a step of that plan's run. */
  under?: { run: Run; part: Part; duty: Duty };
  by: RoutedBy;
  /** In the origin's language. */
  reason: string;
  draft: Draft;
  files?: StoredFile[];
  /** The one tool call that it is. */
  shortcut?: Step;
  key?: string;
  folder?: string;
  example?: string;
}

export function isPlan({ expert, under, shortcut }: Order): boolean {
  return !expert || (expert.card.roles !== undefined && !under?.part.role && !shortcut);
}

/** A team's criteria are for its whole result, and not for each role's. */
function cardFor({ expert, under }: Order): Pick<Card, 'acceptance' | 'risk'> {
  const { acceptance = [], risk = 'low' } = expert?.card ?? {};
  return { acceptance: under?.part.role ? [] : acceptance, risk };
}

export async function insertTask(
  tx: Tx,
  { origin, by, shortcut, key, folder, draft, example, under }: Order,
): Promise<number> {
  const { id } = await tx
    .insertInto('tasks')
    .values({
      ...ownedBy(origin),
      author: under?.run.requester ?? origin.author,
      parent_id: under?.run.task,
      root_id: under?.run.root,
      part: under && toJson(under.part),
      kind: shortcut ? 'shortcut' : 'expert',
      key,
      conversation: origin.conversation,
      title: oneLine(draft.request, 60),
      folder,
      host: folder && (under?.run.host ?? hostname()),
      example,
      trial: by === 'trial' || under?.run.trial ? 1 : 0,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

export async function insertRun(
  tx: Tx,
  task: number,
  number: number,
  order: Order,
  needsAgent: boolean,
): Promise<number> {
  const { origin, expert, draft, shortcut, plan, under } = order;
  const files = await nameInputs(tx, task, order.files ?? []);
  const inputs = [...new Set([...(draft.inputs ?? []), ...files.map(({ name }) => name)])];

  const { id } = await tx
    .insertInto('runs')
    .values({
      ...ownedBy(origin),
      task_id: task,
      number,
      origin: toJson(origin),
      expert: expert?.card.id,
      pack_hash: expert?.hash,
      routed_by: order.by,
      reason: order.reason,
      brief: toJson(writeBrief({ ...draft, inputs }, cardFor(order), origin.language)),
      shortcut: shortcut && toJson(shortcut),
      team: isPlan(order) ? toJson<Teamwork>({ plan, cast: {}, wishes: [], advice: [], workedMs: 0 }) : null,
      parent_id: under?.run.id,
      duty: under && toJson(under.duty),
      state: 'queued',
      in_line_since: needsAgent ? Date.now() : null,
    })
    .returning('id')
    .executeTakeFirstOrThrow();

  await addFiles(tx, { id, task, origin }, 'input', files);
  return id;
}

/** It takes over the rejected run's clock, and its folder. */
export async function insertRework(tx: Tx, run: Run, checks: Check[]): Promise<number> {
  const { id } = await tx
    .insertInto('runs')
    .values({
      ...ownedBy(run.origin),
      task_id: run.task,
      number: run.number + 1,
      reworks: run.reworks + 1,
      origin: toJson(run.origin),
      expert: run.expert,
      pack_hash: run.pack,
      routed_by: 'rework',
      reason: run.reason,
      brief: toJson(reworkBrief(run, await requestSoFar(tx, run, 'all'), checks)),
      state: 'queued',
      started_at: run.startedAt,
      holds: run.holds,
      parent_id: run.parent,
      duty: run.duty && toJson(run.duty),
      in_line_since: run.needsAgent ? Date.now() : null,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}
