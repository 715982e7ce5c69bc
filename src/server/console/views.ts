// `/console/views`: what the page shows, and the few acts that `/api` has no route for.

import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { type Redact, redactAll } from '../../config/secrets.ts';
import { OPERATOR } from '../../contracts/task.ts';
import { discard, redeliver } from '../../outbox/undelivered.ts';
import { Refusal, WORDS } from '../../outbox/wording.ts';
import { ACTIONS, type RosterAdmin } from '../../roster/admin.ts';
import { describeResults } from '../../roster/describe-results.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Dispatcher } from '../../routing/dispatch.ts';
import type { Tx } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import type { Waits } from '../../tasks/asks/waits.ts';
import { check, retry, unpause } from '../../tasks/directions.ts';
import { latestRun, latestRuns, type Run } from '../../tasks/runs.ts';
import type { Tasks } from '../../tasks/tasks.ts';
import { bodyOf } from '../body.ts';
import { chatOf } from './chat.ts';
import { expertDetail, expertRow, routingOf } from './experts.ts';
import { figuresOf } from './figures.ts';
import type { Reader } from './reader.ts';
import type { Outcome } from './shapes.ts';
import { attentionOf, taskDetail, taskRow } from './tasks.ts';

export interface Parts {
  store: Store;
  tasks: Tasks;
  waits: Waits;
  roster: Roster;
  rosterAdmin: RosterAdmin;
  dispatcher: Dispatcher;
  redact: Redact;
}

const ID = ':id{[1-9][0-9]{0,8}}';

const upTo = (most: number, usual: number) =>
  z.coerce
    .number()
    .int()
    .min(1)
    .catch(usual)
    .transform((wanted) => Math.min(wanted, most));
const ruling = z.strictObject({ approved: z.boolean() });
const request = z.strictObject({ text: z.string().trim().min(1) });
const change = z.strictObject({
  action: z.enum(ACTIONS),
  /** The version that was shown, so that a later one is never granted unseen. */
  hash: z.string().regex(/^[0-9a-f]+$/),
  grant: z.boolean().default(false),
  reason: z.string().optional(),
});

export function consoleViews(
  { store, tasks, waits, roster, rosterAdmin, dispatcher, redact }: Parts,
  prose: Reader['prose'],
  timeZone: string | undefined,
): Hono {
  const { db } = store;
  const idIn = (c: Context) => Number(c.req.param('id'));

  /** Answers in the page's language, a refusal too, and with no secret of the configuration. */
  const view = (show: (c: Context, reader: Reader) => Promise<object>) => async (c: Context) => {
    const w = WORDS[c.req.header('accept-language')?.startsWith('zh') ? 'zh' : 'en'];

    try {
      return c.json(redactAll(await show(c, { w, prose: (text) => prose(redact(text)) }), redact));
    } catch (error) {
      throw error instanceof Refusal ? new HTTPException(422, { message: redact(error.phrase(w)) }) : error;
    }
  };

  const act = (write: (tx: Tx, c: Context) => Promise<unknown>) =>
    view((c) => store.transaction((tx) => write(tx, c)).then(() => ({})));

  /** It acts in the task's own thread, so that whoever asked hears of it. */
  const onTask = (write: (tx: Tx, run: Run) => Promise<unknown>) =>
    act(async (tx, c) => write(tx, await taskIn(c, tx)));

  async function taskIn(c: Context, from = db): Promise<Run> {
    const run = await latestRun(from, { id: idIn(c) });
    if (!run) throw new Refusal((w) => w.task.unknown(idIn(c)));
    return run;
  }

  const chat = view((_, reader) => chatOf(db, reader));
  const attention = view((_, reader) => attentionOf(db, roster, reader));
  const task = view(async (c, reader) => taskDetail(db, await taskIn(c), roster, reader));
  const experts = view(async (_, reader) => roster.all.map((each) => expertRow(each, reader)));
  const expert = view((c, reader) => expertDetail(db, roster.named(c.req.param('id') ?? ''), roster, reader));

  const taskList = view(async (c, reader) => {
    const runs = await latestRuns(db, { limit: upTo(2000, 50).parse(c.req.query('limit')) });
    return runs.map((run) => taskRow(run, roster, reader));
  });

  const figures = view((c, reader) => {
    const days = upTo(90, 30).parse(c.req.query('days'));
    return figuresOf(db, { days, now: Date.now(), timeZone }, roster, reader);
  });

  const route = view(async (c, reader) =>
    routingOf((await bodyOf(c, request)).text, dispatcher, roster, reader),
  );

  const decide = view(async (c) => {
    const decision = { ...(await bodyOf(c, ruling)), by: OPERATOR.author, name: 'operator' };
    await store.transaction((tx) => waits.decide(tx, idIn(c), decision));
    return {};
  });

  const changeExpert = view(async (c, reader): Promise<Outcome> => {
    const { action, hash, ...options } = await bodyOf(c, change);
    await roster.refresh();

    const target = `${roster.named(c.req.param('id') ?? '').card.id}@${hash}`;
    const results = await rosterAdmin.apply(action, [target], { ...options, actor: OPERATOR.author });
    return {
      ok: results.every(({ ok }) => ok),
      prose: reader.prose(describeResults(results, roster, reader.w)),
    };
  });

  const runAgain = onTask((tx, { task, origin }) => retry(tx, tasks, task, origin));
  const findOut = onTask((tx, { task, origin }) => check(tx, tasks, task, origin));
  const goOn = onTask((tx, { task }) => unpause(tx, tasks, task));
  const resend = act((tx, c) => redeliver(tx, store.queue, idIn(c)));
  const drop = act((tx, c) => discard(tx, idIn(c)));

  return new Hono()
    .get('/chat', chat)
    .get('/attention', attention)
    .post(`/asks/${ID}`, decide)
    .post(`/undelivered/${ID}/retry`, resend)
    .post(`/undelivered/${ID}/drop`, drop)
    .get('/tasks', taskList)
    .get(`/tasks/${ID}`, task)
    .post(`/tasks/${ID}/retry`, runAgain)
    .post(`/tasks/${ID}/check`, findOut)
    .post(`/tasks/${ID}/more`, goOn)
    .get('/experts', experts)
    .get('/experts/:id', expert)
    .post('/experts/:id', changeExpert)
    .post('/route', route)
    .get('/figures', figures);
}
