// Sets an expert up for one run, with its pack, its workspace and its tools, and has the work done and reviewed.

import type { Redact } from '../config/secrets.ts';
import type { Assignment, Outcome, Step } from '../contracts/executor.ts';
import type { Report } from '../contracts/report.ts';
import type { Caller } from '../contracts/tool.ts';
import type { Executors } from '../executors/choose.ts';
import type { Models } from '../models/models.ts';
import { Refusal } from '../outbox/wording.ts';
import type { Ask } from '../review/judge.ts';
import { type Review, review } from '../review/review.ts';
import { unpack } from '../roster/pack-store.ts';
import type { Roster } from '../roster/roster.ts';
import type { Db } from '../store/schema.ts';
import type { Sandbox } from '../tools/sandbox.ts';
import { callTool, type Toolbox } from '../tools/toolbox.ts';
import { evidenceOf } from './evidence.ts';
import type { Lease } from './lease.ts';
import { record } from './ledger.ts';
import { requestSoFar } from './steering.ts';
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
  signal: AbortSignal,
  progress: (text: string) => void,
): Promise<Worksite> {
  const { run } = lease;
  const { origin, brief } = run;

  const expert = await roster.version(run.pack);
  if (!expert) throw new Refusal((w) => w.failure.expertGone(run.expert ?? ''));

  const { card } = expert;
  const pack = await unpack(db, expert.hash, packs);
  const workspace = await workspaces.prepare(run);
  const tools = toolbox.granted(card.permissions);
  const spender = { owner: origin, run: run.id, task: run.task, expert: card.id };

  const caller = (step: Step): Caller => ({
    ...origin,
    callKey: `${run.id}:${step.id}`,
    workspace,
    pack,
    signal,
  });
  const assignment = {
    brief,
    card,
    pack,
    workspace,
    tools,
    progress,
    signal,
    transcript: await openTranscript(db, lease, () => workspaces.placeInputs(run)),
    record: (step, effect, work) => record(lease, redact, step, effect, work),
    call(step) {
      const effect = tools.find(({ name }) => name === step.tool)?.effect ?? 'read';
      return record(lease, redact, step, effect, () => callTool(tools, step, caller(step)));
    },
  } satisfies Assignment;

  const ask: Ask = (prompt) =>
    models.ask({ ...prompt, ...spender, purpose: 'review', groups: expert.models, signal });

  return {
    async execute() {
      if (!run.step) return executors.for(expert, spender).run(assignment);

      const { ok, text } = await assignment.call(run.step);
      return ok
        ? { kind: 'report', report: { text, files: [], sources: [], risks: [] } }
        : { kind: 'failure', reason: text };
    },
    async review(report) {
      const asked = { ...brief, request: await requestSoFar(db, run, 'heard') };
      // A check may look at what the expert could change, and changes nothing there itself.
      const launch = sandbox.launcher({ ...card.permissions, adviceOnly: true }, expert.bundled);
      const submission = {
        ...assignment,
        ...(await evidenceOf(db, workspaces, run)),
        brief: asked,
        report,
        launch,
        fileMegabytes,
        redact,
      };
      return review(submission, models.available(expert.models) ? ask : undefined);
    },
  };
}
