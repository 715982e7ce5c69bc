// What a plan makes of the person's further words, whether they come while it works or after it has ended.

import type { Wish } from '../contracts/plan.ts';
import type { AskModel } from '../models/models.ts';
import { WORDS } from '../outbox/wording.ts';
import { toJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import { wake } from '../tasks/directions.ts';
import { plansAbove } from '../tasks/family.ts';
import type { Lease } from '../tasks/runner/lease.ts';
import { type Run, stepInFront } from '../tasks/runs.ts';
import { isOpen } from '../tasks/states.ts';
import { requestSoFar, steer, takeSteering, unheardBy } from '../tasks/steering.ts';
import type { Tasks } from '../tasks/tasks.ts';
import { addresseesOf, frontOf, type InFront } from './addressees.ts';
import { isSettled, type Place } from './board.ts';
import { type Stage, stageOf } from './stage.ts';
import { newFiles } from './starting.ts';

/** What a later run of a plan asks of the steps, as the run `before` left them. */
export async function wishInFollowUp(
  db: Db,
  stage: Stage,
  before: Run,
  ask: AskModel | undefined,
): Promise<Wish> {
  const { run, board } = stage;
  const { brief, duty } = run;
  const isRetry = duty?.cause === 'again' || brief.request === (await requestSoFar(db, before, 'all'));
  const words = duty && duty.cause !== 'follow-up' ? brief.background : brief.request;
  const meant = isRetry ? undefined : await addresseesOf(words, stage, ask);

  // What is unfinished goes on in any case, and if nothing is, somebody must answer.
  const places = meant?.places.length || !board.every(isSettled) ? (meant?.places ?? []) : frontOf(board);
  return { ...wishFor(brief.request, places, meant?.isQuestion ?? false, board), mayTeach: !isRetry };
}

/**
 * Words that come while the plan is under way steer the parts that are at work, and call back those that are done.
 * Unless they are plainly for others, they go to the step that waits for the person.
 */
export async function hear(db: Db, tasks: Tasks, lease: Lease, ask: AskModel | undefined): Promise<void> {
  const unheard = await unheardBy(db, lease.run);
  if (unheard.length === 0) return;

  const seen = await stageOf(db, lease.run);
  const waiting = await placeInFront(db, seen);
  const meant = await addresseesOf(unheard.join('\n'), seen, ask, waiting);

  await lease.write(async (tx, run) => {
    if ((await unheardBy(tx, run)).length > unheard.length) return;

    const said = await takeSteering(tx, run);
    const words = said.map(({ text }) => text).join('\n');
    const { board, teamwork } = await stageOf(tx, run);
    const origin = said.at(-1)?.origin ?? run.origin;
    const ended: Place[] = [];

    for (const place of board.filter((each) => meant.places.some((other) => isSame(each, other)))) {
      const open = place.attempts.find((attempt) => isOpen(attempt.run.state))?.run;
      if (!open) ended.push(place);
      else await steer(tx, open, origin, words, await newFiles(tx, place, run));

      if (open?.team) await tasks.enqueue(tx, open);
      else if (open && open.id === waiting?.run.id && open.wait?.ask === waiting.run.wait?.ask)
        await wake(tx, tasks, open);
    }

    if (waiting?.run.wait?.for === 'answer' && !meant.places.includes(waiting.place)) {
      const { stillAsks } = WORDS[origin.language].task;
      await tasks.reply(tx, waiting.run, origin, stillAsks(run.root, waiting.run.part?.title ?? ''));
    }

    const mayTeach = said.every(({ origin }) => origin.author === run.origin.author);
    const wishes = [...teamwork.wishes, { ...wishFor(words, ended, meant.isQuestion, board), mayTeach }];
    await tasks.update(tx, run, { team: toJson({ ...teamwork, wishes }) });
  });
}

/** The step that the thread has been told to attend to, and its place here, which may be a team that it is part of. */
async function placeInFront(db: Db, { run: plan, board }: Stage): Promise<InFront | undefined> {
  const run = await stepInFront(db, plan.root);
  if (!run) return undefined;

  const ids = [run, ...(await plansAbove(db, run))].map(({ id }) => id);
  const place = board.find(({ attempts }) => attempts.some((attempt) => ids.includes(attempt.run.id)));
  return place && { run, place };
}

function wishFor(
  words: string,
  places: Place[],
  isQuestion: boolean,
  board: Place[],
): Omit<Wish, 'mayTeach'> {
  const after = Math.max(0, ...board.flatMap(({ attempts }) => attempts.map(({ id }) => id)));
  return { words, isQuestion, after, parts: places.map(({ step, item }) => ({ step: step.id, item })) };
}

function isSame(a: Place, b: Place): boolean {
  return a.step.id === b.step.id && a.item === b.item;
}
