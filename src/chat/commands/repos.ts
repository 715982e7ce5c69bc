import { repoSettings } from '../../contracts/repo.ts';
import { Refusal } from '../../outbox/wording.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Db } from '../../store/schema.ts';
import { withoutPassword } from '../../workspaces/git.ts';
import { addRepo, type Repos, removeRepo } from '../../workspaces/repos.ts';
import { sourceOf } from '../../workspaces/source.ts';
import { type Decision, notice } from '../decision.ts';
import type { Call, Command } from './command.ts';

const USAGE = '[add NAME PATH|URL [EXPERT…]|remove NAME]';

export function reposCommand(db: Db, repos: Repos, roster: Roster, home: string): Command {
  async function list({ w }: Call): Promise<Decision> {
    const lines = (await repos.all(db)).map(
      ({ name, path, experts }) => `- ${w.repo.line(name, withoutPassword(path), experts)}`,
    );
    return notice([lines.join('\n') || w.repo.noRepos, w.help.usage(`/repos ${USAGE}`)].join('\n\n'));
  }

  async function add({ args: [name = '', written = '', names = ''], w, signal }: Call): Promise<Decision> {
    const path = plain(written);
    if (withoutPassword(path) !== path) throw new Refusal((w) => w.repo.noPasswords);

    const experts = names.match(/[^\s,，、]+/g)?.map((each) => roster.named(each).card.id);
    const repo = { ...repoSettings.parse({ path, experts }), name };

    // Looked at now, so that a wrong path or a missing key is the admin's news and not a user's.
    const source = await sourceOf(repo, { task: 0, from: 'latest', home, signal });
    const clone = source.kind === 'clone' ? source : undefined;

    return {
      do: 'write',
      async write(tx) {
        await addRepo(tx, { ...repo, github: clone?.github });
        return notice(w.repo.added(name, repo.experts, clone?.base));
      },
    };
  }

  return {
    name: 'repos',
    usage: USAGE,
    args: /^(?:list|add\s+([\p{L}\p{N}_.-]{1,200})\s+("[^"]+"|“[^”]+”|`[^`]+`|\S+)(?:\s+(.+))?|remove\s+(\S+))?$/isu,
    adminOnly: true,

    async run(call) {
      const [added, , , removed] = call.args;
      const name = added || removed;
      if (!name) return list(call);

      if (repos.isConfigured(name)) throw new Refusal((w) => w.repo.inConfiguration(name));
      if (added) return add(call);

      const w = call.w.repo;
      return {
        do: 'write',
        write: async (tx) => notice(((await removeRepo(tx, name)) ? w.removed : w.unknown)(name)),
      };
    },
  };
}

/** Without its quotes, or the link that a platform has made of all or part of it. */
function plain(written: string): string {
  return written.replace(/^["“`<]|["”`>]$/g, '').replace(/\[([^\]]+)\]\([^)]*\)/g, '$1');
}
