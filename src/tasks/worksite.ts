// Sets an expert up for one run, with its pack, its workspace and its tools, and has the work done and reviewed.

import type { Redact } from '../config/secrets.ts';
import type { Assignment, Outcome } from '../contracts/executor.ts';
import type { Report } from '../contracts/report.ts';
import type { Executors } from '../executors/choose.ts';
import { isLookup } from '../executors/lookup.ts';
import type { Models } from '../models/models.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import type { Ask } from '../review/judge.ts';
import { type Review, review } from '../review/review.ts';
import { unpack } from '../roster/pack-store.ts';
import type { Roster } from '../roster/roster.ts';
import type { Version } from '../roster/version.ts';
import type { Db } from '../store/schema.ts';
import type { Sandbox } from '../tools/sandbox.ts';
import type { Kit, Toolbox } from '../tools/toolbox.ts';
import { adviceField } from './advice.ts';
import { assignmentOf } from './assignment.ts';
import { evidenceOf } from './evidence.ts';
import type { Lease } from './lease.ts';
import type { Run } from './runs.ts';
import { requestSoFar, requestsOf } from './steering.ts';
import { openTranscript } from './transcript.ts';
import type { Workspaces } from './workspaces.ts';

export interface Equipment {
  db: Db;
  roster: Roster;
  toolbox: Toolbox;
  sandbox: Sandbox;
  executors: Executors;
  models: Models;
  workspaces: Workspaces;
  redact: Redact;
  /** The folder that packs are unpacked in. */
  packs: string;
  fileMegabytes: number;
}

export interface Worksite {
  execute(): Promise<Outcome>;
  review(report: Report): Promise<Review>;
}

export async function openWorksite(
  { db, roster, toolbox, sandbox, executors, models, workspaces, redact, packs, fileMegabytes }: Equipment,
  lease: Lease,
  { signal, progress, tell }: Pick<Assignment, 'signal' | 'progress' | 'tell'>,
): Promise<Worksite> {
  const { run } = lease;
  const { origin, brief } = run;

  const expert = await expertOf(run, roster);

  const fieldNow = async () =>
    run.step ? undefined : adviceField(expert.card, await requestsOf(db, run.task));
  const permissions = {
    ...expert.card.permissions,
    adviceOnly: run.trial || (await fieldNow()) !== undefined,
  };
  const card = { ...expert.card, permissions };

  const place = {
    pack: await unpack(db, expert, packs),
    workspace: await workspaces.prepare(run),
    signal,
  };
  const spender = { owner: origin, run: run.id, task: run.task, expert: card.id };
  const transcriptNow = () => openTranscript(db, lease, () => workspaces.placeInputs(run));

  async function execute(kit: Kit): Promise<Outcome> {
    const assignment = assignmentOf(
      db,
      lease,
      redact,
      kit,
      { ...origin, ...place },
      {
        brief: { ...brief, limits: [...brief.limits, ...kit.problems.map(redact)] },
        card,
        tier: { group: 'strong', effort: 'medium' },
        home: workspaces.executorHome(run),
        transcript: await transcriptNow(),
        progress,
        tell,
      },
    );
    if (!run.step) return executors.for({ ...expert, card }, spender).run(assignment);

    const { ok, text } = await assignment.call(run.step);
    return ok
      ? { kind: 'report', report: { text, files: [], sources: [], risks: [] } }
      : { kind: 'failure', reason: text };
  }

  const ask: Ask = (prompt) =>
    models.ask({ ...prompt, ...spender, purpose: 'review', groups: expert.models, signal });

  return {
    async execute() {
      const kit = await toolbox.open(card, place);
      const outcome = await execute(kit).finally(kit.close);
      if (outcome.kind !== 'report') return outcome;

      const { text, risks } = outcome.report;
      const advice = await fieldNow();
      const caution = advice ? `\n\n${WORDS[brief.language].advice[advice]}` : '';
      return {
        ...outcome,
        report: { ...outcome.report, text: text + caution, risks: [...risks, ...kit.problems] },
      };
    },

    async review(report) {
      const asked = { ...brief, request: await requestSoFar(db, run, 'heard') };
      // A check may look at what the expert could change, and changes nothing there itself.
      const launch = sandbox.launcher(
        { ...permissions, adviceOnly: true, readOnlyNetwork: true },
        expert.bundled,
      );
      const submission = {
        ...place,
        card,
        ...(await evidenceOf(db, workspaces, run)),
        brief: asked,
        report,
        launch,
        fileMegabytes,
        redact,
      };

      if (isLookup((await transcriptNow()).current)) return review(submission, 'lookup');
      return review(submission, models.available(expert.models) ? ask : undefined);
    },
  };
}

async function expertOf({ pack, expert }: Run, roster: Roster): Promise<Version> {
  const version = await roster.version(pack);
  if (!version) throw new Refusal((w) => w.failure.expertGone(expert ?? ''));
  return version;
}
