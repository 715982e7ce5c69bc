// Which routes the router learns from. Its own guess counts only once a person has said that it was right.

import { learn } from '../routing/learnt.ts';
import type { Db } from '../store/schema.ts';
import { firstRunOf, loadRun, type Run } from './runs.ts';

/** `thanked`: the requester has thanked the bot for this result. */
export async function learnFromResult(db: Db, run: Run, thanked = false): Promise<void> {
  if (run.state !== 'done' || run.verdict === 'rejected' || run.step || run.number - run.reworks > 1) return;

  const first = run.reworks > 0 ? await loadRun(db, await firstRunOf(db, run)) : run;
  if (!first?.expert || first.trial) return;

  const passed = run.verdict === 'verified' || run.verdict === 'reviewed';
  const confirmed = thanked || first.routedBy === 'name' || (first.routedBy === 'model' && passed);
  if (!confirmed) return;

  await learn(db, {
    origin: first.origin,
    task: first.task,
    expert: first.expert,
    text: first.brief.request,
    kind: 'confirmed',
  });
}
