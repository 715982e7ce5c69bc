// Starts a part of a plan as an ordinary task, or as the next run of the task that it already has.

import { basename } from 'node:path';
import type { Duty } from '../contracts/plan.ts';
import type { StoredFile } from '../contracts/task.ts';
import { Refusal } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import type { Version } from '../roster/version.ts';
import type { Tx } from '../store/schema.ts';
import { inputFiles, resultFiles } from '../tasks/files.ts';
import type { Order } from '../tasks/new-runs.ts';
import type { Run } from '../tasks/runs.ts';
import type { Tasks } from '../tasks/tasks.ts';
import { isUsable, type Place } from './board.ts';
import { bestOf } from './history.ts';
import { titleOfPart } from './progress.ts';
import type { Stage } from './stage.ts';
import { type Due, stepDraft } from './step-brief.ts';

export async function startPart(
  tx: Tx,
  { tasks, roster }: { tasks: Tasks; roster: Roster },
  place: Due,
  stage: Stage & { team?: Version },
): Promise<void> {
  const {
    run,
    team,
    teamwork: { cast },
  } = stage;
  const { step, item, attempts, standing } = place;
  const member = cast[step.id];
  const last = attempts.at(-1)?.run;

  const expert = member?.role ? team : roster.get(member?.expert ?? null);
  if (!member || !expert) throw new Refusal((w) => w.failure.expertGone(member?.expert ?? step.by));

  const since = last?.parent === run.id ? last.since : (last?.number ?? 0) + 1;
  const duty: Duty = { ...step.allowance, cause: standing.cause, since };
  const part = { step: step.id, item, role: member.role, title: titleOfPart(place, cast) };

  const order: Order = {
    origin: run.origin,
    expert,
    by: 'plan',
    reason: '',
    draft: stepDraft(place, stage, expert.card.roles !== undefined && !member.role),
    files: await newFiles(tx, place, run),
    folder: run.folder ?? undefined,
    under: { run, part, duty },
  };
  await (last ? tasks.reopen(tx, last, order) : tasks.open(tx, order));
}

/** The person's attachments and its inputs' files, as far as its task does not have them. */
export async function newFiles(tx: Tx, { inputs, attempts }: Place, plan: Run): Promise<StoredFile[]> {
  const files = await inputFiles(tx, plan.task);
  for (const { run } of inputs.filter(isUsable).flatMap((input) => bestOf(input) ?? [])) {
    const results = await resultFiles(tx, run);
    files.push(...results.map((file) => ({ ...file, name: basename(file.name) })));
  }

  const had = attempts[0] ? await inputFiles(tx, attempts[0].run.task) : [];
  return files.filter(({ hash }) => !had.some((other) => other.hash === hash));
}
