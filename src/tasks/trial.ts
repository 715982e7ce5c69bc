// Validation's trial of an expert: are its dependencies there, and do its smoke requests work? No task is made.

import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Config } from '../contracts/config.ts';
import type { Site } from '../contracts/executor.ts';
import type { Manifest } from '../contracts/expert.ts';
import { languageOf, oneLine } from '../contracts/text.ts';
import type { Tier } from '../contracts/tier.ts';
import { MINUTE_MS } from '../contracts/units.ts';
import { fold } from '../memory/terms.ts';
import type { Phrase } from '../outbox/wording.ts';
import { programsOf } from '../roster/admission/requests.ts';
import { unpack } from '../roster/pack-store.ts';
import type { Version } from '../roster/version.ts';
import { callTool } from '../tools/call.ts';
import { isInstalled } from '../tools/program.ts';
import { writeBrief } from './brief.ts';
import type { Equipment } from './runner/worksite.ts';

type Means = Pick<Equipment, 'db' | 'packs' | 'toolbox' | 'sandbox' | 'executors' | 'models'> &
  Pick<Config, 'secrets'>;

const SMOKE_MINUTES = 3;
const TIER: Tier = { group: 'strong', effort: 'low' };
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

  const hasAgent = card.executor.some((choice) => choice !== 'model' && 'acp' in choice);
  const stalled =
    hasAgent && (await onTrial(means, expert, (site) => means.executors.tryAgents(expert, site)));
  if (stalled) return { problem: stalled };

  // Nobody is there to approve anything, so it may change nothing outside.
  const adviser = { ...expert, card: { ...card, permissions: { ...card.permissions, adviceOnly: true } } };
  if (smoke.length > 0 && means.executors.usesAgent(expert) && !means.executors.usesAgent(adviser))
    return { skipped: (w) => w.agent.smokeSkipped };

  for (const test of smoke.length === 0 && onlyModel ? [PLAIN_SMOKE] : smoke) {
    const problem =
      means.executors.obstacle(expert) ??
      (await onTrial(means, adviser, (site) => trySmoke(means, adviser, test, site)));
    if (problem && test === PLAIN_SMOKE) return { problem: (w) => w.roster.trialFailed(problem(w)) };
    if (problem) return { problem: (w) => w.roster.smokeFailed(oneLine(test.request, 60), problem(w)) };
  }
  return {};
}

/** Why it cannot work on this server, if it cannot. It starts the expert's agents and servers, and asks no model. */
export async function unmetNeed(means: Means, expert: Version): Promise<Phrase | undefined> {
  const { executors, toolbox } = means;
  const usesAgent = executors.usesAgent(expert);

  const lacking = (await lackOf(means, expert)) ?? executors.obstacle(expert);
  if (lacking || (!usesAgent && expert.card.permissions.mcp.length === 0)) return lacking;

  return onTrial(means, expert, async (site) => {
    const { problems, close } = await toolbox.open(expert.card, site);
    await close();

    if (problems.length > 0) return () => problems.join(' ');
    return usesAgent ? executors.tryAgents(expert, site) : undefined;
  });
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

/** Gives the expert a place that is removed afterwards, and a time limit. */
async function onTrial(
  { db, packs }: Means,
  expert: Version,
  attempt: (site: Site) => Promise<Phrase | undefined>,
): Promise<Phrase | undefined> {
  const pack = await unpack(db, expert, packs);
  const root = await realpath(await mkdtemp(join(tmpdir(), 'skillmoe-trial-')));
  const [workspace, home] = [join(root, 'workspace'), join(root, 'home')];
  const signal = AbortSignal.timeout(SMOKE_MINUTES * MINUTE_MS);

  try {
    await mkdir(workspace);
    return await attempt({ card: expert.card, pack, workspace, home, tier: TIER, signal });
  } catch (error) {
    if (signal.aborted) return (w) => w.failure.overtime(SMOKE_MINUTES);
    throw error;
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}

async function trySmoke(
  { toolbox, executors }: Means,
  expert: Version,
  { request, expect = '' }: Manifest['smoke'][number],
  site: Site,
): Promise<Phrase | undefined> {
  const { card, workspace, pack, signal } = site;
  const language = languageOf(request) ?? 'en';
  const tools = toolbox.granted(card.permissions);

  const outcome = await executors.for(expert, { owner: NOBODY, expert: card.id }).run({
    ...site,
    brief: writeBrief({ request }, card, language),
    tools,
    transcript: { earlier: [], current: [], append: async () => {}, hear: async () => [] },
    call: (step) =>
      callTool(tools, step, { ...NOBODY, callKey: workspace + step.id, language, workspace, pack, signal }),
    callApproved: async () => ({ ok: false, text: 'Not done: this is a trial, with nobody to approve it.' }),
    record: (_step, _effect, work) => work(),
    note: async () => {},
    changedOutside: async () => false,
    tell: async () => {},
    progress: () => {},
  });

  if (outcome.kind === 'outage') return (w) => w.roster.noModelForTrial;
  if (outcome.kind === 'failure') return () => outcome.reason;

  if (outcome.kind === 'wait' && outcome.wait.for !== 'answer') return () => outcome.wait.question;

  const said = outcome.kind === 'report' ? outcome.report.text : outcome.wait.question;
  return fold(said).includes(fold(expect))
    ? undefined
    : (w) => w.roster.smokeLacks(expect, oneLine(said, 120));
}
