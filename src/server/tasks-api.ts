// `/api/tasks`: the operator's view, across every scope.

import { realpath, stat } from 'node:fs/promises';
import { relative } from 'node:path';
import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { type Assign, OPERATOR } from '../chat/assign.ts';
import type { Home } from '../config/home.ts';
import type { Origin } from '../contracts/task.ts';
import { type Language, languageOf } from '../contracts/text.ts';
import type { Executors } from '../executors/choose.ts';
import type { Models } from '../models/models.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import { type Dispatcher, trialOf } from '../routing/dispatch.ts';
import type { Db } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { latestRun, latestRuns, type Run } from '../tasks/runs.ts';
import { summarise } from '../tasks/summary.ts';
import type { Order, Tasks } from '../tasks/tasks.ts';
import type { Waits } from '../tasks/waits.ts';
import type { Workspaces } from '../tasks/workspaces.ts';
import { bodyOf } from './body.ts';

interface Parts {
  store: Store;
  tasks: Tasks;
  waits: Waits;
  workspaces: Workspaces;
  roster: Roster;
  dispatcher: Dispatcher;
  executors: Executors;
  models: Models;
  assign: Assign;
  home: Home;
  language: Language;
}

const MOST_LISTED = 100;

const words = z.string().trim().min(1);
const newTask = z.object({
  text: words,
  expert: words.optional(),
  cwd: words.optional(),
  key: words.optional(),
  trial: z.boolean().default(false),
});

export function tasksApi({
  store,
  tasks,
  waits,
  workspaces,
  roster,
  dispatcher,
  executors,
  models,
  assign,
  home,
  language,
}: Parts): Hono {
  const { db } = store;
  const answer = async (c: Context, run: Run) => c.json(await summarise(db, run, home.results));

  async function taskIn(c: Context): Promise<Run> {
    const id = Number(c.req.param('id'));
    const run = await latestRun(db, { id });
    if (!run) throw new Refusal((w) => w.task.unknown(id));
    return run;
  }

  async function decide(c: Context, approved: boolean) {
    const { wait } = await taskIn(c);
    const ruling = { approved, by: OPERATOR.author, name: 'operator' };
    return answer(c, await store.transaction((tx) => waits.decide(tx, wait?.ask ?? 0, ruling)));
  }

  function originOf(text: string): Origin {
    return { ...OPERATOR, conversation: `${OPERATOR.scope}:api`, language: languageOf(text) ?? language };
  }

  async function orderFor(
    { text, expert, cwd, key, trial }: z.infer<typeof newTask>,
    signal: AbortSignal,
  ): Promise<Order> {
    const origin = originOf(text);
    const w = WORDS[origin.language];
    const common = { origin, key, folder: cwd && (await checkFolder(cwd, home.root)) };

    await roster.refresh();
    if (expert) {
      const choice = trial
        ? await trialOf(roster, expert)
        : dispatcher.named(roster.usable(expert, origin.author), text);
      return { ...common, ...choice, reason: choice.reason(w), draft: { request: text } };
    }

    const { choice, draft, shortlist } = await assign(text, true, signal);
    if (choice) return { ...common, ...choice, reason: choice.reason(w), draft };

    if (shortlist.length === 0) throw new Refusal((w) => w.task.nameAnExpert);
    throw new Refusal((w) => (models.available() ? w.task.noExpertFits : w.model.missing));
  }

  return new Hono()
    .get('/', async (c) => {
      const runs = await latestRuns(db, { limit: MOST_LISTED });
      return c.json({ tasks: await Promise.all(runs.map((run) => summarise(db, run, home.results))) });
    })

    .post('/', async (c) => {
      const request = await bodyOf(c, newTask);
      const known = await withKey(db, request.key);
      if (known) return answer(c, known);

      const order = await orderFor(request, c.req.raw.signal);
      const obstacle = order.step ? undefined : executors.obstacle(order.expert);
      if (obstacle) throw new Refusal(obstacle);

      return answer(
        c,
        await store.transaction(async (tx) => (await withKey(tx, request.key)) ?? tasks.open(tx, order)),
      );
    })

    .get('/:id{\\d{1,9}}', async (c) => answer(c, await taskIn(c)))

    .post('/:id{\\d{1,9}}/continue', async (c) => {
      const { text } = await bodyOf(c, z.object({ text: words }));
      const { task, origin } = await taskIn(c);

      // The task stays in its own scope. With no address, the answer goes to the caller and to no chat.
      const from = { ...originOf(text), scope: origin.scope, conversation: origin.conversation };
      await roster.refresh();
      return answer(c, await store.transaction((tx) => tasks.follow(tx, task, from, text)));
    })

    .post('/:id{\\d{1,9}}/approve', (c) => decide(c, true))
    .post('/:id{\\d{1,9}}/deny', (c) => decide(c, false))

    .post('/:id{\\d{1,9}}/cancel', async (c) => {
      const { task } = await taskIn(c);
      return answer(c, await store.transaction((tx) => tasks.stop(tx, task, '')));
    })

    .post('/:id{\\d{1,9}}/undo', async (c) => {
      const run = await taskIn(c);
      const text = WORDS[language].task.undone(run.task, await workspaces.undo(run));
      return c.json({ ...(await summarise(db, run, home.results)), text });
    });
}

async function withKey(db: Db, key: string | undefined): Promise<Run | undefined> {
  const task = key
    ? await db.selectFrom('tasks').select('id').where('key', '=', key).executeTakeFirst()
    : undefined;
  return task && latestRun(db, task);
}

/** The workspace starts as a copy of the folder, which must not bring the gateway's secrets along. */
async function checkFolder(folder: string, home: string): Promise<string> {
  const info = await stat(folder).catch(() => undefined);
  if (!info?.isDirectory()) throw new Refusal((w) => w.task.noFolder(folder));

  const real = await realpath(folder);
  if (!/^\.\.(\/|$)/.test(relative(real, await realpath(home))))
    throw new Refusal((w) => w.task.holdsHome(folder));
  return real;
}
