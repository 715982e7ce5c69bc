// What an admin can do to the roster, in the same words from a chat and from the command line.

import { EXPERT_STATES } from '../contracts/expert.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';
import type { Db } from '../store/schema.ts';
import { edited } from './edits.ts';
import { unusedExperts } from './health.ts';
import type { Installer, Options } from './installer.ts';
import type { Agent, Lifecycle } from './lifecycle.ts';
import type { Promotion } from './promotion.ts';
import { attempt, fewAtOnce, type Result, routine } from './results.ts';
import { type Expert, matching, type Roster } from './roster.ts';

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
    private readonly db: Db,
    private readonly roster: Roster,
    private readonly lifecycle: Lifecycle,
    private readonly promotion: Promotion,
    private readonly installer: Installer,
  ) {}

  /** A target is a name, `--GROUP` or a pattern. `NAME@HASH` insists on the version that was shown. */
  async apply(action: Action, targets: string[], options: Options): Promise<Result[]> {
    const names = new Set((await Promise.all(targets.map((target) => this.expand(target)))).flat());

    return fewAtOnce([...names], options, (target) => {
      const [name = '', hash = ''] = target.split('@');

      return attempt(name, () => {
        const expert = this.roster.named(name);
        if (!(expert.next ?? expert.hash).startsWith(hash))
          throw new Refusal((w) => w.roster.changedMeanwhile(expert.card.id));
        return this.act(action, expert, { ...options, explicit: targets.includes(target) });
      });
    });
  }

  /** `which` is a finding's number as `show` gives it, or `all`. */
  waive(name: string, which: string, by: Required<Agent>): Promise<Result> {
    return attempt(name, async () => {
      const expert = this.roster.named(name);
      const version = await this.roster.newest(expert);
      const { id } = expert.card;

      const numbers = version.findings.flatMap(({ level, rule, waived }, at) =>
        level !== 'note' && rule !== 'asks' && !waived && ['all', String(at + 1)].includes(which)
          ? at + 1
          : [],
      );
      if (numbers.length === 0) throw new Refusal((w) => w.roster.nothingToWaive(id, which));
      if (!by.reason.trim()) throw new Refusal((w) => w.roster.waiverNeedsReason);

      await this.lifecycle.waive(version, numbers, by);
      return [(w) => w.roster.waived(id, numbers.length)];
    });
  }

  edit(name: string, field: string, values: string[], by: Agent): Promise<Result> {
    return attempt(name, async () => {
      const expert = this.roster.named(name);

      await this.lifecycle.edit(expert, edited(expert, field, values), field, by);
      return [(w) => (values.length > 0 ? w.roster.edited : w.roster.unedited)(expert.card.id, field)];
    });
  }

  private async act(action: Action, expert: Expert, options: Options): Promise<Phrase[]> {
    const { id } = expert.card;

    switch (action) {
      case 'update':
        return this.installer.update(expert, options);

      case 'activate':
        return this.promotion.activate(expert, options);

      case 'validate': {
        const said = await this.promotion.validate(expert, options);
        const update = [...(await this.promotion.change(expert)), ...(await this.promotion.drift(expert))];
        return [routine((w) => w.roster.did.validate(id)), ...said, ...update];
      }

      case 'grant':
        return [
          (w) => w.roster.did.grant(id),
          ...(await this.promotion.grant(await this.promotion.admitted(expert), options)),
        ];

      default:
        await this.lifecycle[action](expert, options);
        return [routine((w) => w.roster.did[action](id))];
    }
  }

  private async expand(target: string): Promise<string[]> {
    const installed = this.roster.all.filter(({ bundled }) => !bundled);
    const idsOf = (experts: Expert[]) => experts.map(({ card }) => card.id);

    if (target === '--all') return idsOf(installed);
    if (target === '--unused') return idsOf(await unusedExperts(this.db, installed, Date.now()));
    if (EXPERT_STATES.some((state) => target === `--${state}`))
      return idsOf(matching(installed, target.slice(2)));
    if (!target.includes('*')) return [target];

    const pattern = new RegExp(`^${target.replace(/[^\p{L}\p{N}*]/gu, '\\$&').replace(/\*+/g, '.*')}$`, 'i');
    return idsOf(installed).filter((id) => pattern.test(id));
  }
}
