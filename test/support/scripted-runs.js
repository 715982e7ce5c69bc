// Plays cases through one gateway in this process. The tools, the ledger and the review are real; the expert
// follows a script, and the reviewing model approves everything. A case is:
//
//   story                        what happens, in a line
//   expert                       one of those in `packsFor`
//   ask                          the request; `background`, `limits` and `forbidden` add to the brief
//   attached, repo               attachments, and the folder that the workspace starts from, as { path: content }
//   steps                        the tool calls, from steps.js
//   text, files, sources, risks  the report; `text` may be a function of the last tool result
//   earlier                      { ask, steps, text, files } of a first run, which this one follows up
//
// `{site}` stands for the loopback site's address, anywhere in a case.

import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect } from 'vitest';
import { loadLocal } from '../../src/app/adapters.ts';
import { openCore } from '../../src/app/core.ts';
import { wireRooms } from '../../src/app/rooms.ts';
import { openHome } from '../../src/config/home.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { OPERATOR } from '../../src/contracts/task.ts';
import { WORDS } from '../../src/outbox/wording.ts';
import { putBlob } from '../../src/store/blobs.ts';
import { follow } from '../../src/tasks/directions.ts';
import { entriesOf } from '../../src/tasks/ledger/ledger.ts';
import { latestRun } from '../../src/tasks/runs.ts';
import { folder } from './gateway.js';
import { calls, says, startModel, textOf } from './model.js';
import { pack } from './packs.js';
import { startSite } from './site.js';
import { until } from './until.js';

const AT_ONCE = 6;

export const languageOf = ({ ask }) => (/\p{Script=Han}/u.test(ask[0]) ? 'zh' : 'en');

const packsFor = (site) => ({
  ...pack('assistant', { permissions: { tools: ['knowledge_add', 'host_disk'] } }),
  ...pack('programmer', { permissions: { shell: true } }),
  ...pack('researcher', { permissions: { tools: ['web_search'], network: [site.host] } }),
  ...pack('analyst', { permissions: { tools: ['query_table'], shell: true } }),
  ...pack('blogger', {
    checks: [{ run: ['sh', './front-matter.sh'] }],
    files: { 'front-matter.sh': 'grep -q "^title:" post.md\n' },
  }),
});

/** Plays each list of cases, and gives for each case its last `run` and the ways in which it went `offScript`. */
export async function playAll(pages, ...lists) {
  const site = await startSite(pages);
  const scripts = new Map();
  const model = await startModel({
    expert: (request) => (scripts.size > 0 ? nextReply(scripts, request, site) : says('Ready.')),
  });
  const gateway = await startRooms(model, site);

  try {
    const results = [];
    for (const cases of lists) {
      scripts.clear();
      results.push(await fewAtOnce(cases, (one) => play(gateway, scripts, one, site)));
    }
    return results;
  } finally {
    await gateway.store.queue.stop(['run'], 0);
    await gateway.store.close();
  }
}

async function startRooms(model, site) {
  const home = openHome(folder());
  const log = pino({ level: 'error' });
  const config = configSchema.parse({
    ...model.config,
    sandbox: 'off',
    search: { provider: 'searxng', baseUrl: site.url },
    limits: { concurrentRuns: AT_ONCE },
  });

  const core = await openCore(home, config, log);
  const grant = { actor: 'test', activate: true, grant: true };
  const installed = await core.installer.install(folder(packsFor(site)), grant);
  expect(installed.filter(({ ok }) => !ok)).toEqual([]);

  const local = await loadLocal('en', core.store.db);
  const { tasks, workers } = wireRooms({ core, home, config, log, platforms: [], local, printCode() {} });
  core.store.queue.work(workers.all.find(({ lane }) => lane === 'run'));
  return { ...core, tasks };
}

async function play(gateway, scripts, one, site) {
  const { store, tasks } = gateway;
  const [first, followUp] = one.earlier ? [one.earlier, one] : [one];
  const request = located(first.ask, site);
  const origin = { ...OPERATOR, conversation: `${OPERATOR.scope}:api`, language: languageOf(one) };

  if (scripts.has(request)) throw new Error(`Two cases share the request "${first.ask}"`);
  scripts.set(request, scriptOf(first));

  const order = { ...(await orderFor(gateway, one, request)), origin };
  let run = await ended(store, await store.transaction((tx) => tasks.open(tx, order)));

  if (followUp) {
    scripts.set(request, scriptOf(followUp));
    run = await ended(store, await store.transaction((tx) => follow(tx, tasks, run.task, origin, one.ask)));
  }

  const steps = [first, followUp].flatMap((part) => part?.steps ?? []);
  return { ...one, run, offScript: departures(steps, await entriesOf(store.db, run), run) };
}

async function orderFor({ store, roster }, one, request) {
  const { expert, background, limits, forbidden, attached = {}, repo } = one;
  const files = [];

  for (const [name, content] of Object.entries(attached)) {
    const bytes = Buffer.from(content);
    files.push({ name, size: bytes.length, hash: await store.transaction((tx) => putBlob(tx, bytes)) });
  }
  return {
    expert: roster.named(expert),
    by: 'name',
    reason: '',
    draft: { request, background, limits, forbidden },
    files,
    folder: repo && checkout(repo),
  };
}

function checkout(repo) {
  const root = folder(repo);
  for (const [path, content] of Object.entries(repo)) {
    if (content.startsWith('#!')) chmodSync(join(root, path), 0o755);
  }
  return root;
}

function scriptOf({ steps = [], text, files, sources, risks }) {
  return { steps: [...steps], report: { text, files, sources, risks } };
}

/** A script is known by its task's first request. Once its steps are used up, it hands in its report each time. */
function nextReply(scripts, { messages, last }, site) {
  const brief = textOf(messages.find(({ role }) => role === 'user'));
  const [, { steps, report }] = [...scripts].find(([request]) => brief.includes(`\n${request}\n\n`));

  const step = steps.shift();
  if (step) return calls(step.tool, located(step.input, site));

  if (typeof report.text === 'function') report.text = report.text(last);
  return calls('report', located(report, site));
}

const located = (value, site) => JSON.parse(JSON.stringify(value).replaceAll('{site}', site.url));

async function ended({ db }, { task }) {
  const working = db
    .selectFrom('runs')
    .select('id')
    .where('task_id', '=', task)
    .where('state', 'in', ['queued', 'running', 'reviewing'])
    .compile();

  await until(async () => (await db.executeQuery(working)).rows.length === 0, undefined, 60_000);
  return latestRun(db, { id: task });
}

/** Whatever could make a case pass or fail for a reason other than the one that it tells of. */
function departures(steps, ledger, { state, verdict, ending, wait, origin }) {
  const found = steps.flatMap(({ tool, ok }, index) => {
    const result = ledger[index]?.tool === tool ? ledger[index].result : undefined;
    if (!result) return `step ${index + 1} (${tool}) has no outcome in the ledger`;

    const neverRan =
      result.text === WORDS[origin.language].failure.toolNotGranted(tool) ||
      result.text.startsWith('The arguments are wrong');
    if (result.ok === ok && !neverRan) return [];
    return `step ${index + 1} (${tool}) was to ${ok ? 'succeed' : 'run and fail'}, and gave: ${result.text}`;
  });

  if (state !== 'done') found.push(`it ended ${state}: ${ending ?? wait?.question}`);
  if (verdict === 'unchecked') found.push('the review did not take place');
  return found;
}

async function fewAtOnce(items, work) {
  const results = [];
  const waiting = items.entries();

  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (const [index, item] of waiting) results[index] = await work(item);
    }),
  );
  return results;
}
