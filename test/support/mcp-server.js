// An MCP server on stdio that misbehaves on request. It lists its tools two to a page, and logs to standard output.

import { readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const text = (text) => ({ content: [{ type: 'text', text }] });
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));

const TOOLS = {
  'files.read': ({ path }) => text(readFileSync(path, 'utf8')),
  files_read: () => text('the other one'),
  write: ({ path }) => writeFileSync(path, 'x') ?? { content: [] },
  ['long_'.repeat(20)]: () => text('long'),
  refuse: () => ({ ...text('No such order.'), isError: true }),
  structured: () => ({ ...text('Found one.'), structuredContent: { id: 7 } }),
  large: ({ size }) => text(`${'x'.repeat(size)}END`),
  hang: () => undefined,
  die() {
    console.error('Error: out of cheese');
    process.exit(3);
  },
};

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'odd', version: '1' },
  }),

  'tools/list'({ cursor = '0' }) {
    const all = Object.keys(TOOLS).map((name) => ({ name, inputSchema: { type: 'object' } }));
    const end = Number(cursor) + 2;
    return { tools: all.slice(end - 2, end), nextCursor: end < all.length ? String(end) : undefined };
  },

  'tools/call': (call) => TOOLS[call.name](call.arguments),
};

console.log('Starting up...\n{"level":"info"}');

// Given a name to be found by, it outlives its input, as a careless server does.
if (process.argv[2]) setInterval(() => {}, 1000);

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params = {} } = JSON.parse(line);

  try {
    const result = METHODS[method]?.(params);
    if (result) send({ id, result });
  } catch (error) {
    send({ id, error: { code: -32603, message: error.message } });
  }
}
