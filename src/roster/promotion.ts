// What stands between a version and traffic: its findings, its grant, a trial, and for an update, a replay.

import type { Card } from '../contracts/expert.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';
import type { Completer } from './completion.ts';
import { describeFindings, grantNeeded, permissionChange } from './describe.ts';
import { clashesOf } from './health.ts';
import type { Agent, Lifecycle } from './lifecycle.ts';
import { routine } from './results.ts';
import type { Expert, Roster } from './roster.ts';
import { standingFindings, type Version } from './version.ts';

/** What the roster needs from the rooms below it. */
export interface Probes {
  /** Checks a version's dependencies, and runs these smoke tests on it. */
  tryOut(version: Version, smoke: Card['smoke']): Promise<{ problem?: Phrase; skipped?: Phrase }>;
  /** Those of the serving card's examples that find it now, and would not find the next one. */
  strays(serving: Card, next: Card): Promise<string[]>;
}

export interface Wishes extends Agent {
  grant?: boolean;
  /** The admin named this very expert for activation, which settles a high risk or a drift. */
  explicit?: boolean;
}

export class Promotion {
  constructor(
    private readonly roster: Roster,
    private readonly lifecycle: Lifecycle,
    private readonly probes: Probes,
    private readonly completer: Completer,
  ) {}

  /** This is also the way out of a quarantine. */
  async validate(expert: Expert, by: Agent): Promise<Phrase[]> {
    const { id } = expert.card;
    const version = await this.admitted(expert);

    const { problem, skipped } = await this.probes.tryOut(version, version.card.smoke);
    if (problem) throw new Refusal((w) => w.roster.failedValidation(id, problem(w)));

    await this.lifecycle.validated(expert, version, by);
    return skipped ? [skipped] : [];
  }

  async activate(expert: Expert, wishes: Wishes): Promise<Phrase[]> {
    const { id } = expert.card;
    const version = await this.admitted(expert);
    if (expert.state === 'quarantined') throw new Refusal((w) => w.roster.inQuarantine(id));

    const open = version.granted ? [] : standingFindings(version, 'review');
    if (open.length > 0 && !wishes.grant) throw new Refusal(grantNeeded('needsGrant', version, open));

    const said = wishes.grant ? await this.grant(version, wishes) : [];
    if (!version.validated) said.push(...(await this.validate(expert, wishes)));
    const drift = await this.drift(expert);

    if (!wishes.explicit && drift.length > 0) return [(w) => w.roster.drifted(id), ...drift, ...said];
    if (!wishes.explicit && version.card.risk === 'high') return [(w) => w.roster.highRisk(id), ...said];

    const validated = expert.state === 'pending' && !version.validated;
    await this.lifecycle.activate(validated ? { ...expert, state: 'validated' } : expert, version, wishes);
    return [
      routine((w) => w.roster.did.activate(id)),
      ...drift,
      ...said,
      ...clashesOf(version.card, this.roster.active),
    ];
  }

  /** Says what was allowed with it, so that nothing is accepted unseen. */
  async grant(version: Version, by: Agent): Promise<Phrase[]> {
    if (version.granted) return [];
    await this.lifecycle.grant(version, by);

    const accepted = standingFindings(version, 'review');
    return accepted.length > 0 ? [(w) => w.roster.accepted(describeFindings(version, accepted, w))] : [];
  }

  /** How a waiting version's permissions differ from the serving one's. */
  async change(expert: Expert): Promise<Phrase[]> {
    const next = await this.roster.version(expert.next);
    return next ? [permissionChange(expert.portable, next.portable)] : [];
  }

  /** Replays the serving version's smoke tests and routing examples on the one that waits. */
  async drift(serving: Expert): Promise<Phrase[]> {
    const waiting = await this.roster.version(serving.next);
    if (!waiting) return [];

    // The serving card may have a model's examples, so the new one gets its own before they are compared.
    await this.completer.complete(waiting);
    const next = (await this.roster.version(serving.next)) ?? waiting;

    const kept = next.card.smoke.map((test) => JSON.stringify(test));
    const dropped = serving.card.smoke.filter((test) => !kept.includes(JSON.stringify(test)));
    const { problem } = dropped.length > 0 ? await this.probes.tryOut(next, dropped) : {};
    const strays = await this.probes.strays(serving.card, next.card);

    const found: (Phrase | undefined)[] = [
      next.source === serving.source ? undefined : (w) => w.roster.otherSource(serving.source),
      problem && ((w) => w.roster.oldSmoke(problem(w))),
      strays.length > 0 ? (w) => w.roster.strays(strays) : undefined,
    ];
    return found.filter((phrase) => phrase !== undefined);
  }

  /** The expert's newest version, unless admission stopped it. */
  async admitted(expert: Expert): Promise<Version> {
    const version = await this.roster.newest(expert);
    const stopping = standingFindings(version, 'quarantine');
    if (stopping.length === 0) return version;

    const { id } = expert.card;
    throw new Refusal((w) =>
      (expert.next ? w.roster.updateStopped : w.roster.cannotPass)(
        id,
        describeFindings(version, stopping, w),
      ),
    );
  }
}
