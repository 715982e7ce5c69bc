// Wires the rooms that need no lock and no server: the store, the roster and routing.

import type { Logger } from 'pino';
import { assigner } from '../chat/agent/assign.ts';
import { Directory } from '../chat/agent/directory.ts';
import { MainAgent } from '../chat/agent/main-agent.ts';
import type { Home } from '../config/home.ts';
import { redactor } from '../config/secrets.ts';
import type { Config } from '../contracts/config.ts';
import { Executors } from '../executors/choose.ts';
import { Knowledge } from '../memory/knowledge.ts';
import { recaller } from '../memory/recall.ts';
import { Meter } from '../models/meter.ts';
import { Models } from '../models/models.ts';
import { Dispatcher } from '../routing/dispatch.ts';
import { openStore } from '../store/store.ts';
import { knowledgeTools } from '../tools/knowledge.ts';
import { recallTool } from '../tools/recall.ts';
import { Sandbox } from '../tools/sandbox.ts';
import { Toolbox } from '../tools/toolbox.ts';
import { loadPlatformTools, loadTable } from './adapters.ts';
import { openRoster } from './roster.ts';

export type Core = Awaited<ReturnType<typeof openCore>>;

export async function openCore(home: Home, config: Config, log: Logger) {
  const store = await openStore(home, config.database, log);
  const { db } = store;
  const redact = redactor(config);
  const meter = new Meter(db, config);
  const models = new Models(config.models, meter, redact, log);
  const sandbox = new Sandbox(config.sandbox, home.root);
  const knowledge = new Knowledge(db, await loadTable(config));
  const recall = recaller(store, knowledge, config.timezone);
  const toolbox = new Toolbox(config, sandbox, home.root, [
    ...knowledgeTools(knowledge, config.timezone),
    recallTool(recall),
    ...(await loadPlatformTools(config)),
  ]);
  const executors: Executors = new Executors(models, meter, sandbox, config, (id) => experts.roster.get(id));

  const parts = { store, redact, models, toolbox, sandbox, executors };
  const experts = await openRoster(parts, home, config, log);

  const dispatcher = new Dispatcher(experts.roster, experts.indexer, config.delegation);
  const agent = new MainAgent(models, new Directory(experts.roster, dispatcher), recall, config);

  return {
    ...parts,
    ...experts,
    dispatcher,
    agent,
    recall,
    knowledge,
    assign: assigner(dispatcher, models, agent),
  };
}
