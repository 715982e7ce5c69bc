// The verbs that leave the roster as it is.

import { EXPERT_STATES } from '../../../contracts/expert.ts';
import { historyOf } from '../../../roster/audit.ts';
import {
  describeExpert,
  describeHealth,
  describeHistory,
  describeRoster,
  listExperts,
  PAGE,
} from '../../../roster/describe.ts';
import { tarball } from '../../../roster/export.ts';
import { healthOf } from '../../../roster/health.ts';
import { type Expert, matching, mayUse, type Roster } from '../../../roster/roster.ts';
import { trialOf } from '../../../routing/dispatch.ts';
import { learntExamples } from '../../../routing/learnt.ts';
import { putBlob } from '../../../store/blobs.ts';
import { type Decision, notice } from '../../decision.ts';
import { type Call, NO_ARGS } from '../command.ts';
import type { Parts, Verb } from './verb.ts';

const ONE_NAME = /^(.+)$/;

export async function overview({ store, roster }: Parts, call: Call): Promise<Decision> {
  const health = call.admin ? await healthOf(store.db, roster.all, Date.now()) : undefined;
  return notice(describeRoster(visible(roster, call), call.w, health));
}

export function lookVerbs({
  store: { db },
  roster,
  reader,
  timeZone,
  rosterHealth,
  exported,
}: Parts): Verb[] {
  return [
    {
      name: 'list',
      usage: '[STATE|WORD] [PAGE]',
      args: /^(.*?)\s*(?<!\S)(\d{1,4})?$|^(.*)$/,
      forAnyone: true,
      async run(call) {
        const {
          w,
          args: [before = '', number, alone = ''],
        } = call;
        const filter = before || alone;
        const state = EXPERT_STATES.find((each) => w.expertState[each] === filter);
        const experts = matching(visible(roster, call), state ?? filter.replace(/^--/, ''));

        const pages = Math.max(1, Math.ceil(experts.length / PAGE));
        const page = Math.min(Math.max(1, Number(number)), pages);
        const list =
          listExperts(experts.slice((page - 1) * PAGE, page * PAGE), w) || w.roster.noneMatch(filter);
        const next =
          page < pages ? [{ label: w.roster.nextPage, command: `/experts list ${filter} ${page + 1}` }] : [];

        return notice(pages > 1 ? `${list}\n\n${w.roster.page(page, pages)}` : list, next);
      },
    },
    {
      name: 'show',
      usage: 'EXPERT',
      args: ONE_NAME,
      forAnyone: true,
      async run(call) {
        const {
          message,
          admin,
          args: [typed = ''],
          w,
        } = call;
        const name = typed.replace(/[。？！?]+$/, '');

        // A word that is nobody's name may still say what is wanted.
        const alike = roster.find(name) ? [] : matching(visible(roster, call), name);
        if (alike.length > 0) return notice(describeRoster(alike, w));
        if (!admin) return notice(describeExpert(roster.usable(name, message.origin.author), w));

        const expert = roster.named(name);
        return notice(describeExpert(expert, w, await roster.newest(expert)));
      },
    },
    {
      name: 'health',
      usage: '',
      args: NO_ARGS,
      run: async ({ w }) => notice(describeHealth(await rosterHealth(), w)),
    },
    {
      name: 'history',
      usage: 'EXPERT',
      args: ONE_NAME,
      run: async ({ args: [id = ''], w }) =>
        notice(describeHistory(await historyOf(db, id.toLowerCase()), w, timeZone) || w.roster.noHistory(id)),
    },
    {
      name: 'learnt',
      usage: 'EXPERT',
      args: ONE_NAME,
      async run({ args: [name = ''], w }) {
        // Their words may come from anyone's DM, so chat shows only which tasks they were.
        const { id } = roster.named(name).card;
        return notice(
          w.roster.learnt(
            id,
            (await learntExamples(db, id)).map(({ task }) => task),
          ),
        );
      },
    },
    {
      name: 'export',
      usage: 'EXPERT',
      args: ONE_NAME,
      async run({ args: [name = ''], w }) {
        const expert = roster.named(name);
        const { id } = expert.card;
        const bytes = await tarball(id, await exported(expert));

        const file = { name: `${id}.tar.gz`, hash: await putBlob(db, bytes), size: bytes.length };
        return { do: 'notice', text: w.roster.exported(id), files: [file] };
      },
    },
    {
      name: 'try',
      usage: 'EXPERT TEXT',
      args: /^(\S+)\s+(.+)$/s,
      async run({ message, args: [name = '', request = ''] }) {
        await reader.read(message);
        return { do: 'delegate', choice: await trialOf(roster, name), draft: { request } };
      },
    },
  ];
}

function visible(roster: Roster, { admin, message }: Call): Expert[] {
  return admin ? roster.all : roster.active.filter((expert) => mayUse(expert, message.origin.author));
}
