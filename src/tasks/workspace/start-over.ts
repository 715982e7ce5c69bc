// A task's workspace is lost with its worker, or by a restore. Its run then starts over from what the store holds.

import { Refusal } from '../../outbox/wording.ts';
import { toJson } from '../../store/json.ts';
import type { Tx } from '../../store/schema.ts';
import { asksOfRequest } from '../asks/asks.ts';
import { doneOutside } from '../ledger/deeds.ts';
import { hasActedOutside, reopenStep } from '../ledger/ledger.ts';
import type { Run } from '../runs.ts';
import { requestSoFar } from '../steering.ts';

const NEW_WORKSPACE =
  'Your earlier workspace was lost. This one is new, and has none of your work that was not delivered or pushed.';

/** Refuses a run that has acted outside, since starting over could do that again. */
export async function startOver(tx: Tx, run: Run): Promise<void> {
  if (await hasActedOutside(tx, run)) {
    const deeds = await doneOutside(tx, run);
    throw new Refusal((w) =>
      `${w.crew.notRepeated} ${deeds.length > 0 ? w.task.alreadyDone(deeds) : ''}`.trim(),
    );
  }

  const steps = await tx.selectFrom('ledger').select('step_id').where('run_id', '=', run.id).execute();
  for (const { step_id } of steps) await reopenStep(tx, run, step_id);
  await tx.deleteFrom('transcripts').where('run_id', '=', run.id).execute();

  const request = await requestSoFar(tx, run, 'heard');
  const limits = [...new Set([...run.brief.limits, NEW_WORKSPACE, ...(await questionsAnswered(tx, run))])];
  await tx
    .updateTable('runs')
    .set({ brief: toJson({ ...run.brief, request, limits }), report: null })
    .where('id', '=', run.id)
    .execute();
}

/** The questions go with the transcript, and an answer says little without its question. */
async function questionsAnswered(tx: Tx, run: Run): Promise<string[]> {
  return (await asksOfRequest(tx, run))
    .reverse()
    .flatMap(({ request, state }) =>
      request.for === 'answer' && state === 'answered' ? request.question : [],
    )
    .map((question) => `The person has already answered this question of yours: ${question}`);
}
