// What the installation as a whole can do, and which of its workers a run belongs on. On SQLite the crew is this process.

import type { Fitness, Offer, Platform } from '../../contracts/crew.ts';
import type { Repo } from '../../contracts/repo.ts';
import type { Executors } from '../../executors/choose.ts';
import type { Phrase } from '../../outbox/wording.ts';
import type { Expert, Roster } from '../../roster/roster.ts';
import type { Version } from '../../roster/version.ts';
import type { Store } from '../../store/store.ts';
import { withoutPassword } from '../../workspaces/git.ts';
import type { Repos } from '../../workspaces/repos.ts';
import type { Run } from '../runs.ts';
import { type Identity, type Member, Members } from './members.ts';
import { type Candidate, type Place, placeAmong } from './placement.ts';

interface Parts {
  store: Store;
  roster: Roster;
  executors: Executors;
  repos: Repos;
  platforms: Platform[];
  concurrentAgents: number;
}

const USUAL: Fitness = { rank: 0, usesAgent: false };
/** An agent may be installed while a worker runs. */
const SURVEY_EVERY_MS = 30_000;

export class Crew {
  private readonly members: Members;
  private survey?: { of: Expert[]; at: number; experts: Offer['experts'] };

  constructor(
    readonly self: Identity,
    private readonly parts: Parts,
  ) {
    this.members = new Members(parts.store.db);
  }

  /** What a task that runs here is marked with. */
  get workerId(): string | null {
    return this.parts.store.isShared ? this.self.id : null;
  }

  get others(): Member[] {
    return this.members.others;
  }

  /** The other workers that are up, whose jobs are theirs. */
  get colleagues(): string[] {
    return this.workers.filter(({ presence }) => presence === 'up').map(({ id }) => id);
  }

  /** A worker needs no platform's keys to know that its people can be reached. */
  get platforms(): Platform[] {
    return [...this.parts.platforms, ...this.others.flatMap(({ offer }) => offer.platforms)];
  }

  get repos(): Repo[] {
    return this.others.flatMap(({ offer }) => offer.repos);
  }

  get concurrentAgents(): number {
    const withAgents = this.workers.filter(
      ({ presence, offer }) =>
        presence === 'up' && Object.values(offer.experts).some((each) => each.usesAgent),
    );
    const own = this.works ? this.parts.concurrentAgents : 0;
    return withAgents.reduce((sum, { offer }) => sum + offer.concurrentAgents, own);
  }

  /** Why no worker can run the expert, if none can. While there is no worker at all, its tasks wait for one. */
  obstacle(expert: Version): Phrase | undefined {
    return this.parts.executors.obstacle(expert, (player) => {
      const everywhere = this.fitnessOf(player);
      const first = everywhere[0]?.obstacle;
      return first && everywhere.every(({ obstacle }) => obstacle) ? (w) => first[w.language] : undefined;
    });
  }

  usesAgent(expert: Version): boolean {
    return this.fitnessOf(expert).some(({ usesAgent }) => usesAgent);
  }

  /** `repo` is what the run will work on, unless its caller gave a folder. */
  async placeFor({ task, worker: holder, host }: Run, expert: Version, repo?: Repo): Promise<Place> {
    const { store, repos } = this.parts;
    const { self } = this;
    if (!store.isShared || holder === self.id) return { at: self.id };

    // A worker may have joined since the last report.
    if (holder || repo || host) await this.members.read(self);

    const candidate = (member: Identity, has: Repo[], { rank, obstacle }: Fitness) => ({
      id: member.id,
      hasSource: host ? member.host === host : !repo || has.some(({ name }) => name === repo.name),
      rank: obstacle ? Number.POSITIVE_INFINITY : rank,
    });
    const own = repo ? await repos.reachable(store.db) : [];

    // It goes by what it tells the others of itself, or two workers could each find the other fitter, for ever.
    const candidates: Candidate[] = [
      { ...candidate(self, own, fitnessIn(this.surveyed(), expert)), presence: 'up' },
      ...this.workers.map((member) => ({
        ...candidate(member, member.offer.repos, fitnessIn(member.offer.experts, expert)),
        presence: member.presence,
      })),
    ];
    return placeAmong(candidates, { task, holder, self: self.id });
  }

  async report(lasts: boolean): Promise<void> {
    const { store, repos, platforms, concurrentAgents } = this.parts;
    const reachable = this.works ? await repos.reachable(store.db) : [];

    await this.members.report(this.self, {
      platforms: platforms.map(({ platform, groupsOnly }) => ({ platform, groupsOnly })),
      repos: reachable.map((repo) => ({ ...repo, path: withoutPassword(repo.path) })),
      experts: this.works ? this.surveyed() : {},
      concurrentAgents,
      lasts,
    });
  }

  read(): Promise<void> {
    return this.members.read(this.self);
  }

  leave(): Promise<void> {
    return this.members.leave(this.self);
  }

  private get works(): boolean {
    return this.self.role !== 'gateway';
  }

  private get workers(): Member[] {
    return this.others.filter(({ role, presence }) => role !== 'gateway' && presence !== 'gone');
  }

  private fitnessOf(expert: Version): Fitness[] {
    const own = this.works ? [this.parts.executors.fitness(expert)] : [];
    return [...own, ...this.workers.map(({ offer }) => fitnessIn(offer.experts, expert))];
  }

  private surveyed(): Offer['experts'] {
    const { roster, executors } = this.parts;
    const now = Date.now();

    if (this.survey?.of !== roster.all || now - this.survey.at > SURVEY_EVERY_MS) {
      const all = roster.all.map((expert) => [expert.card.id, executors.fitness(expert)] as const);
      const unusual = all.filter(([, { rank, usesAgent, obstacle }]) => rank > 0 || usesAgent || obstacle);
      this.survey = { of: roster.all, at: now, experts: Object.fromEntries(unusual) };
    }
    return this.survey.experts;
  }
}

function fitnessIn(experts: Offer['experts'], { card: { id } }: Version): Fitness {
  return (Object.hasOwn(experts, id) && experts[id]) || USUAL;
}
