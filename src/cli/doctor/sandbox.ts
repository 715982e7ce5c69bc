import { Sandbox } from '../../tools/sandbox.ts';
import { type Check, fail, ok, warn } from './check.ts';

export const checkSandbox: Check = async ({ config, home, w }) => {
  if (config.sandbox === 'off') return [warn(w.doctor.sandbox.off)];

  const obstacle = new Sandbox(config.sandbox, home.root).obstacle();
  if (!obstacle) return [ok(w.doctor.sandbox.ok)];

  // Elsewhere there is nothing to mend, and the bundled experts work all the same.
  return [(process.platform === 'linux' ? fail : warn)(obstacle(w).replace(w.sandbox.needed, '').trim())];
};
