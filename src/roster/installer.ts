// From a source to stored versions, and on request, to active ones. Each pack is one transaction.

import type { Finding } from '../contracts/expert.ts';
import { bilingual, type Phrase, Refusal } from '../outbox/wording.ts';
import { describeFindings, grantNeeded } from './describe.ts';
import { hashOf } from './hash.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { Pack, PackFile } from './pack.ts';
import type { Promotion, Wishes } from './promotion.ts';
import { attempt, fewAtOnce, type Progress, type Result, resultOf, routine } from './results.ts';
import type { Expert, Roster } from './roster.ts';
import type { Found } from './source.ts';
import type { Source } from './sources/open.ts';
import { standingFindings } from './version.ts';

export interface Options extends Wishes, Progress {
  activate?: boolean;
}

/** Sources, formats and admission are large, and a gateway may never need them. */
const intake = async () => ({
  ...(await import('./sources/open.ts')),
  ...(await import('./source.ts')),
  ...(await import('./sources/damage.ts')),
  ...(await import('./pack.ts')),
  ...(await import('./admission.ts')),
});

export class Installer {
  constructor(
    private readonly roster: Roster,
    private readonly lifecycle: Lifecycle,
    private readonly promotion: Promotion,
    private readonly tools: string[],
    private readonly hub: string,
  ) {}

  /** Each pack in the source as admission leaves it, with nothing stored. */
  async *admit(source: Source, signal = new AbortController().signal): AsyncGenerator<Found> {
    const { openSource, packsIn, exceptDamaged, inspect } = await intake();
    const opened = await openSource(source, { hub: this.hub, signal });
    const taken = new Set<string>();

    try {
      for await (const found of exceptDamaged(packsIn(opened.path), opened)) {
        signal.throwIfAborted();

        if ('problem' in found) {
          const shown = opened.origin ? found.problem.replaceAll(opened.path, opened.origin) : found.problem;
          yield { ...found, problem: shown };
          continue;
        }

        const findings = [...opened.findings, ...found.pack.findings];
        const pack = this.placed(
          { ...found.pack, source: opened.origin ?? found.pack.source, findings },
          taken,
        );
        taken.add(pack.card.id);
        yield { pack: { ...pack, ...(await inspect(pack, this.tools)) } };
      }
    } finally {
      await opened.close();
    }
  }

  async install(source: Source, options: Options): Promise<Result[]> {
    const steps: (() => Promise<Result>)[] = [];

    for await (const found of this.admit(source, options.signal)) {
      if ('problem' in found) {
        steps.push(async () =>
          resultOf(undefined, false, [found.phrase ?? ((w) => w.roster.unreadable(found.problem))]),
        );
      } else {
        const { id } = found.pack.card;
        const changed = await this.store(found.pack, options);
        steps.push(() => attempt(id, () => this.advance(this.roster.named(id), changed, options)));
      }
      options.onProgress?.(steps.length);
    }
    return fewAtOnce(steps, options.activate ? options : {}, (step) => step());
  }

  /** Reads the expert's source again. A version that needs no grant, passes and has not drifted takes over. */
  async update({ card: { id }, source, bundled, state }: Expert, options: Options): Promise<Phrase[]> {
    if (bundled) throw new Refusal((w) => w.roster.bundled(id));
    if (source.startsWith('upload:')) throw new Refusal((w) => w.roster.uploaded(id));

    let problem: string | undefined;
    for await (const found of this.admit(source, options.signal)) {
      if ('problem' in found) problem ??= found.problem;
      else if (found.pack.card.id === id) {
        const changed = await this.store(found.pack, options);
        return this.advance(this.roster.named(id), changed, {
          ...options,
          activate: state === 'active',
          explicit: false,
        });
      }
    }
    throw new Refusal((w) => (problem ? w.roster.unreadable(problem) : w.roster.notInSource(id, source)));
  }

  /** A pack that the gateway wrote. As the next version of an expert, it asks for exactly what that one did. */
  async admitMade(files: PackFile[], source: string, old?: Expert): Promise<Pack> {
    const { readPack, inspect } = await intake();
    const read = readPack(files, source);
    const { permissions, risk } = old?.portable ?? read.card;
    const id =
      old?.card.id ??
      (this.roster.get(read.card.id) ? `${read.card.id}-${read.hash.slice(0, 4)}` : read.card.id);

    const pack = {
      ...read,
      declared: true,
      hash: hashOf(id, read.files),
      card: { ...read.card, id, permissions, risk },
    };
    return { ...pack, ...(await inspect(pack, this.tools)) };
  }

  /** False if this very version was there already. */
  async store(pack: Pack, by: Wishes): Promise<boolean> {
    const old = this.roster.get(pack.card.id);

    // The source has gone back to the serving version, so what waited beside it is withdrawn.
    if (old?.next && old.hash === pack.hash) await this.lifecycle.rollback(old, by);
    if (old?.hash === pack.hash || old?.next === pack.hash) return false;

    await this.lifecycle.install(pack, by);
    return true;
  }

  private async advance(expert: Expert, changed: boolean, options: Options): Promise<Phrase[]> {
    const { state, next, card } = expert;
    const { id } = card;
    const version = await this.promotion.admitted(expert);
    const number = version.card.version;

    if (!changed && !next && (state === 'active' || !(options.activate || options.grant))) {
      if (options.grant && !version.granted) await this.lifecycle.grant(version, options);
      return [routine((w) => w.roster.unchanged(id, number, w.expertState[state]))];
    }

    const notes = version.findings.filter(
      ({ level, check }) => level === 'note' && check !== 'danger' && check !== 'permissions',
    );
    const noted: Phrase = (w) => describeFindings(version, notes, w);
    const isNews = notes.some(({ rule }) => rule === 'renamed' || rule === 'replaces');
    const said: Phrase[] = [
      next
        ? (w) => w.roster.waitsBeside(id, number, card.version)
        : routine((w) => w.roster.installed(id, number)),
      ...(await this.promotion.change(expert)),
      ...(notes.length > 0 ? [isNews ? noted : routine(noted)] : []),
    ];

    if (state === 'quarantined') return [...said, (w) => w.roster.inQuarantine(id)];

    const open = version.granted || options.grant ? [] : standingFindings(version, 'review');
    if (open.length > 0) return [...said, grantNeeded('awaitsGrant', version, open)];

    if (options.activate) {
      const done = await this.promotion.activate(expert, options);
      return this.roster.get(id)?.next || !next ? [...said, ...done] : [...done, ...said.slice(1)];
    }

    const granted = options.grant ? await this.promotion.grant(version, options) : [];
    return [...said, ...granted, routine((w) => w.roster.noTraffic(id))];
  }

  /** Gives a pack an id of its own, and says if it would replace an expert that came from elsewhere. */
  private placed(pack: Pack, taken: Set<string>): Pack {
    const wanted = pack.card.id;
    const isTaken = (id: string) => taken.has(id) || (!pack.declared && this.roster.get(id)?.bundled);

    let id = wanted;
    for (let number = 2; isTaken(id) || this.belongsElsewhere(id, wanted, pack); number++)
      id = `${wanted.slice(0, 60)}-${number}`;

    const other = this.roster.get(id)?.source;
    const remarks: [string, Phrase | false][] = [
      ['renamed', id !== wanted && ((w) => w.roster.renamed(wanted, id))],
      ['replaces', other !== undefined && other !== pack.source && ((w) => w.roster.replaces(id, other))],
    ];
    const findings = remarks.flatMap(([rule, phrase]): Finding[] =>
      phrase ? [{ check: 'source', rule, level: 'note', text: bilingual(phrase) }] : [],
    );

    return {
      ...pack,
      card: { ...pack.card, id },
      hash: id === wanted ? pack.hash : hashOf(id, pack.files),
      findings: [...pack.findings, ...findings],
    };
  }

  /** A pack that was once given a numbered id keeps it, even when it is read without its namesake. */
  private belongsElsewhere(id: string, wanted: string, { source }: Pack): boolean {
    const here = this.roster.get(id)?.source;
    if (here === source) return false;

    const numbered = Array.from({ length: 20 }, (_, at) =>
      this.roster.get(`${wanted.slice(0, 60)}-${at + 2}`),
    );
    return here !== undefined && (id !== wanted || numbered.some((expert) => expert?.source === source));
  }
}
