// Turns a swarm skill into a plan, once for each version, so that it runs the same way every time.

import { decodeText } from '../../config/decode.ts';
import {
  type Compiled,
  type Plan,
  type PlanStep,
  planStep,
  type Role,
  USUAL_BOUNDS,
} from '../../contracts/plan.ts';
import type { AskModel } from '../../models/models.ts';
import { type Models, ModelsDown, NoAnswer } from '../../models/models.ts';
import { bilingual, type Phrase } from '../../outbox/wording.ts';
import { readFrontMatter } from '../../roster/formats/front-matter.ts';
import { unique } from '../../roster/formats/loose.ts';
import { readRoleFile } from '../../roster/formats/role-file.ts';
import { slugOf } from '../../roster/formats/swarm.ts';
import { filesOf } from '../../roster/pack-store.ts';
import type { Version } from '../../roster/version.ts';
import { fromJson, toJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import { flawIn, MOST_STEPS } from '../flaws.ts';
import { readBind } from './bind.ts';
import { stepsByModel } from './by-model.ts';
import { readWorkflow, unplaced, type Workflow } from './workflow.ts';

const OWNER = { scope: 'roster', author: 'roster' };
const MOST_CRITERIA = 5;
const LONGEST_FILE = 100_000;

/** The text of a pack's file, or nothing. */
type Read = (path?: string) => string;

export class Compiler {
  constructor(
    private readonly db: Db,
    private readonly models: Models,
  ) {}

  async planOf(team: Version, signal: AbortSignal): Promise<Compiled> {
    const known = await this.stored(team);
    if (known) return known;

    const { compiled, lasts } = await this.compile(team, signal);
    if (!lasts) return compiled;

    // Of two that compile it at once, the first decides.
    await this.db
      .updateTable('packs')
      .set({ compiled: toJson(compiled) })
      .where('hash', '=', team.hash)
      .where('compiled', 'is', null)
      .execute();
    return (await this.stored(team)) ?? compiled;
  }

  private async stored({ hash }: Version): Promise<Compiled | undefined> {
    const row = await this.db
      .selectFrom('packs')
      .select('compiled')
      .where('hash', '=', hash)
      .executeTakeFirst();
    return row?.compiled ? fromJson(row.compiled) : undefined;
  }

  private async compile(team: Version, signal: AbortSignal): Promise<{ compiled: Compiled; lasts: boolean }> {
    const { id, roles = [], instructions } = team.card;
    const read = await this.reader(team);
    const text = read('workflow.md') || read(instructions[0]);

    const done = (from: Compiled['from'], workflow: Workflow, problem?: Phrase, lasts = true) => ({
      compiled: { plan: bound(workflow, roles, read), from, problem: problem && bilingual(problem) },
      lasts,
    });

    const written = readWorkflow(text, roles);
    const flaw = flawOf(written.steps, roles);
    if (!flaw) return done('workflow', written);

    const inTurn = { steps: oneAfterAnother(roles), acceptance: written.acceptance };
    const left = unplaced(inTurn.steps, roles);
    if (left.length > 0) return done('roles', inTurn, (w) => w.swarm.tooMany(MOST_STEPS, left));
    if (roles.length === 1 && written.steps.length === 0) return done('roles', inTurn);

    const ask: AskModel = (prompt) =>
      this.models.ask({
        ...prompt,
        purpose: 'card',
        tier: 'strong',
        owner: OWNER,
        expert: id,
        signal,
      });

    try {
      const answer = await stepsByModel(text, roles, (steps) => flawOf(steps, roles), ask);
      if ('steps' in answer) return done('model', { ...written, ...answer });
      return done('roles', inTurn, (w) => w.swarm.modelFailed(flaw(w), answer.flaw(w)));
    } catch (error) {
      if (!(error instanceof ModelsDown)) throw error;

      return error instanceof NoAnswer
        ? done('roles', inTurn, (w) => w.swarm.modelFailed(flaw(w), w.swarm.unreadable))
        : done('roles', inTurn, (w) => w.swarm.noModel(flaw(w)), false);
    }
  }

  private async reader({ hash, card: { instructions, roles = [] } }: Version): Promise<Read> {
    const files = await filesOf(this.db, hash, [...instructions, ...roles.flatMap(({ file }) => file ?? [])]);

    return (wanted) => {
      const file = files.find(({ path }) => path.toLowerCase() === wanted?.toLowerCase());
      try {
        return file ? readFrontMatter(decodeText(file.bytes).slice(0, LONGEST_FILE)).body : '';
      } catch {
        // It is not text, and admission has said that it is passed over.
        return '';
      }
    };
  }
}

function flawOf(steps: PlanStep[], roles: Role[]): Phrase | undefined {
  const members = new Map(roles.map(({ id }) => [id, { isTeam: false }]));
  const flaw = flawIn({ steps, acceptance: [], bounds: USUAL_BOUNDS }, members);

  const idle = unplaced(steps, roles);
  return idle.length > 0 && (!flaw || steps.length === 0) ? (w) => w.swarm.unplaced(idle) : flaw;
}

/** Nobody knows which of them matter, so each is shown and none holds up the rest. */
function oneAfterAnother(roles: Role[]): PlanStep[] {
  const ids = roles.map(({ id }) => slugOf(id));

  return roles.slice(0, MOST_STEPS).map(({ id, purpose }, at) =>
    planStep({
      id: slugOf(id),
      by: id,
      goal: purpose,
      needs: ids.slice(0, at),
      optional: true,
      shown: true,
    }),
  );
}

/** Adds what the role files and bind.md ask. */
function bound(workflow: Workflow, roles: Role[], read: Read): Plan {
  const { bounds, allowances, gates } = readBind(read('bind.md'), roles);

  const steps = workflow.steps.map((step) => {
    const { criteria, forbidden } = readRoleFile(read(roles.find(({ id }) => id === step.by)?.file));
    return {
      ...step,
      acceptance: unique([...step.acceptance, ...criteria]).slice(0, MOST_CRITERIA),
      forbidden: unique([...step.forbidden, ...forbidden]),
      allowance: { ...allowances.get(step.by), ...step.allowance },
    };
  });
  return { steps, bounds, acceptance: unique([...workflow.acceptance, ...gates]) };
}
