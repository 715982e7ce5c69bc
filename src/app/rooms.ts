// Wires the way of a message: inbox, turn, task, run, review, outbox.

import { hostname } from 'node:os';
import type { Logger } from 'pino';
import { Access } from '../chat/access.ts';
import { Attachments } from '../chat/attachments.ts';
import { runCommands } from '../chat/commands/run.ts';
import { commandTable } from '../chat/commands/table.ts';
import { Gate } from '../chat/inbox/gate.ts';
import { Inbox } from '../chat/inbox/inbox.ts';
import { Pairing } from '../chat/inbox/pairing.ts';
import { rememberer } from '../chat/memory/remember.ts';
import { Responder } from '../chat/responder.ts';
import { Reader } from '../chat/turn/reader.ts';
import { thinker } from '../chat/turn/thinking.ts';
import { takeTurns } from '../chat/turn/turn.ts';
import type { Home } from '../config/home.ts';
import type { Adapter } from '../contracts/adapter.ts';
import type { Config } from '../contracts/config.ts';
import type { Role } from '../contracts/crew.ts';
import { Delivery } from '../outbox/delivery.ts';
import { Outbox } from '../outbox/outbox.ts';
import { ApiCalls } from '../store/api-calls.ts';
import type { Worker } from '../store/queue.ts';
import { agentsThatFit } from '../tasks/agent-line.ts';
import { type Deciders, Waits } from '../tasks/asks/waits.ts';
import { Crew } from '../tasks/crew/crew.ts';
import { Errands } from '../tasks/crew/errands.ts';
import { workerId } from '../tasks/crew/identity.ts';
import { lessonKeeper } from '../tasks/remember.ts';
import { Runner } from '../tasks/runner/runner.ts';
import { type IsAdmitted, Schedules } from '../tasks/schedules/schedules.ts';
import { Tasks } from '../tasks/tasks.ts';
import { Sources } from '../tasks/workspace/sources.ts';
import { Workspaces } from '../tasks/workspace/workspaces.ts';
import { Conductor } from '../teams/conductor.ts';
import { Evolver } from '../teams/evolution/evolver.ts';
import { Repos } from '../workspaces/repos.ts';
import type { Core } from './core.ts';

interface Parts {
  core: Core;
  home: Home;
  config: Config;
  log: Logger;
  platforms: Adapter[];
  local: Adapter;
  role?: Role;
  printCode(code: string, platforms: string[]): void;
}

const CONCURRENT_SHORTCUTS = 8;

export type Rooms = ReturnType<typeof wireRooms>;

export function wireRooms({ core, home, config, log, platforms, local, role = 'all', printCode }: Parts) {
  const { store, roster } = core;
  const { db, queue } = store;
  const {
    concurrentRuns,
    concurrentAgents = agentsThatFit(),
    queuedRuns,
    runMinutes,
    fileMegabytes,
  } = config.limits;
  const adapters = new Map([...platforms, local].map((adapter) => [adapter.platform, adapter]));

  const repos: Repos = new Repos(config.repos, () => crew.repos);
  const self = { id: store.isShared ? workerId(home, store) : '', role, host: hostname() };
  const crew = new Crew(self, { ...core, repos, platforms, concurrentAgents });

  const outbox = new Outbox(queue, core.redact);
  const tasks = new Tasks(queue, outbox, roster, crew, queuedRuns, log);
  const workspaces = new Workspaces(db, home.tasks, core.sandbox, crew, new Errands(store, crew));
  const sources = new Sources(db, repos, home.root);
  const approvers = Object.values(config.experts).flatMap((expert) => expert.approvers ?? []);
  const access = new Access({ ...config.access, allow: [...config.access.allow, ...approvers] });
  const deciders: Deciders = async (db, kind, expert) => {
    const people = await access.deciders(db, kind, roster.get(expert)?.approvers);
    return people.filter((person) =>
      crew.platforms.some(({ platform }) => person.startsWith(`${platform}:`)),
    );
  };

  const waits = new Waits(store, outbox, tasks, roster, deciders, config, crew);
  const runner = new Runner(
    store,
    tasks,
    waits,
    { ...core, db, crew, tasks, sources, workspaces, packs: home.packs, fileMegabytes },
    runMinutes,
    log,
  );

  const conductor = new Conductor({ ...core, tasks, waits });
  const evolver = new Evolver({
    ...core,
    tellAdmins: (tx, language, news) => waits.tellAdmins(tx, language, news),
  });

  const isAdmitted: IsAdmitted = async (db, sender) => (await access.roleOf(db, sender)) !== undefined;
  const schedules = new Schedules(store, tasks, outbox, roster, isAdmitted, config.timezone);

  const withDms = platforms.filter(({ groupsOnly }) => !groupsOnly).map(({ platform }) => platform);
  const unpaired = config.access.policy === 'allowlist' ? [] : withDms;
  const pairing = new Pairing(access, unpaired, printCode);

  const reader = new Reader(store, adapters);
  const attachments = new Attachments(db, adapters, fileMegabytes);
  const apiCalls = new ApiCalls(db, platforms);
  const streamingOn = (['feishu', 'slack'] as const).filter((platform) => config[platform]?.streaming);

  const commands = commandTable({
    ...core,
    crew,
    tasks,
    waits,
    schedules,
    workspaces,
    access,
    outbox,
    attachments,
    reader,
    apiCalls,
    platforms,
    repos,
    home,
    timeZone: config.timezone,
  });
  const runCommand = runCommands(commands, db, access, roster);
  const turns = takeTurns({
    ...core,
    db,
    crew,
    reader,
    attachments,
    runCommand,
    whileThinking: thinker(store, outbox, streamingOn),
  });
  const responder = new Responder(store, outbox, tasks, crew, attachments, schedules, roster);
  const inbox = new Inbox(store, outbox, new Gate(access, pairing, config.limits), commands);

  const talking: Worker[] = [
    responder.worker('command', runCommand),
    responder.worker('turn', turns),
    responder.worker('saved', turns),
    schedules,
    waits.expiry,
    rememberer(store, core.models, core.redact),
    new Delivery(store, adapters, log, config.limits.paced),
  ];
  const onOwnDisk: Worker[] = [
    runner.worker('run', concurrentRuns),
    runner.worker('agent', concurrentAgents),
    workspaces.worker,
  ];
  const working: Worker[] = [
    ...onOwnDisk.map((worker) => ({ ...worker, others: () => crew.colleagues })),
    runner.worker('shortcut', CONCURRENT_SHORTCUTS),
    conductor,
    conductor.alarm,
    evolver,
    lessonKeeper(store, roster, core.models, core.redact),
  ];
  const workers = { gateway: talking, worker: working, all: [...talking, ...working] };

  return { inbox, outbox, tasks, waits, schedules, workspaces, crew, pairing, apiCalls, workers };
}
