// Validation's trial of an expert: are its programs there, and do its smoke requests work? No task is made.

import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Outcome } from '../contracts/executor.ts';
import type { Manifest } from '../contracts/expert.ts';
import { languageOf, oneLine } from '../contracts/text.ts';
import { fold } from '../memory/terms.ts';
import type { Phrase } from '../outbox/wording.ts';
import { programsOf } from '../roster/admission.ts';
import { unpack } from '../roster/pack-store.ts';
import type { Version } from '../roster/roster.ts';
import { callTool } from '../tools/call.ts';
import { isInstalled } from '../tools/program.ts';
import { writeBrief } from './brief.ts';
import type { Equipment } from './worksite.ts';

type Means = Pick<Equipment, 'db' | 'packs' | 'toolbox' | 'sandbox' | 'executors'>;

const SMOKE_MINUTES = 3;
const NOBODY = { scope: 'trial', author: 'trial' };

/** What stops this version from working, if anything does. */
export async function tryOut(means: Means, expert: Version): Promise<Phrase | undefined> {
  const pack = await unpack(means.db, expert.hash, means.packs);

  for (const [program = ''] of programsOf(expert.card, false)) {
    if (!(await isInstalled(program, pack))) return (w) => w.check.notInstalled(program);
  }

  // With no model to fall back on, it could be activated but never work.
  const { executor } = expert.card;
  const refused =
    !executor.includes('model') &&
    programsOf(expert.card).length > 0 &&
    means.sandbox.obstacle(expert.bundled);
  if (refused) return refused;

  for (const smoke of expert.card.smoke) {
    const problem = means.executors.obstacle(expert) ?? (await trySmoke(means, expert, pack, smoke));
    if (problem) return (w) => w.roster.smokeFailed(oneLine(smoke.request, 60), problem(w));
  }
  return undefined;
}

async function trySmoke(
  { toolbox, executors }: Means,
  expert: Version,
  pack: string,
  { request, expect = '' }: Manifest['smoke'][number],
): Promise<Phrase | undefined> {
  // Nobody is there to approve anything, so it may change nothing outside.
  const card = { ...expert.card, permissions: { ...expert.card.permissions, adviceOnly: true } };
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
