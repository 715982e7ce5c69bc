// A run with no store behind it, for trying an executor by itself.

import { join } from 'node:path';
import { agents } from '../../src/contracts/agents.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { agentOf } from '../../src/executors/acp/agent.ts';
import { AgentExecutor } from '../../src/executors/acp/executor.ts';
import { CommandExecutor } from '../../src/executors/command.ts';
import { ModelLoop } from '../../src/executors/model-loop.ts';
import { Models } from '../../src/models/models.ts';
import { readPack } from '../../src/roster/pack.ts';
import { writeBrief } from '../../src/tasks/brief.ts';
import { callTool } from '../../src/tools/call.ts';
import { runProgram } from '../../src/tools/program.ts';
import { Sandbox } from '../../src/tools/sandbox.ts';
import { Toolbox } from '../../src/tools/toolbox.ts';
import { silent } from './adapter.js';
import { scriptedAgent } from './agent.js';
import { folder } from './gateway.js';
import { pack } from './packs.js';

const noMeter = { reached: async () => undefined, record: async () => {} };

export function toolboxAt(home, settings = { sandbox: 'off' }) {
  const config = configSchema.parse(settings);
  return new Toolbox(config, new Sandbox(config.sandbox, home), home);
}

export function commandExpert(script) {
  return { executor: new CommandExecutor(['node', './main.mjs'], runProgram), files: pack('it', { script }) };
}

export function modelExpert(model, manifest, timing) {
  const models = new Models({ economy: [model.entry], strong: [] }, noMeter, (text) => text, silent, timing);
  const ask = (prompt, signal) => models.ask({ ...prompt, purpose: 'run', owner: {}, signal });
  return { executor: new ModelLoop(ask, 'today'), files: pack('it', manifest) };
}

export function agentExpert(...turns) {
  const agent = agentOf('toy', agents.parse({ toy: scriptedAgent(...turns) }));
  const executor = new AgentExecutor(agent, new Sandbox('off', '/'), noMeter, {}, 'today');
  return { executor, files: pack('it') };
}

export function cardOf(files) {
  const list = Object.entries(files).map(([path, text]) => ({
    path: path.replace(/^[^/]+\//, ''),
    bytes: Buffer.from(text),
  }));
  return readPack(list, 'it').card;
}

export function assignmentFor({ executor, files }, { language = 'en', ...draft } = {}) {
  const card = cardOf(files);
  const stop = new AbortController();
  const place = { pack: join(folder(files), 'it'), workspace: folder(), signal: stop.signal };
  const tools = toolboxAt(folder()).granted(card.permissions);

  const entries = [];
  const steps = new Map();
  const work = [];
  const steering = [];
  const shown = [];

  async function record(step, _effect, perform) {
    if (!steps.has(step.id)) {
      work.push(step);
      steps.set(step.id, await perform());
    }
    return steps.get(step.id);
  }

  const run = () =>
    executor.run({
      ...place,
      card,
      tools,
      record,
      home: folder(),
      tier: { group: 'strong', effort: 'medium' },
      tell: async () => {},
      brief: writeBrief({ request: 'Say hello', ...draft }, card, language),
      transcript: {
        earlier: [],
        current: [...entries],
        append: async (added) => void entries.push(...added),
        hear: async (toEntry) => {
          const heard = steering.splice(0).map(toEntry);
          entries.push(...heard);
          return heard;
        },
      },
      call: (step) => record(step, 'read', () => callTool(tools, step, { ...place, language: 'en' })),
      note: async (step, _effect, result) => {
        work.push(step);
        steps.set(step.id, result);
      },
      progress: (text) => shown.push(text),
    });

  return { run, stop, steps, work, entries, steering, shown, workspace: place.workspace };
}
