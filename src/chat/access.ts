// Who may use the bot: those in the configuration, and those whom an admin admitted in a chat.

import type { Inbound } from '../contracts/adapter.ts';
import type { Config } from '../contracts/config.ts';
import type { Db, Schema } from '../store/schema.ts';

type Role = Schema['members']['role'];

interface Member {
  /** A person, a chat or a whole workspace, as `PLATFORM:ID`. */
  subject: string;
  role: Role;
  /** It comes from the configuration, and can be changed only there. */
  fixed: boolean;
}

export class Access {
  constructor(private readonly config: Config['access']) {}

  /** Undefined for someone who is not admitted. Whoever can reach the local adapter is the operator. */
  async roleOf(
    db: Db,
    { address, organisation }: Pick<Inbound, 'address' | 'organisation'>,
  ): Promise<Role | undefined> {
    const { platform, user, chat } = address;
    if (platform === 'local') return 'admin';

    const person = `${platform}:${user}`;
    const subjects = [person, `${platform}:${chat}`, `${platform}:${organisation}`];
    const members = await this.members(db, subjects);

    if (members.some(({ subject, role }) => subject === person && role === 'admin')) return 'admin';

    // `open` trusts whoever a workspace has let in, and a public place lets in everyone.
    const open = this.config.policy === 'open' && !address.public;
    return members.length > 0 || open ? 'user' : undefined;
  }

  /** Admins grant. The expert's own approvers approve, else the gateway's, else the admins. */
  async deciders(db: Db, kind: 'approval' | 'grant', own: string[] = []): Promise<string[]> {
    const named = [own, this.config.approvers].find((people) => people.length > 0);
    if (kind === 'approval' && named) return named;

    const admins = (await this.members(db)).filter(({ role }) => role === 'admin');
    return [...new Set(admins.map(({ subject }) => subject))];
  }

  async members(db: Db, among?: string[]): Promise<Member[]> {
    const query = db
      .selectFrom('members')
      .select(['subject', 'role'])
      .orderBy('created_at')
      .orderBy('subject');
    const stored = await (among ? query.where('subject', 'in', among) : query).execute();

    const fixed = (role: Role) => (subject: string) => ({ subject, role, fixed: true });
    const configured = [
      ...this.config.admins.map(fixed('admin')),
      ...[...this.config.allow, ...this.config.approvers].map(fixed('user')),
    ];

    return [
      ...configured.filter(({ subject }) => among?.includes(subject) ?? true),
      ...stored.map((member) => ({ ...member, fixed: false })),
    ];
  }
}

/** An admin who is admitted again stays an admin. */
export async function admit(db: Db, subject: string, role: Role, by: string): Promise<void> {
  await db
    .insertInto('members')
    .values({ subject, role, added_by: by, created_at: Date.now() })
    .onConflict((conflict) =>
      role === 'admin' ? conflict.column('subject').doUpdateSet({ role }) : conflict.doNothing(),
    )
    .execute();
}

export async function dismiss(db: Db, subject: string): Promise<void> {
  await db.deleteFrom('members').where('subject', '=', subject).execute();
}
