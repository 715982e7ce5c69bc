// Sets the scripted agent up as the configuration would a real one.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from './gateway.js';

/** Each turn is a function or its source. It runs in the agent's process, so it can close over nothing. */
export function scriptedAgent(...turns) {
  const installation = folder({
    'agent.mjs': readFileSync(new URL('acp-agent.js', import.meta.url)),
    'script.mjs': `export default [${turns.join(',\n')}];`,
  });

  return {
    command: ['node', join(installation, 'agent.mjs'), join(installation, 'script.mjs')],
    read: [installation],
  };
}
