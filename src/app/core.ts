// Wires the rooms that need no lock and no server: the store, the roster and routing.

import type { Logger } from 'pino';
import { assigner } from '../chat/assign.ts';
import { MainAgent } from '../chat/main-agent.ts';
import type { Home } from '../config/home.ts';
import { redactor } from '../config/secrets.ts';
import { InputError } from '../config/yaml.ts';
import type { Config } from '../contracts/config.ts';
import { Executors } from '../executors/choose.ts';
import { Meter } from '../models/meter.ts';
import { Models } from '../models/models.ts';
import { RosterAdmin } from '../roster/admin.ts';
import { installBundled } from '../roster/bundled.ts';
import { Lifecycle } from '../roster/lifecycle.ts';
import { Roster } from '../roster/roster.ts';
import { Dispatcher } from '../routing/dispatch.ts';
import { openSqlite } from '../store/store.ts';
import { tryOut } from '../tasks/trial.ts';
import { Sandbox } from '../tools/sandbox.ts';
import { Toolbox } from '../tools/toolbox.ts';

export type Core = Awaited<ReturnType<typeof openCore>>;

export async function openCore(home: Home, config: Config, log: Logger) {
  if (config.database)
    throw new InputError('database: only the SQLite file in the home folder is supported. Remove the key.');

  const store = await openSqlite(home.database, log);
  const { db } = store;
  const redact = redactor(config);
  const models = new Models(config.models, new Meter(db, config), redact, log);
  const sandbox = new Sandbox(config.sandbox, home.root);
  const toolbox = new Toolbox(db, config, sandbox, home.root);
  const executors = new Executors(models, sandbox, config);

  const roster = new Roster(db, config.experts);
  const lifecycle = new Lifecycle(store, roster, toolbox.names, (expert) =>
    tryOut({ db, packs: home.packs, toolbox, sandbox, executors }, expert),
  );
  await roster.refresh();
  await installBundled(lifecycle);

  const dispatcher = new Dispatcher(roster, config.delegation);
  const agent = new MainAgent(models, config);

  return {
    store,
    redact,
    models,
    toolbox,
    sandbox,
    executors,
    roster,
    rosterAdmin: new RosterAdmin(roster, lifecycle),
    dispatcher,
    agent,
    assign: assigner(dispatcher, models, agent),
  };
}
