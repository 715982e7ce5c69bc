// `/api/tasks`: the operator's view, across every scope.

import { isAbsolute } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import type { Assign } from '../chat/assign.ts';
import type { Home } from '../config/home.ts';

import type { Wait } from '../contracts/executor.ts';
import { OPERATOR, type Origin, type TaskSummary } from '../contracts/task.ts';
import { type Language, languageOf } from '../contracts/text.ts';
import type { Executors } from '../executors/choose.ts';
import type { Models } from '../models/models.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import { type Choice, type Dispatcher, trialOf } from '../routing/dispatch.ts';
import type { Db } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { follow, unpause } from '../tasks/directions.ts';
import type { Order } from '../tasks/new-runs.ts';
import { currentRun, latestRun, latestRuns, type Run } from '../tasks/runs.ts';
import { isPaused, isWorking } from '../tasks/states.ts';
import { summarise } from '../tasks/summary.ts';
import type { Tasks } from '../tasks/tasks.ts';
import type { Waits } from '../tasks/waits.ts';
import type { Workspaces } from '../tasks/workspaces.ts';
import { realFolder } from '../workspaces/source.ts';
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

export interface TaskView extends TaskSummary {
  /** What a waiting task needs from its caller. */
  waiting?: Pick<Wait, 'for' | 'options'>;
}

const MOST_LISTED = 100;
const LOOK_EVERY_MS = 100;

const patience = z.coerce.number().min(0).max(3600).default(3600);

const words = z.string().trim().min(1);
// A misspelt or relative `cwd` would have the task work somewhere else.
const newTask = z.strictObject({
  text: words,
  expert: words.optional(),
  cwd: words
    .refine((path) => isAbsolute(path) || path.startsWith('~/'), 'expected an absolute path')
    .optional(),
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
  const answer = async (c: Context, run: Run) => c.json(await view(run));

  /** A run that was stopped while it waited still holds its question, which is no longer news. */
  async function view(run: Run): Promise<TaskView> {
    const wait = run.state === 'waiting' ? run.wait : undefined;
    const summary = await summarise(db, { ...run, wait }, home.results);
    return { ...summary, waiting: wait && { for: wait.for, options: wait.options } };
  }

  const taskIn = (c: Context) => currentRun(db, Number(c.req.param('id')));

  async function decide(c: Context, approved: boolean) {
    const run = await taskIn(c);
    if (approved && isPaused(run))
      return answer(c, await store.transaction((tx) => unpause(tx, tasks, run.task)));

    const ruling = { approved, by: OPERATOR.author, name: 'operator' };
    await store.transaction((tx) => waits.decide(tx, run.wait?.ask ?? 0, ruling));
    return answer(c, await taskIn(c));
  }

  function originOf(text: string): Origin {
    return { ...OPERATOR, conversation: `${OPERATOR.scope}:api`, language: languageOf(text) ?? language };
  }

  async function orderFor(
    { text, expert, cwd, key, trial }: z.infer<typeof newTask>,
    signal: AbortSignal,
  ): Promise<Order & Pick<Choice, 'expert'>> {
    const origin = originOf(text);
    const w = WORDS[origin.language];
    const common = { origin, key, folder: cwd && (await realFolder(cwd, home.root)) };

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
      return c.json({ tasks: await Promise.all(runs.map(view)) });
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

    .get('/:id{\\d{1,9}}/result', async (c) => answer(c, await taskIn(c)))
    .get('/:id{\\d{1,9}}/wait', async (c) => {
      const { data: seconds, error } = patience.safeParse(c.req.query('seconds'));
      if (error) throw new HTTPException(400, { message: 'seconds: expected a number from 0 to 3600' });

      for (const deadline = Date.now() + seconds * 1000; ; await sleep(LOOK_EVERY_MS)) {
        const run = await taskIn(c);
        if (!isWorking(run.state) || Date.now() >= deadline || c.req.raw.signal.aborted)
          return answer(c, run);
      }
    })
    .post('/:id{\\d{1,9}}/continue', async (c) => {
      const { text } = await bodyOf(c, z.strictObject({ text: words }));
      const { task, origin } = await taskIn(c);

      // The task stays in its own scope. With no address, the answer goes to the caller and to no chat.
      const from = { ...originOf(text), scope: origin.scope, conversation: origin.conversation };
      await roster.refresh();
      return answer(c, await store.transaction((tx) => follow(tx, tasks, task, from, text)));
    })

    .post('/:id{\\d{1,9}}/approve', (c) => decide(c, true))
    .post('/:id{\\d{1,9}}/deny', (c) => decide(c, false))

    .post('/:id{\\d{1,9}}/cancel', async (c) => {
      const run = await taskIn(c);
      const ending = (await workspaces.changed(run))(WORDS[run.origin.language]);
      return answer(c, await store.transaction((tx) => tasks.stop(tx, run.task, ending)));
    })

    .post('/:id{\\d{1,9}}/undo', async (c) => {
      const run = await taskIn(c);
      const text = (await workspaces.undo(run))(WORDS[language]);
      return c.json({ ...(await view(run)), text });
    })

    .all('*', ({ req }) => {
      throw new HTTPException(404, { message: `There is no route ${req.method} ${req.path}.` });
    });
}

async function withKey(db: Db, key: string | undefined): Promise<Run | undefined> {
  const task = key
    ? await db.selectFrom('tasks').select('id').where('key', '=', key).executeTakeFirst()
    : undefined;
  return task && latestRun(db, task);
}
