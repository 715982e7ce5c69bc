// Validation's trial of an expert: are its dependencies there, and do its smoke requests work? No task is made.

import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Config } from '../contracts/config.ts';
import type { Outcome } from '../contracts/executor.ts';
import type { Manifest } from '../contracts/expert.ts';
import { languageOf, oneLine } from '../contracts/text.ts';
import { fold } from '../memory/terms.ts';
import type { Phrase } from '../outbox/wording.ts';
import { programsOf } from '../roster/admission.ts';
import { unpack } from '../roster/pack-store.ts';
import type { Version } from '../roster/version.ts';
import { callTool } from '../tools/call.ts';
import { isInstalled } from '../tools/program.ts';
import { writeBrief } from './brief.ts';
import type { Equipment } from './worksite.ts';

type Means = Pick<Equipment, 'db' | 'packs' | 'toolbox' | 'sandbox' | 'executors' | 'models'> &
  Pick<Config, 'secrets'>;

const SMOKE_MINUTES = 3;
const NOBODY = { scope: 'trial', author: 'trial' };

/** For a model expert with no test of its own. It shows that its prompt and tools suit the model. */
const PLAIN_SMOKE = { request: 'Say in one sentence what you can do. Use no tool but report.' };

export async function tryOut(
  means: Means,
  expert: Version,
  smoke: Manifest['smoke'],
): Promise<{ problem?: Phrase; skipped?: Phrase }> {
  const { card } = expert;
  const mayUseModel = card.executor.includes('model');
  const onlyModel = card.executor.every((choice) => choice === 'model');

  const lacking = await lackOf(means, expert);
  if (lacking) return { problem: lacking };

  // With no model to fall back on, it could be activated but never work.
  const refused = !mayUseModel && programsOf(card).length > 0 && means.sandbox.obstacle(expert.bundled);
  if (refused) return { problem: refused };
  if (onlyModel && !means.models.available(expert.models)) return { skipped: (w) => w.roster.smokeSkipped };

  for (const test of smoke.length === 0 && onlyModel ? [PLAIN_SMOKE] : smoke) {
    const problem = means.executors.obstacle(expert) ?? (await trySmoke(means, expert, test));
    if (problem) return { problem: (w) => w.roster.smokeFailed(oneLine(test.request, 60), problem(w)) };
  }
  return {};
}

/** The first thing that it depends on and this server lacks. */
async function lackOf({ db, packs, secrets }: Means, expert: Version): Promise<Phrase | undefined> {
  const { needs } = expert.card;
  if (needs.systems.length > 0 && !needs.systems.includes(process.platform))
    return (w) => w.roster.otherSystem(needs.systems);

  const unset = needs.secrets.filter((name) => !Object.hasOwn(secrets, name));
  if (unset.length > 0) return (w) => w.roster.noSecrets(unset);

  for (const choices of [
    ...programsOf(expert.card, false).map((argv) => argv.slice(0, 1)),
    ...needs.programs,
  ]) {
    const pack = await unpack(db, expert, packs);
    const found = await Promise.all(choices.map((program) => isInstalled(program, pack)));
    if (!found.includes(true)) return (w) => w.check.notInstalled(choices.join(' / '));
  }
  return undefined;
}

async function trySmoke(
  { db, packs, toolbox, executors }: Means,
  expert: Version,
  { request, expect = '' }: Manifest['smoke'][number],
): Promise<Phrase | undefined> {
  // Nobody is there to approve anything, so it may change nothing outside.
  const card = { ...expert.card, permissions: { ...expert.card.permissions, adviceOnly: true } };
  const pack = await unpack(db, expert, packs);
  const language = languageOf(request) ?? 'en';
  const workspace = await realpath(await mkdtemp(join(tmpdir(), 'skillmoe-trial-')));
  const signal = AbortSignal.timeout(SMOKE_MINUTES * 60_000);
  const tools = toolbox.granted(card.permissions);
  let outcome: Outcome;

  try {
    outcome = await executors.for({ ...expert, card }, { owner: NOBODY, expert: card.id }).run({
      brief: writeBrief({ request }, card, language),
      card,
      pack,
      workspace,
      home: `${workspace}.home`,
      tier: { group: 'strong', effort: 'low' },
      tell: async () => {},
      tools,
      signal,
      transcript: { earlier: [], current: [], append: async () => {}, hear: async () => [] },
      call: (step) =>
        callTool(tools, step, { ...NOBODY, callKey: workspace + step.id, language, workspace, pack, signal }),
      record: (_step, _effect, work) => work(),
      progress: () => {},
    });
  } catch (error) {
    if (signal.aborted) return (w) => w.failure.overtime(SMOKE_MINUTES);
    throw error;
  } finally {
    await rm(workspace, { recursive: true, force: true });
  }

  if (outcome.kind === 'failure' || outcome.kind === 'outage') return () => outcome.reason;

  if (outcome.kind === 'wait' && outcome.wait.for !== 'answer') return () => outcome.wait.question;

  const said = outcome.kind === 'report' ? outcome.report.text : outcome.wait.question;
  return fold(said).includes(fold(expect))
    ? undefined
    : (w) => w.roster.smokeLacks(expect, oneLine(said, 120));
}
