// Wires the roster's administration to what it needs from the rooms below it.

import type { Logger } from 'pino';
import type { Home } from '../config/home.ts';
import type { Redact } from '../config/secrets.ts';
import type { Config } from '../contracts/config.ts';
import type { Executors } from '../executors/choose.ts';
import { Embedder } from '../models/embedder.ts';
import type { Models } from '../models/models.ts';
import { withoutKeys } from '../review/secrets.ts';
import { RosterAdmin } from '../roster/admin.ts';
import { installBundled } from '../roster/bundled.ts';
import { Completer } from '../roster/completion.ts';
import { exportedFiles } from '../roster/export.ts';
import { healthOf } from '../roster/health.ts';
import { Installer } from '../roster/installer.ts';
import { Lifecycle } from '../roster/lifecycle.ts';
import { OwnFolder } from '../roster/own-folder.ts';
import { type Probes, Promotion } from '../roster/promotion.ts';
import { type Expert, Roster } from '../roster/roster.ts';
import { strays } from '../routing/drift.ts';
import { Indexer } from '../routing/indexer.ts';
import type { Store } from '../store/store.ts';
import { tryOut } from '../tasks/trial.ts';
import { TeamAdmin } from '../teams/admin.ts';
import { evolutionsFile, recordsOf } from '../teams/evolution/records.ts';
import { Compiler } from '../teams/swarm/compile.ts';
import type { Sandbox } from '../tools/sandbox.ts';
import type { Toolbox } from '../tools/toolbox.ts';

interface Parts {
  store: Store;
  models: Models;
  toolbox: Toolbox;
  sandbox: Sandbox;
  executors: Executors;
  redact: Redact;
}

const MOST_RIVALS = 12;
const LOOK_FOR_SOURCES_MS = 30_000;

export async function openRoster(parts: Parts, home: Home, config: Config, log: Logger) {
  const { store, models, toolbox, redact } = parts;
  const { db } = store;
  const hub = config.skillhub.baseUrl;

  const roster = new Roster(db, config.experts);
  const lifecycle = new Lifecycle(store, roster);
  await roster.refresh();
  await installBundled(roster, lifecycle);

  const embedder = config.embeddings && new Embedder(db, config.embeddings, config.timezone, log);
  const indexer = new Indexer(db, roster, home.routing, embedder, log);

  const probes: Probes = {
    tryOut: (version, smoke) =>
      tryOut({ ...parts, db, packs: home.packs, secrets: config.secrets }, version, smoke),

    // Only the cards that its examples come near can take them, and so the replay is quick in any roster.
    async strays(serving, next) {
      const { router } = await indexer.current();
      const near = new Set(
        serving.examples.flatMap((example) =>
          router
            .route(example)
            .candidates.slice(0, 5)
            .map(({ id }) => id),
        ),
      );
      return strays(
        [...near].slice(0, MOST_RIVALS).flatMap((id) => roster.get(id)?.card ?? []),
        serving,
        next,
      );
    },
  };
  const completer = new Completer(db, roster, lifecycle, models);
  const promotion = new Promotion(roster, lifecycle, probes, completer);
  const installer = new Installer(roster, lifecycle, promotion, toolbox.names, hub);
  const compiler = new Compiler(db, models);

  return {
    roster,
    indexer,
    installer,
    completer,
    rosterAdmin: new RosterAdmin(db, roster, lifecycle, promotion, installer),
    ownFolder: new OwnFolder(db, installer, home.experts),
    compiler,
    teams: new TeamAdmin({ store, roster, compiler, installer, lifecycle, promotion, redact }),

    async exported(expert: Expert) {
      const records = expert.card.roles ? await recordsOf(db, expert) : [];
      const newer = records.length > 0 ? [await evolutionsFile(db, expert, records)] : [];
      return exportedFiles(db, expert, (text) => withoutKeys(redact(text)), newer);
    },

    async rosterHealth() {
      const { hasGone } = await import('../roster/sources/gone.ts');
      const signal = AbortSignal.timeout(LOOK_FOR_SOURCES_MS);
      return healthOf(db, roster.all, Date.now(), (source) =>
        hasGone(source, { hub, signal }).catch(() => false),
      );
    },
  };
}
