// Calls tools as a model would, with no run behind them.

import { callTool } from '../../src/tools/call.ts';

export function calling(tools, place = {}) {
  const caller = { workspace: '/nowhere', language: 'en', signal: new AbortController().signal, ...place };
  const named = (name) => tools.find((tool) => tool.name === name);

  return {
    caller,
    named,
    call: (tool, input) => callTool(tools, { id: '1', tool, input }, caller),
    /** What the tool throws, which `call` turns into text. */
    thrown: (name, input) =>
      named(name)
        .run(named(name).input.parse(input), caller)
        .then(
          (text) => Promise.reject(new Error(`it succeeded: ${text}`)),
          (error) => error,
        ),
  };
}
