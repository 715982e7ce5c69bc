// `skillmoe task`: tasks from a script.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expandPath } from '../config/home.ts';
import { oneLine } from '../contracts/text.ts';
import type { TaskList, TaskView } from '../server/answers.ts';
import { isWorking } from '../tasks/states.ts';
import { type Client, withClient } from './client.ts';
import { EXIT, printJson, printMessage, printTable } from './output.ts';
import { loadSetting } from './setting.ts';
import { forShell } from './shell-words.ts';

interface Options {
  json?: boolean;
  wait?: boolean;
}

const POLL_MS = 100;
const MARKS = { passed: '✓', failed: '✗', unconfirmed: '?' };

export function exec(
  words: string[],
  options: Options & { expert?: string; cwd?: string; key?: string; trial?: boolean },
) {
  // A key of our own makes it safe to send again, should the gateway restart under the request.
  const { expert, cwd, trial, key = randomUUID() } = options;
  const body = { text: words.join(' '), expert, key, trial, cwd: cwd && expandPath(cwd) };
  return follow(options, (client) => client.request('/tasks', body));
}

export function resume(id: number, words: string[], options: Options) {
  return follow(options, (client) =>
    client.request(`/tasks/${id}/continue`, { text: words.join(' ') }, false),
  );
}

export function decide(ruling: 'approve' | 'deny', id: number, options: Options) {
  return follow(options, (client) => client.request(`/tasks/${id}/${ruling}`, {}, false));
}

export function wait(id: number, options: Options) {
  return follow({ ...options, wait: true }, (client) => client.request(`/tasks/${id}`));
}

export function show(id: number, { json }: Options) {
  return withClient(loadSetting(), false, async (client) => {
    const task = await client.request<TaskView>(`/tasks/${id}`);

    await print(task, json);
    await warnIfStranded(task, client);
  });
}

export function change(action: 'cancel' | 'undo', id: number, { json }: Options) {
  return withClient(loadSetting(), false, async (client) =>
    print(await client.request(`/tasks/${id}/${action}`, {}, false), json),
  );
}

export function list({ json }: Options) {
  return withClient(loadSetting(), false, async (client) => {
    const { tasks } = await client.request<TaskList>('/tasks');

    if (json) printJson({ tasks });
    else
      printTable(
        tasks.map((task) => [
          `#${task.id}`,
          task.expert ?? '',
          task.state,
          task.verdict ?? '',
          [oneLine(task.title, 40), oneLine(task.text, 50)].filter(Boolean).join(' → '),
        ]),
      );
  });
}

function follow({ json, wait = true }: Options, begin: (client: Client) => Promise<TaskView>): Promise<void> {
  return withClient(loadSetting(), wait, async (client) => {
    let task = await begin(client);
    if (wait && !json && isWorking(task.state)) console.error(`${nameOf(task)}: ${task.state}`);

    while (wait && isWorking(task.state)) {
      await sleep(POLL_MS);
      task = await client.request(`/tasks/${task.id}`);
    }

    await print(task, json);
    await warnIfStranded(task, client);
    if (['failed', 'cancelled', 'interrupted'].includes(task.state) || task.verdict === 'rejected')
      process.exitCode = EXIT.failed;
  });
}

async function warnIfStranded({ id, state }: TaskView, client: Client): Promise<void> {
  if (isWorking(state) && (await client.isIdle()))
    console.error(
      `No gateway is running. #${id} waits for \`skillmoe task wait ${id}\` or \`skillmoe start\`.`,
    );
}

async function print(task: TaskView, json = false): Promise<void> {
  if (json) return printJson(task);

  const heading = [nameOf(task), task.state, task.verdict].filter(Boolean).join(' · ');
  const footer = [
    heading,
    ...(task.waiting?.options ?? []).map((option, at) => `${at + 1}. ${option}`),
    ...task.risks.map((risk) => `! ${risk}`),
    ...task.checks.map(({ status, text }) => `${MARKS[status]} ${text}`),
  ].join('\n');
  // A result or a question is the expert's own, and is shown as it is.
  const text = task.state === 'done' || task.waiting ? task.text : forShell(task.text);
  await printMessage({ text, footer }, task.files);

  const next = nextStep(task);
  if (next) console.error(next);
}

/** A plan that the main agent made has no one expert. */
function nameOf({ id, expert }: TaskView): string {
  return `#${id} ${expert ?? 'team'}`;
}

function nextStep({ id, state, waiting }: TaskView): string | undefined {
  const call = (verb: string) => `skillmoe task ${verb} ${id}`;
  if (isWorking(state)) return `It has no result yet. Get it with: ${call('wait')}`;

  switch (waiting?.for) {
    case 'answer':
      return `Answer with: ${call('continue')} TEXT`;
    case 'approval':
    case 'grant':
      return `Decide with: ${call('approve')}, or ${call('deny')}`;
    case 'task budget':
    case 'daily budget':
      return `Let it go on with: ${call('approve')}`;
    default:
      return undefined;
  }
}
