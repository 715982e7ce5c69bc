// A coding agent that does what its script says: one function for each turn of a conversation, the last for any more.
// It keeps its conversations in its home, as real agents do.

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const turns = (await import(pathToFileURL(process.argv[2]))).default;

/** One end of a JSON-RPC connection. */
function peer(input, output, methods = {}) {
  const waiting = new Map();
  const send = (message) => output.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

  createInterface({ input }).on('line', async (line) => {
    const { id, method, params, result } = JSON.parse(line);
    if (!method) return waiting.get(id)(result);

    try {
      const answer = await methods[method](params);
      if (id !== undefined) send({ id, result: answer });
    } catch ({ message }) {
      send({ id, error: { code: -32603, message } });
    }
  });

  return {
    notify: (method, params) => send({ method, params }),
    request: (method, params) =>
      new Promise((resolve) => {
        const id = randomUUID();
        waiting.set(id, resolve);
        send({ id, method, params });
      }),
  };
}

const settings = { model: 'default', effort: 'medium' };
const select = (id, category, values) => ({
  ...{ id, name: id, category, type: 'select', currentValue: settings[id] },
  options: values.map((value) => ({ value, name: value })),
});
const configOptions = () => [
  select('model', 'model', ['default', 'small', 'large', '["maker","listed"]']),
  select('effort', 'thought_level', ['low', 'medium', 'high']),
];

const fileOf = (sessionId) => join(process.env.HOME, `${sessionId}.json`);
const promptsOf = (sessionId) => JSON.parse(fs.readFileSync(fileOf(sessionId), 'utf8'));

let gateway;
let cancel;

async function open([{ command, args }]) {
  const { stdout, stdin } = spawn(command, args);
  const clientInfo = { name: 'toy', version: '1' };

  gateway = peer(stdout, stdin);
  await gateway.request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  gateway.notify('notifications/initialized');
  return { configOptions: configOptions() };
}

/** What a turn of the script can do. */
function meansOf(sessionId, prompts) {
  const update = (update) => client.notify('session/update', { sessionId, update });

  return {
    ...{ fs, settings, prompts, prompt: prompts.at(-1) },
    say: (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } }),
    did: (call) =>
      update({
        sessionUpdate: 'tool_call',
        toolCallId: randomUUID(),
        title: '',
        status: 'completed',
        ...call,
      }),

    tools: async () => (await gateway.request('tools/list')).tools.map(({ name }) => name),
    call: async (name, input) =>
      (await gateway.request('tools/call', { name, arguments: input })).content[0].text,

    async may(call) {
      const { outcome } = await client.request('session/request_permission', {
        sessionId,
        toolCall: { toolCallId: randomUUID(), title: call.kind, ...call },
        options: ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({
          kind,
          name: kind,
          optionId: kind,
        })),
      });
      return outcome.optionId;
    },
  };
}

const client = peer(process.stdin, process.stdout, {
  initialize: () => ({ protocolVersion: 1, agentCapabilities: { loadSession: true } }),

  async 'session/new'({ mcpServers }) {
    const sessionId = randomUUID();
    fs.writeFileSync(fileOf(sessionId), '[]');
    return { sessionId, ...(await open(mcpServers)) };
  },

  'session/load'({ sessionId, mcpServers }) {
    meansOf(sessionId, promptsOf(sessionId)).say('An old message, replayed.');
    return open(mcpServers);
  },

  'session/set_config_option'({ configId, value }) {
    settings[configId] = value;
    return { configOptions: configOptions() };
  },

  'session/cancel': () => cancel(),

  async 'session/prompt'({ sessionId, prompt }) {
    const prompts = [...promptsOf(sessionId), prompt[0].text];
    fs.writeFileSync(fileOf(sessionId), JSON.stringify(prompts));

    const stopReason = await new Promise((resolve, reject) => {
      cancel = () => resolve('cancelled');
      const turn = turns[prompts.length - 1] ?? turns.at(-1);
      Promise.resolve(turn(meansOf(sessionId, prompts))).then(() => resolve('end_turn'), reject);
    });
    return { stopReason, usage: { inputTokens: 100, outputTokens: 20, totalTokens: 120 } };
  },
});

process.stdin.on('end', () => process.exit());
