// `/api/chat`: the terminal's side of the local adapter. Messages go into the inbox, and come out of the outbox.

import { Hono } from 'hono';
import { z } from 'zod';
import type { Attachment, GivenFile, Inbound } from '../contracts/adapter.ts';
import { OPERATOR } from '../contracts/task.ts';
import { fromJson } from '../store/json.ts';
import { LONGEST_KEY } from '../store/keys.ts';
import type { Db } from '../store/schema.ts';
import { latestRun, latestRuns } from '../tasks/runs.ts';
import { isWorking } from '../tasks/states.ts';
import { type Feed, feed, receipt, type Said } from './answers.ts';
import { operation } from './operation.ts';
import { copyOut } from './task-view.ts';

const MOST_MESSAGES = 200;

const uploaded = z.object({ name: z.string().min(1), hash: z.string() });
const sent = z.object({
  id: z.string().min(1).max(LONGEST_KEY).describe('One id makes one message, however often it is sent'),
  text: z.string(),
  files: z
    .array(z.union([z.string(), uploaded]))
    .default([])
    .describe("Paths on the gateway's machine, or the console's uploads"),
});
const query = z.object({
  after: z.coerce
    .number()
    .int()
    .optional()
    .catch(undefined)
    .describe('Without it, only the place to start from is given'),
  request: z.coerce.number().int().catch(0).describe('A request to report on'),
});

export function chatApi(
  db: Db,
  receive: (event: Inbound) => Promise<number | undefined>,
  attach: (file: GivenFile) => Promise<Attachment>,
  results: string,
): Hono {
  async function say({ id, text, files }: z.infer<typeof sent>) {
    const attachments: Attachment[] = [];
    for (const file of files) attachments.push(await attach(file));

    const request = await receive({
      id,
      via: 'message',
      address: { platform: 'local', chat: 'terminal', direct: true, user: 'operator', message: id },
      text,
      addressed: true,
      mentions: [],
      attachments,
    });
    return { request };
  }

  async function read({ after, request: row }: z.infer<typeof query>): Promise<Feed> {
    // Read before the messages, so that a request is never seen as over while its result is still missing.
    const request = await standing(db, row);
    const open = await latestRuns(db, { conversation: OPERATOR.scope, open: true });

    return {
      ...(await messagesAfter(db, after, results)),
      progress: open.flatMap(({ task, progress }) => (progress ? [{ task, text: progress }] : [])),
      request,
    };
  }

  return new Hono()
    .post('/', operation({ summary: 'Say something to the bot', input: sent, answer: receipt }, say))
    .get('/', operation({ summary: 'Read what the bot has said', input: query, answer: feed }, read));
}

async function standing(db: Db, row: number): Promise<Feed['request']> {
  const message = await db
    .selectFrom('inbox')
    .select(['state', 'task_id'])
    .where('id', '=', row)
    .executeTakeFirst();
  const run = message?.task_id ? await latestRun(db, { id: message.task_id }) : undefined;
  if (!run) return { working: message?.state === 'pending' };

  return {
    working: isWorking(run.state),
    task: run.task,
    state: run.state,
    rejected: run.verdict === 'rejected',
  };
}

/** With no `after`, it gives only the place to start from. */
async function messagesAfter(db: Db, after: number | undefined, results: string) {
  const ours = db.selectFrom('outbox').selectAll().where('conversation', '=', OPERATOR.scope);
  if (after === undefined) {
    return { last: (await ours.orderBy('id', 'desc').limit(1).executeTakeFirst())?.id ?? 0, messages: [] };
  }

  const rows = await ours.where('id', '>', after).orderBy('id').limit(MOST_MESSAGES).execute();
  const messages: Said[] = [];

  for (const { content: json, inbox_id: request, task_id: task } of rows) {
    const content = fromJson(json);

    if (content.kind === 'message') {
      const { text, footer, buttons } = content.message;
      const files = await copyOut(db, content.files, results);
      messages.push({ text, footer, buttons, request, task, files });
    } else if (content.reaction === 'thanks') messages.push({ text: '👍', request, task, files: [] });
  }
  return { last: rows.at(-1)?.id ?? after, messages };
}
