// Commands that decide what a run has asked for, and standing approvals.

import { oneLine } from '../../contracts/text.ts';
import { Refusal } from '../../outbox/wording.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Db, Tx } from '../../store/schema.ts';
import { type Ask, asksOfTask, isDecision } from '../../tasks/asks/asks.ts';
import { addStanding, revokeStanding, standingApprovals } from '../../tasks/asks/standing.ts';
import type { Waits } from '../../tasks/asks/waits.ts';
import { loadRun } from '../../tasks/runs.ts';
import { type Decision, notice } from '../decision.ts';
import { asksMeant, cameBefore } from '../inbox/rulings.ts';
import type { Reader } from '../turn/reader.ts';
import { type Call, type Command, TASK_NUMBER } from './command.ts';
import { ownTask } from './which-task.ts';

const STANDING_USAGE = '[add EXPERT PATTERN|revoke ID]';

export function approveCommands(db: Db, waits: Waits, roster: Roster, reader: Reader): Command[] {
  /** A button names its own ask. Typed words mean one that was already there when they were written. */
  async function whichAsk({ message, args: [task, id] }: Call, command: string): Promise<Ask | undefined> {
    const meant = task
      ? { asks: await asksOfTask(db, Number(task)), plain: true }
      : await asksMeant(db, message, message.origin);
    const asks = meant.asks.filter((ask) => isDecision(ask) && cameBefore(ask, message));

    if (!meant.plain && asks.length > 0) {
      const choices = asks.map(({ task, request }) => ({
        task,
        title: request.for === 'approval' ? oneLine(request.acts[0]?.action.line ?? '', 80) : '',
      }));
      throw new Refusal((w) => w.task.which(command, choices));
    }
    return id ? asks.find((ask) => ask.id === Number(id)) : asks[0];
  }

  async function decide(call: Call, approved: boolean): Promise<Decision> {
    const { message, admin, args, w } = call;
    const { author, scope, conversation } = message.origin;
    const [, , more] = args;

    const ask = await whichAsk(call, approved ? 'approve' : 'deny');
    const run = ask && (await loadRun(db, ask.run));
    if (!ask || !run || ask.request.for === 'answer') return notice(w.ask.nothingWaits);

    // Whoever asked may always call their own act off.
    const { request } = ask;
    const isDecider =
      author.startsWith('local:') || (await waits.deciders(db, ask.request.for, run.expert)).includes(author);
    if (!isDecider && run.origin.scope !== scope) return notice(w.ask.nothingWaits);
    if (!isDecider && (approved || run.origin.author !== author))
      return notice(w.ask.notYou[ask.request.for]);

    const always = approved && Boolean(more) && request.for === 'approval';
    if (always && !admin) return notice(w.access.adminOnly);

    const name = await reader.nameOf(message);
    return {
      do: 'write',
      withinScope: request.for === 'approval' && run.origin.scope === scope,
      async write(tx) {
        await waits.decide(tx, ask.id, { approved, by: author, name, reason: approved ? undefined : more });
        if (always) return notice(w.ask.standing.added(await remember(tx, run.expert ?? '', ask, author)));

        // An edit tells nobody, so words that were typed elsewhere get an answer of their own.
        if (run.origin.conversation === conversation) return { do: 'nothing', task: run.root };
        return message.via === 'click'
          ? { do: 'nothing' }
          : notice((approved ? w.ask.goesOn : w.ask.notDone)(run.root));
      },
    };
  }

  async function standing({ message, args: [name, pattern = '', id], w: all }: Call): Promise<Decision> {
    const { author } = message.origin;
    const w = all.ask.standing;

    if (name) {
      const approval = {
        expert: roster.named(name).card.id,
        pattern: pattern.replace(/^`(.*)`$/, '$1'),
        detail: null,
      };
      const covers = w.covers(approval.expert, approval.pattern);
      return {
        do: 'write',
        write: async (tx) => notice(`${covers}\n${w.added([await addStanding(tx, approval, author)])}`),
      };
    }
    if (id) {
      return {
        do: 'write',
        write: async (tx) =>
          notice(((await revokeStanding(tx, Number(id), author)) ? w.revoked : w.unknown)(id)),
      };
    }

    const lines = (await standingApprovals(db)).map(
      ({ id, expert, pattern }) => `- ${id}: ${expert}, \`${pattern}\``,
    );
    return notice([lines.join('\n') || w.none, all.help.usage(`/standing ${STANDING_USAGE}`)].join('\n\n'));
  }

  return [
    {
      name: 'approve',
      usage: '[N] [always]',
      args: /^(?:#?(\d{1,9})(?:\.(\d{1,9}))?)?\s*(always|总是)?$/i,
      run: (call) => decide(call, true),
    },
    {
      name: 'deny',
      usage: '[N [WHY]]',
      args: /^(?:#?(\d{1,9})(?:\.(\d{1,9}))?(?:\s+(.+))?)?$/s,
      run: (call) => decide(call, false),
    },
    {
      name: 'forward',
      usage: '[N]',
      args: TASK_NUMBER,
      async run(call) {
        const run = await ownTask(db, call, 'forward');
        return {
          do: 'write',
          withinScope: true,
          write: (tx) => waits.forward(tx, run).then(() => notice(call.w.ask.sentOn)),
        };
      },
    },
    {
      name: 'standing',
      usage: STANDING_USAGE,
      args: /^(?:list|add\s+(\S+)\s+(.+)|revoke\s+(\d{1,9}))?$/i,
      adminOnly: true,
      run: standing,
    },
  ];
}

async function remember(tx: Tx, expert: string, { request }: Ask, actor: string): Promise<number[]> {
  const ids: number[] = [];

  for (const { action } of request.for === 'approval' ? request.acts : []) {
    ids.push(await addStanding(tx, { expert, pattern: action.line, detail: action.detail ?? '' }, actor));
  }
  return ids;
}
