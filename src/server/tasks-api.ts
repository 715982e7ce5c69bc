// `/api/tasks`: the operator's view, across every scope.

import { isAbsolute } from 'node:path';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import type { Assign } from '../chat/agent/assign.ts';
import type { Home } from '../config/home.ts';
import { OPERATOR, type Origin } from '../contracts/task.ts';
import { type Language, languageOf } from '../contracts/text.ts';
import type { Models } from '../models/models.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import { type Choice, type Dispatcher, trialOf } from '../routing/dispatch.ts';
import { LONGEST_KEY } from '../store/keys.ts';
import { poll } from '../store/polling.ts';
import type { Db } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import type { Waits } from '../tasks/asks/waits.ts';
import type { Crew } from '../tasks/crew/crew.ts';
import { follow, unpause } from '../tasks/directions.ts';
import type { Order } from '../tasks/new-runs.ts';
import { currentRun, latestRun, latestRuns, type Run } from '../tasks/runs.ts';
import { isPaused, isWorking } from '../tasks/states.ts';
import type { Tasks } from '../tasks/tasks.ts';
import type { Workspaces } from '../tasks/workspace/workspaces.ts';
import { realFolder } from '../workspaces/source.ts';
import { type TaskList, type TaskView, taskList, taskView } from './answers.ts';
import { NOTHING, operation } from './operation.ts';
import { viewOf } from './task-view.ts';

interface Parts {
  store: Store;
  tasks: Tasks;
  waits: Waits;
  workspaces: Workspaces;
  roster: Roster;
  dispatcher: Dispatcher;
  crew: Crew;
  models: Models;
  assign: Assign;
  home: Home;
  language: Language;
}

const MOST_LISTED = 100;
const LOOK_EVERY_MS = 100;
const TASK = '/:id{\\d{1,9}}';

const patience = z.object({ seconds: z.coerce.number().min(0).max(3600).default(3600) });

const words = z.string().trim().min(1);
// A misspelt or relative `cwd` would have the task work somewhere else.
const newTask = z.strictObject({
  text: words,
  expert: words.optional().describe('Without it, the request is routed'),
  cwd: words
    .refine((path) => isAbsolute(path) || path.startsWith('~/'), 'expected an absolute path')
    .optional()
    .describe('The absolute path of a repository or a folder to work on'),
  key: words.max(LONGEST_KEY).optional().describe('One key makes one task, however often it is sent'),
  trial: z.boolean().default(false).describe('Try an expert in any state, with no outside writes'),
});
const moreWords = z.strictObject({ text: words });

export function tasksApi({
  store,
  tasks,
  waits,
  workspaces,
  roster,
  dispatcher,
  crew,
  models,
  assign,
  home,
  language,
}: Parts): Hono {
  const { db } = store;

  const view = (run: Run) => viewOf(db, run, home.results);
  const taskIn = (c: Context) => currentRun(db, Number(c.req.param('id')));

  async function decide(run: Run, approved: boolean): Promise<TaskView> {
    const { scope } = run.origin;
    if (approved && isPaused(run))
      return view(await store.transaction((tx) => unpause(tx, tasks, run.task), scope));

    const ruling = { approved, by: OPERATOR.author, name: 'operator' };
    // A grant changes the pack, which every scope shares.
    await store.transaction(
      (tx) => waits.decide(tx, run.wait?.ask ?? 0, ruling),
      run.wait?.for === 'grant' ? undefined : scope,
    );
    return view(await currentRun(db, run.task));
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

  async function list(): Promise<TaskList> {
    const runs = await latestRuns(db, { limit: MOST_LISTED });
    return {
      tasks: await Promise.all(runs.map(async (run) => ({ ...(await view(run)), title: run.title }))),
    };
  }

  async function start(request: z.infer<typeof newTask>, c: Context): Promise<TaskView> {
    const known = await withKey(db, request.key);
    if (known) return view(known);

    const order = await orderFor(request, c.req.raw.signal);
    const obstacle = order.shortcut ? undefined : crew.obstacle(order.expert);
    if (obstacle) throw new Refusal(obstacle);

    return view(
      await store.transaction(
        async (tx) => (await withKey(tx, request.key)) ?? tasks.open(tx, order),
        OPERATOR.scope,
      ),
    );
  }

  async function wait({ seconds }: z.infer<typeof patience>, c: Context): Promise<TaskView> {
    const settled = await poll({ everyMs: LOOK_EVERY_MS, forMs: seconds * 1000 }, async () => {
      const run = await taskIn(c);
      return isWorking(run.state) && !c.req.raw.signal.aborted ? undefined : run;
    });
    return view(settled ?? (await taskIn(c)));
  }

  async function goOn({ text }: z.infer<typeof moreWords>, c: Context): Promise<TaskView> {
    const { task, origin } = await taskIn(c);

    // The task stays in its own scope. With no address, the answer goes to the caller and to no chat.
    const from = { ...originOf(text), scope: origin.scope, conversation: origin.conversation };
    await roster.refresh();
    return view(await store.transaction((tx) => follow(tx, tasks, task, from, text), from.scope));
  }

  async function cancel(run: Run): Promise<TaskView> {
    const ending = (await workspaces.changed(run))(WORDS[run.origin.language]);
    return view(await store.transaction((tx) => tasks.stop(tx, run.task, ending), run.origin.scope));
  }

  async function undo(run: Run): Promise<TaskView> {
    const text = (await workspaces.undo(run))(WORDS[language]);
    return { ...(await view(run)), text };
  }

  const approve = (run: Run) => decide(run, true);
  const deny = (run: Run) => decide(run, false);

  const taking = <Input>(
    summary: string,
    input: z.ZodType<Input>,
    handle: (input: Input, c: Context) => Promise<TaskView>,
  ) => operation({ summary, input, answer: taskView }, handle);
  const onTask = (summary: string, handle: (run: Run) => Promise<TaskView>) =>
    taking(summary, NOTHING, async (_, c) => handle(await taskIn(c)));

  return new Hono()
    .get('/', operation({ summary: 'List the latest hundred tasks', input: NOTHING, answer: taskList }, list))
    .post('/', taking('Start a task', newTask, start))
    .get(TASK, onTask('See where a task stands, and its result if it has one', view))
    .get(`${TASK}/wait`, taking('Wait until a task ends or needs a person', patience, wait))
    .post(`${TASK}/continue`, taking('Answer, steer or continue a task', moreWords, goOn))
    .post(`${TASK}/approve`, onTask('Allow what a task waits for', approve))
    .post(`${TASK}/deny`, onTask('Refuse what a task waits for', deny))
    .post(`${TASK}/cancel`, onTask('Stop a task', cancel))
    .post(`${TASK}/undo`, onTask("Take back the last run's changes to the workspace", undo))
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
