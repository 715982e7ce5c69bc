import { EVERYONE } from '../../contracts/adapter.ts';
import { canonical } from '../../contracts/github.ts';
import { Refusal } from '../../outbox/wording.ts';
import { LONGEST_KEY } from '../../store/keys.ts';
import type { Db } from '../../store/schema.ts';
import { type Access, admit, dismiss } from '../access.ts';
import { type Decision, notice } from '../decision.ts';
import type { Message } from '../message.ts';
import type { Call, Command } from './command.ts';

const USAGE = '[add|admin|remove] [ID|@PERSON|here|workspace]';

export function usersCommand(db: Db, access: Access): Command {
  async function list({ w }: Call): Promise<Decision> {
    const members = await access.members(db);
    const lines = members.map(({ subject, role }) => `- \`${subject}\` ${w.access.role[role]}`);
    return notice([lines.join('\n') || w.access.nobody, w.help.usage(`/users ${USAGE}`)].join('\n\n'));
  }

  async function remove({ message, w }: Call, subjects: string[]): Promise<Decision> {
    const members = await access.members(db, subjects);

    for (const subject of subjects) {
      const found = members.filter((member) => member.subject === subject);
      if (found.length === 0) throw new Refusal((w) => w.access.notMember(subject));
      if (found.some(({ fixed }) => fixed)) throw new Refusal((w) => w.access.inConfiguration(subject));
      if (subject === message.origin.author) throw new Refusal((w) => w.access.notYourself);
    }

    return {
      do: 'write',
      async write(tx) {
        for (const subject of subjects) await dismiss(tx, subject);
        return notice(w.access.removed(subjects));
      },
    };
  }

  return {
    name: 'users',
    usage: USAGE,
    args: /^(?:list|(add|allow|admin|remove)\s+(.+))?$/is,
    adminOnly: true,

    async run(call) {
      const {
        message,
        args: [word = '', whom = ''],
        w,
      } = call;
      const verb = word.toLowerCase();
      if (!verb) return list(call);

      const subjects = subjectsIn(whom, message, verb === 'admin');
      if (verb === 'remove') return remove(call, subjects);

      return {
        do: 'write',
        async write(tx) {
          for (const subject of subjects)
            await admit(tx, subject, verb === 'admin' ? 'admin' : 'user', message.origin.author);
          return notice(verb === 'admin' ? w.access.promoted(subjects) : w.access.admitted(subjects));
        },
      };
    },
  };
}

function subjectsIn(
  whom: string,
  { address, organisation, mentions }: Message,
  peopleOnly: boolean,
): string[] {
  const { platform, chat } = address;
  const places = new Map(
    peopleOnly ? [] : Object.entries({ here: chat, workspace: organisation, tenant: organisation }),
  );
  const mentioned = mentions.filter((id) => id !== EVERYONE);

  return (mentioned.length > 0 ? mentioned : whom.normalize('NFKC').split(/[\s,、]+/)).map((word) => {
    const id = places.get(word.toLowerCase()) ?? word;
    if (id.length > LONGEST_KEY) throw new Refusal((w) => w.access.notAnId(word));
    if (/^[a-z]+:[\w./-]+$/.test(id)) return canonical(id);

    // An id has a digit or an underscore in it, or is all capitals, which tells it from a mistyped word.
    if (platform === 'local' || !/^(?=.*[\d_])[\w-]+$|^[A-Z]{9,}$/.test(id))
      throw new Refusal((w) => w.access.notAnId(word));
    return `${platform}:${id}`;
  });
}
