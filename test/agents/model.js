// A loopback model for real agents, on aimock, and the way in which each agent's model calls a tool.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { LLMock } from '@copilotkit/aimock';
import { onTestFinished } from 'vitest';

export const KEY = 'sk-dummy-agent-key';

export const says = (content) => ({ content });

const USUAL = {
  path: '/v1',
  models: { economy: 'test-small', strong: 'test-large' },
  shell: (command) => ({ name: 'run_shell_command', input: { command, is_background: false } }),
  gateway: (name, input) => ({ name: `mcp__skillmoe__${name}`, input }),
};

export const AGENTS = {
  codex: {
    ...USUAL,
    shell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
    gateway: (name, input) => ({ name, namespace: 'mcp__skillmoe', input }),
  },
  claude: {
    ...USUAL,
    path: '',
    models: { economy: 'claude-haiku-4-5', strong: 'claude-sonnet-4-6' },
    shell: (command) => ({ name: 'Bash', input: { command } }),
  },
  opencode: {
    ...USUAL,
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run' } }),
    gateway: (name, input) => ({ name: `skillmoe_${name}`, input }),
  },
  pi: { ...USUAL, hidesErrors: true, shell: (command) => ({ name: 'bash', input: { command } }) },
  gemini: {
    path: '',
    models: { economy: 'gemini-2.5-flash', strong: 'gemini-2.5-pro' },
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    gateway: (name, input) => ({ name: `mcp_skillmoe_${name}`, input }),
  },
  qwen: USUAL,
};

export async function startAgentModel({ path }) {
  const mock = new LLMock({ port: 0, host: '127.0.0.1', chunkSize: 5000 });
  const keys = new Set();
  let replies = [];
  let refusal;
  let last = {};
  const models = [];
  let namespace;

  mock.on({ predicate: () => true }, async ({ tools = [] }) => {
    if (refusal) return { error: { message: refusal }, status: 400 };

    // An agent also asks its model for titles and summaries, with no tools.
    const reply = (tools.length > 0 && (await replies.shift())) || says('Done.');
    if (!reply.name) return reply;

    namespace = reply.namespace;
    return { toolCalls: [{ name: reply.name, arguments: JSON.stringify(reply.input) }] };
  });
  await mock.start();

  // In front of aimock, which keeps no key, and knows nothing of the namespace that Codex finds an MCP tool by.
  const front = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const body = await text(incoming);
    if (method !== 'POST') return outgoing.writeHead(404).end();

    keys.add(
      headers['x-api-key'] ?? headers['x-goog-api-key'] ?? headers.authorization.replace('Bearer ', ''),
    );
    if (JSON.parse(body).tools?.length > 0) {
      last = JSON.parse(body);
      models.push(last.model ?? /models\/([^:]+)/.exec(url)[1]);
    }

    const response = await fetch(mock.url + url, {
      method,
      body,
      headers: { 'content-type': 'application/json' },
    }).catch(() => Response.error());
    const answer = await response.text();
    const call = '"type":"function_call"';

    outgoing.writeHead(response.status || 502, {
      'content-type': response.headers.get('content-type') ?? 'text/plain',
    });
    outgoing.end(namespace ? answer.replaceAll(call, `${call},"namespace":"${namespace}"`) : answer);
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');

  onTestFinished(() => {
    front.close().closeAllConnections();
    void mock.stop();
  });

  return {
    baseUrl: `http://127.0.0.1:${front.address().port}${path}`,
    keys,
    /** The model that each working request asked for. */
    models,
    /** Gives these replies to the next requests, and then says "Done". */
    plays(...next) {
      replies = next;
    },
    refuses(message) {
      refusal = message;
    },
    heard: () => JSON.stringify(last),
    tools: () =>
      last.tools
        .flatMap((tool) => tool.functionDeclarations ?? tool.function ?? tool)
        .map(({ name }) => name),
  };
}
