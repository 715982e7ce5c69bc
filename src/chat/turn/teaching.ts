// What a conversation teaches the router.

import { anyOf } from '../../contracts/text.ts';
import type { Db } from '../../store/schema.ts';
import { learnFromResult } from '../../tasks/examples.ts';
import { latestRun } from '../../tasks/runs.ts';
import { endsInQuestion, historyBefore } from '../history.ts';
import type { Message } from '../message.ts';
import { linkedTask } from '../threads.ts';

const LEANS_ON_CONTEXT = anyOf(
  /^(yes|yeah|yep|sure|ok(ay)?|no|go ahead|do (it|that|so))\b/,
  /\b(the (same|above)|as before|(it|that|this one) again)\b/,
  /^(好|行|可以|对的|是的|嗯|那就)/,
  /上面|刚才|同样的|照旧|再来一/,
);

/** The request, if it would mean the same to anyone who had not seen the conversation. */
export async function exampleIn(db: Db, message: Message, request: string): Promise<string | undefined> {
  const isAnswer = request === message.text && endsInQuestion(await historyBefore(db, message));
  return isAnswer || LEANS_ON_CONTEXT.test(request.trim()) ? undefined : request;
}

/** Thanks confirm a route if they are the requester's, and answer its result. */
export async function learnFromThanks(db: Db, message: Message): Promise<void> {
  const last = (await historyBefore(db, message)).at(-1);
  const justTold = last?.from === 'task' ? await latestRun(db, { id: Number(last.who) }) : undefined;
  const run = (await linkedTask(db, message)) ?? justTold;

  if (run?.requester === message.origin.author) await learnFromResult(db, run, true);
}
