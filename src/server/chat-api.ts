// `/api/chat`: the terminal's side of the local adapter. Messages go into the inbox, and come out of the outbox.

import { basename } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Inbound, Outgoing } from '../contracts/adapter.ts';
import type { RunState } from '../contracts/task.ts';
import { OPERATOR } from '../contracts/task.ts';
import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import { latestRun, latestRuns } from '../tasks/runs.ts';
import { isWorking } from '../tasks/states.ts';
import { copyOut } from '../tasks/summary.ts';
import { bodyOf } from './body.ts';

export interface Said extends Outgoing {
  /** The request that it answers. */
  request: number | null;
  task: number | null;
  /** Paths on the gateway's machine. */
  files: string[];
}

export interface Feed {
  /** Pass it as `after` to get only what is newer. */
  last: number;
  messages: Said[];
  progress: { task: number; text: string }[];
  /** How the request that was asked about stands. Its answers are all in once it is no longer working. */
  request: { working: boolean; task?: number; state?: RunState; rejected?: boolean };
}

const MOST_MESSAGES = 200;

const sent = z.object({ id: z.string().min(1), text: z.string(), files: z.array(z.string()).default([]) });
const query = z.object({
  after: z.coerce.number().optional().catch(undefined),
  request: z.coerce.number().catch(0),
});

export function chatApi(
  db: Db,
  receive: (event: Inbound) => Promise<number | undefined>,
  results: string,
): Hono {
  return new Hono()
    .post('/', async (c) => {
      const { id, text, files } = await bodyOf(c, sent);

      const request = await receive({
        id,
        via: 'message',
        address: { platform: 'local', chat: 'terminal', direct: true, user: 'operator', message: id },
        text,
        addressed: true,
        mentions: [],
        attachments: files.map((source) => ({ name: basename(source), source })),
      });
      return c.json({ request });
    })

    .get('/', async (c) => {
      const { after, request: row } = query.parse(c.req.query());
      // Read before the messages, so that a request is never seen as over while its result is still missing.
      const request = await standing(db, row);
      const open = await latestRuns(db, { conversation: OPERATOR.scope, open: true });

      return c.json({
        ...(await messagesAfter(db, after, results)),
        progress: open.flatMap(({ task, progress }) => (progress ? [{ task, text: progress }] : [])),
        request,
      } satisfies Feed);
    });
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

    if (content.kind === 'message')
      messages.push({ ...content.message, request, task, files: await copyOut(db, content.files, results) });
    else if (content.reaction === 'thanks') messages.push({ text: '👍', request, task, files: [] });
  }
  return { last: rows.at(-1)?.id ?? after, messages };
}
