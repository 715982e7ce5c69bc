// Commands that give an expert work.

import { Refusal, WORDS } from '../../outbox/wording.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Dispatcher } from '../../routing/dispatch.ts';
import { leadingName } from '../../routing/naming.ts';
import type { Store } from '../../store/store.ts';
import { loadAsk } from '../../tasks/asks/asks.ts';
import { criteriaOf } from '../../tasks/brief.ts';
import type { Crew } from '../../tasks/crew/crew.ts';
import { check, refuseStep } from '../../tasks/directions.ts';
import { dispute, learnFromCorrection } from '../../tasks/examples.ts';
import { inputFiles } from '../../tasks/files.ts';
import type { Run } from '../../tasks/runs.ts';
import { isOpen } from '../../tasks/states.ts';
import { requestSoFar } from '../../tasks/steering.ts';
import type { Tasks } from '../../tasks/tasks.ts';
import { type Decision, notice } from '../decision.ts';
import { historyBefore, recap } from '../history.ts';
import type { Message } from '../message.ts';
import { earlierRequest } from '../threads.ts';
import type { Reader } from '../turn/reader.ts';
import { type Call, type Command, TASK_NUMBER } from './command.ts';
import { ownTask, whichTask } from './which-task.ts';

const MOST_OFFERED = 4;
const AFTER_ID = /^[\w#.-]*(.*)$/s;

interface Parts {
  store: Store;
  tasks: Tasks;
  roster: Roster;
  dispatcher: Dispatcher;
  crew: Crew;
  reader: Reader;
}

export function askCommands({ store, tasks, roster, dispatcher, crew, reader }: Parts): Command[] {
  const { db } = store;

  /** Without its text, a command means the message that came before it. It takes its files and its thread along. */
  async function wordsFor(message: Message, text: string | undefined): Promise<string> {
    const whole = await reader.read(message);
    if (text) return text;

    const earlier = await earlierRequest(db, message);
    if (!earlier?.text) throw new Refusal((w) => w.chat.nothingToSend);

    await reader.adopt(whole, earlier);
    return earlier.text;
  }

  async function offerOthers({ message, w }: Call, run: Run): Promise<Decision> {
    const buttons = (await dispatcher.shortlist(run.brief.request, message.origin.author))
      .filter((expert) => expert.card.id !== run.expert && !crew.obstacle(expert))
      .slice(0, MOST_OFFERED)
      .map(({ card }) => ({ label: card.title[w.language], command: `/wrong ${run.task} ${card.id}` }));

    return notice(buttons.length > 0 ? w.task.whoInstead(run.task) : w.task.nobodyElse(run.task), buttons);
  }

  async function reassign({ message, args: [, name = ''] }: Call, run: Run): Promise<Decision> {
    const expert = roster.usable(name, message.origin.author);
    const obstacle = crew.obstacle(expert);
    if (obstacle) throw new Refusal(obstacle);

    const { origin, brief, folder } = run;
    const w = WORDS[origin.language];
    const card = roster.get(run.expert)?.card;
    const own = card ? criteriaOf(card, brief.language) : [];
    const acceptance = brief.acceptance.filter((criterion) => !own.includes(criterion));
    const draft = { ...brief, acceptance, request: await requestSoFar(db, run, 'all') };

    return {
      do: 'write',
      withinScope: true,
      async write(tx) {
        const files = await inputFiles(tx, run.task);
        if (isOpen(run.state)) await tasks.stop(tx, run.task, '');
        const { task } = await tasks.open(tx, {
          origin,
          expert,
          by: 'name',
          reason: w.reason.instead(run.task),
          draft,
          files,
          folder: folder ?? undefined,
        });

        await learnFromCorrection(tx, run, { expert: expert.card.id, task });

        return origin.conversation === message.origin.conversation
          ? { do: 'nothing', task }
          : notice(w.task.reassigned(run.task));
      },
    };
  }

  return [
    {
      name: 'ask',
      startsWork: true,
      usage: 'EXPERT TEXT',
      prose: AFTER_ID,
      args: /^(\S.*)$/s,
      async run({ message, args: [text = ''] }) {
        const { name, rest } = leadingName(text, roster.cards);
        const expert = roster.usable(name, message.origin.author);
        const request = await wordsFor(message, rest);

        const draft = { request, background: recap(await historyBefore(db, message)) };
        return { do: 'delegate', choice: dispatcher.named(expert, request), draft };
      },
    },
    {
      name: 'continue',
      startsWork: true,
      usage: 'N TEXT',
      prose: AFTER_ID,
      args: /^#?(\d{1,9})(?:\.(\d{1,9}))?(?:\s+|$)(.*)$/s,
      async run(call) {
        const run = await whichTask(db, call, 'continue');
        const {
          message,
          args: [, ask, text],
          w,
        } = call;

        // A question is not a bystander's to answer, and its buttons mean nothing once it is closed.
        if (run.state === 'waiting') await ownTask(db, call, 'continue');
        const follow: Decision = { do: 'follow', task: run.task, words: await wordsFor(message, text) };
        if (!ask) return follow;

        return {
          do: 'write',
          withinScope: true,
          async write(tx) {
            const asked = await loadAsk(tx, Number(ask));
            return asked?.state === 'open' && asked.task === run.task
              ? follow
              : notice(w.task.alreadyAnswered(run.task));
          },
        };
      },
    },
    {
      name: 'retry',
      startsWork: true,
      usage: '[N]',
      args: TASK_NUMBER,
      async run(call) {
        const { task } = await ownTask(db, call, 'retry');
        return { do: 'retry', task };
      },
    },
    {
      name: 'check',
      startsWork: true,
      usage: '[N]',
      args: TASK_NUMBER,
      async run(call) {
        const { task } = await ownTask(db, call, 'check');
        return {
          do: 'write',
          withinScope: true,
          write: (tx) => check(tx, tasks, task, call.message.origin).then(() => ({ do: 'nothing', task })),
        };
      },
    },
    {
      name: 'wrong',
      startsWork: true,
      usage: '[N] [EXPERT]',
      args: /^(?:#?(\d{1,9})(?:\s+|$))?(\S*)$/,
      async run(call) {
        const run = await ownTask(db, call, 'wrong');
        refuseStep(run);

        await store.transaction((tx) => dispute(tx, run), run.origin.scope);
        return call.args[1] ? reassign(call, run) : offerOthers(call, run);
      },
    },
  ];
}
