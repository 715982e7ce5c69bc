// What an admin can do to the roster, in the same words from a chat and from the command line.

import { type Phrase, Refusal } from '../outbox/wording.ts';
import { admissionOf } from './admission.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { Pack } from './pack.ts';
import type { Expert, Roster } from './roster.ts';
import { packsIn } from './source.ts';

/** What became of one expert or one pack. */
export interface Result {
  id?: string;
  ok: boolean;
  phrase: Phrase;
}

export interface Options {
  actor: string;
  activate?: boolean;
  grant?: boolean;
  reason?: string;
}

export const ACTIONS = [
  'validate',
  'activate',
  'deactivate',
  'grant',
  'revoke',
  'quarantine',
  'update',
  'rollback',
  'remove',
] as const;
export type Action = (typeof ACTIONS)[number];

export class RosterAdmin {
  constructor(
    private readonly roster: Roster,
    private readonly lifecycle: Lifecycle,
  ) {}

  async install(source: string, options: Options): Promise<Result[]> {
    const results: Result[] = [];

    for await (const found of packsIn(source)) {
      if ('pack' in found)
        results.push(await attempt(found.pack.card.id, () => this.admit(found.pack, options)));
      else results.push({ ok: false, phrase: (w) => w.roster.unreadable(found.problem) });
    }
    return results;
  }

  /** A target is an expert's name, or `--pending` or `--validated` for all in that state. One failure stops no other. */
  async apply(action: Action, targets: string[], options: Options): Promise<Result[]> {
    const names = targets.flatMap((target) => {
      if (!/^--(pending|validated)$/.test(target)) return [target];
      return this.roster.all.filter(({ state }) => `--${state}` === target).map(({ card }) => card.id);
    });

    const results: Result[] = [];
    for (const name of names) results.push(await attempt(name, () => this.act(action, name, options)));
    return results;
  }

  private async act(action: Action, name: string, options: Options): Promise<Phrase> {
    const expert = this.roster.named(name);
    const { id } = expert.card;

    if (action === 'update') return this.update(expert, options);
    if (action === 'activate' && options.grant) await this.lifecycle.grant(expert, options.actor);

    await this.lifecycle[action](this.roster.named(id), options.actor, options.reason ?? '');
    return (w) => w.roster.did[action](id);
  }

  /** Reads the expert's source again. A version that asks for nothing takes over once it has passed. */
  private async update({ card, source, bundled, state }: Expert, options: Options): Promise<Phrase> {
    if (bundled) throw new Refusal((w) => w.roster.bundled(card.id));

    for await (const found of packsIn(source)) {
      if ('problem' in found) throw new Refusal((w) => w.roster.unreadable(found.problem));
      if (found.pack.card.id === card.id)
        return this.admit(found.pack, { ...options, activate: state === 'active' });
    }
    throw new Refusal((w) => w.roster.noPack(source));
  }

  private async admit(pack: Pack, { actor, activate, grant }: Options): Promise<Phrase> {
    const { id, version } = pack.card;
    const changed = await this.lifecycle.install(pack, actor);
    const current = () => this.roster.named(id);

    const { findings = [], granted } = (await this.roster.version(pack.hash)) ?? {};
    const admission = admissionOf(findings);
    const found: Phrase = (w) =>
      findings
        .filter(({ level }) => level !== 'note')
        .map(({ text }) => text[w.language])
        .join(' ');

    if (admission === 'quarantine') throw new Refusal((w) => w.roster.cannotPass(id, found(w)));
    if (grant) await this.lifecycle.grant(current(), actor);
    if (admission === 'review' && !grant && !granted)
      return (w) => w.roster.awaitsGrant(id, version, found(w));
    if (activate) await this.lifecycle.activate(current(), actor);

    const { state, next, card } = current();
    if (next) return (w) => w.roster.waitsBeside(id, version, card.version);
    if (state === 'pending') return (w) => w.roster.installedPending(id, version);
    return (w) => (changed ? w.roster.installed : w.roster.unchanged)(id, version, w.expertState[state]);
  }
}

async function attempt(id: string, work: () => Promise<Phrase>): Promise<Result> {
  try {
    return { id, ok: true, phrase: await work() };
  } catch (error) {
    if (error instanceof Refusal) return { id, ok: false, phrase: error.phrase };
    throw error;
  }
}
