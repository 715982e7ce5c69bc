// A roster with no gateway around it, and a folder of packs to install from.

import { onTestFinished } from 'vitest';
import { openCore } from '../../src/app/core.ts';
import { openHome } from '../../src/config/home.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { WORDS } from '../../src/outbox/wording.ts';
import { silent } from './adapter.js';
import { folder } from './gateway.js';
import { newDatabase } from './store.js';

export const BY = { actor: 'test' };
export const said = (results) =>
  [results]
    .flat()
    .map(({ phrase }) => phrase(WORDS.en))
    .join('\n');

export async function rosterWith(files, config = {}) {
  const home = openHome(folder());
  const database = newDatabase();
  const core = await openCore(home, configSchema.parse({ sandbox: 'off', database, ...config }), silent);
  onTestFinished(() => core.store.close());

  const source = folder(files);
  return {
    ...core,
    home,
    database,
    source,
    expert: (id = 'it') => core.roster.get(id),
    routed: async (text) => (await core.dispatcher.dispatch(text, 'slack:U1')).choice?.expert.card.id,
    install: async (options, from = source) =>
      said(await core.installer.install(from, { ...BY, ...options })),
    apply: async (action, target = 'it', options = {}) =>
      said(await core.rosterAdmin.apply(action, [target], { ...BY, ...options })),
  };
}
