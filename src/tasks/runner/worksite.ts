// Sets an expert up for one run, with its pack, its workspace and its tools, and has the work done and reviewed.

import type { Redact } from '../../config/secrets.ts';
import type { Assignment, Outcome } from '../../contracts/executor.ts';
import type { Report } from '../../contracts/report.ts';
import type { Executors } from '../../executors/choose.ts';
import { isLookup } from '../../executors/lookup.ts';
import type { AskModel, Models } from '../../models/models.ts';
import { Refusal, WORDS } from '../../outbox/wording.ts';
import type { Review } from '../../review/review.ts';
import { unpack } from '../../roster/pack-store.ts';
import { roleCard } from '../../roster/roles.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Version } from '../../roster/version.ts';
import type { Db } from '../../store/schema.ts';
import type { Sandbox } from '../../tools/sandbox.ts';
import type { Kit, Toolbox } from '../../tools/toolbox.ts';
import { orNothing } from '../../workspaces/git.ts';
import { gitTools } from '../../workspaces/git-tools.ts';
import { handIn, subjectOf } from '../../workspaces/hand-in.ts';
import { groundsOf } from '../brief.ts';
import type { Crew } from '../crew/crew.ts';
import { allowanceReached } from '../family.ts';
import { notesFor } from '../remember.ts';
import type { Run } from '../runs.ts';
import { withheldActs } from '../schedules/unattended.ts';
import { requestSoFar, requestsOf } from '../steering.ts';
import type { Tasks } from '../tasks.ts';
import { settleTier } from '../tiers/tiers.ts';
import { settle } from '../workspace/settle.ts';
import type { Sources } from '../workspace/sources.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import { adviceField } from './advice.ts';
import { assignmentOf } from './assignment.ts';
import { evidenceOf } from './evidence.ts';
import type { Lease } from './lease.ts';
import { lookupTools, mayBeLookup } from './lookup.ts';
import { openTranscript } from './transcript.ts';

export interface Equipment {
  db: Db;
  roster: Roster;
  toolbox: Toolbox;
  sandbox: Sandbox;
  executors: Executors;
  models: Models;
  crew: Crew;
  tasks: Tasks;
  sources: Sources;
  workspaces: Workspaces;
  redact: Redact;
  /** The folder that packs are unpacked in. */
  packs: string;
  fileMegabytes: number;
}

interface Worksite {
  execute(): Promise<Outcome>;
  review(report: Report): Promise<Review>;
}

export async function openWorksite(
  equipment: Equipment,
  lease: Lease,
  { signal, progress, tell }: Pick<Assignment, 'signal' | 'progress' | 'tell'>,
): Promise<Worksite> {
  const { db, roster, toolbox, sandbox, executors, models, workspaces, redact } = equipment;
  const { origin, brief, shortcut, root, trial } = lease.run;
  const w = WORDS[brief.language];

  await roster.refresh();
  const expert = await expertOf(lease.run, roster);
  const fieldNow = async () =>
    shortcut ? undefined : adviceField(expert.card, await requestsOf(db, lease.run));
  const permissions = { ...expert.card.permissions, adviceOnly: trial || (await fieldNow()) !== undefined };
  const card = { ...expert.card, permissions };

  const run = await settle(equipment, lease, { ...expert, card }, signal);
  const { path: workspace, clone } = await workspaces.prepare(run, signal);
  const place = { pack: await unpack(db, expert, equipment.packs), workspace, signal };

  const notes = shortcut ? '' : await notesFor(db, run, card);
  const spender = { owner: origin, run: run.id, task: root, expert: card.id };
  const transcriptNow = () => openTranscript(db, lease, () => workspaces.placeInputs(run));

  async function execute(kit: Kit): Promise<Outcome> {
    const git = (clone ? gitTools(clone, redact) : []).filter(
      ({ name, effect }) =>
        permissions.tools.includes(name) && !(permissions.adviceOnly && effect === 'outside'),
    );

    const quick = mayBeLookup(run, card) ? lookupTools(kit.offered, card) : [];

    const assignment = assignmentOf(
      db,
      lease,
      redact,
      { ...kit, offered: [...kit.offered, ...git] },
      { ...origin, ...place, repo: clone?.source },
      {
        brief: {
          ...brief,
          background: `${notes}\n${brief.background}`.trim(),
          limits: [...brief.limits, ...groundsOf(run), ...kit.problems.map(redact)],
        },
        card,
        lookupTools: quick,
        tier: await settleTier(db, lease, card, quick.length > 0),
        home: workspaces.executorHome(run),
        transcript: await transcriptNow(),
        progress,
        tell,
      },
    );
    // Work that is done is still reviewed, so the allowance bounds the expert alone.
    const allowance = run.parent ? () => allowanceReached(db, run) : undefined;
    if (!shortcut) return executors.for({ ...expert, card }, { ...spender, allowance }).run(assignment);

    const { ok, text } = await assignment.call(shortcut);
    return ok
      ? { kind: 'report', report: { text, files: [], sources: [], risks: [] } }
      : { kind: 'failure', reason: text };
  }

  const ask: AskModel = (prompt) =>
    models.ask({ ...prompt, ...spender, purpose: 'review', groups: expert.models, signal });

  return {
    async execute() {
      const kit = await toolbox.open(card, place);
      const outcome = await execute(kit)
        .finally(kit.close)
        .finally(() => workspaces.leave(run));
      if (outcome.kind !== 'report') return outcome;

      const advice = await fieldNow();
      const text = outcome.report.text + (advice ? `\n\n${w.advice[advice]}` : '');

      const leftBehind = run.folder && run.number - run.reworks === 1 && (await clone?.leftWorkBehind());
      const missing = (await clone?.missingSubmodules()) ?? [];
      const withheld = await withheldActs(db, run);
      const risks = [
        ...outcome.report.risks,
        ...kit.problems,
        ...(withheld.length > 0 ? [w.schedule.withheld(withheld)] : []),
        ...(leftBehind ? [w.repo.workLeftBehind] : []),
        ...(missing.length > 0 ? [w.repo.submodulesMissing(missing)] : []),
      ];
      return { ...outcome, report: { ...outcome.report, text, risks } };
    },

    async review(report) {
      const changes = clone && (await handIn(clone, redact(subjectOf(report.text, brief.goal))));

      // A check may look at what the expert could change, and changes nothing there itself. One that comes with the
      // product needs no sandbox, unless a program or a repository could have laid a trap for it.
      const trusted = expert.bundled && !clone && (!permissions.shell || sandbox.obstacle() !== undefined);
      const launch = sandbox.launcher({ ...permissions, adviceOnly: true, readOnlyNetwork: true }, trusted);

      const submission = {
        ...place,
        ...(await evidenceOf(db, workspaces, run, notes)),
        brief: { ...brief, request: await requestSoFar(db, run, 'heard') },
        card,
        report,
        changes,
        launch,
        redact,
        fileMegabytes: equipment.fileMegabytes,
      };

      const { review } = await import('../../review/review.ts');
      const judge = models.available(expert.models) ? ask : undefined;
      const reviewed = await review(submission, isLookup((await transcriptNow()).current) ? 'lookup' : judge);

      if (changes && !changes.fault) await clone.tidy().catch(orNothing);
      return reviewed;
    },
  };
}

async function expertOf({ pack, expert, part }: Run, roster: Roster): Promise<Version> {
  const version = await roster.version(pack);
  const card = version && part?.role ? roleCard(version.card, part.role) : version?.card;
  if (!version || !card) throw new Refusal((w) => w.failure.expertGone(expert ?? ''));
  return { ...version, card };
}
