// The parts of a turn that need no model, as pure functions. The first rule that applies decides.

import type { Button } from '../contracts/adapter.ts';
import { GENERALIST } from '../contracts/expert.ts';
import type { Words } from '../outbox/wording.ts';
import type { Expert } from '../roster/roster.ts';
import type { Choice, Dispatch } from '../routing/dispatch.ts';
import type { Run } from '../tasks/runs.ts';
import { isOpen } from '../tasks/states.ts';
import { type Decision, NOTHING, notice } from './decision.ts';
import { recap } from './history.ts';
import type { Situation } from './situation.ts';
import { smallTalkIn } from './small-talk.ts';

const WORTH_OFFERING = 0.15;

/** Messages that are not a request at all: talk between colleagues, thanks, "any news?". */
export function byManners(
  { message, linked, tasks }: Situation,
  w: Words,
  status: (runs: Run[]) => Decision,
) {
  const { text, addressed, mentions, attachments, unreadable } = message;
  const talk = smallTalkIn(text);

  if (!addressed && mentions.length > 0) return NOTHING;
  if (unreadable)
    return addressed && unreadable !== 'sticker' ? notice(w.chat.unreadable[unreadable]) : NOTHING;

  const [latest] = tasks;
  if (talk === 'status' && latest) {
    const open = tasks.filter(({ state }) => isOpen(state));
    return status(linked || open.length === 0 ? [latest] : open);
  }

  if (talk === 'thanks' && attachments.length === 0) return { do: 'react' } satisfies Decision;
  return undefined;
}

/** An open question is answered by a reply to it, or by the next thing said, if that asks for nothing else. */
export function byQuestion({ message, history, linked, tasks }: Situation, { choice }: Dispatch) {
  const last = history.at(-1);
  const asked = linked ?? tasks.find(({ task }) => last?.from === 'task' && last.who === String(task));

  if (asked?.state !== 'waiting' || asked.origin.author !== message.origin.author) return undefined;
  if (!linked && choice && choice.expert.card.id !== asked.expert) return undefined;
  return message.text || message.attachments.length > 0 ? follow(asked, message.text) : undefined;
}

/** A local route is taken unless the message might, as well, be more words for a task that is at hand. */
export function byRoute(situation: Situation, { choice }: Dispatch): Decision | undefined {
  const { message, linked, tasks } = situation;
  if (!choice || !(message.addressed || linked?.requester === message.origin.author)) return undefined;
  if (choice.by === 'name' || isFixedShortcut(choice)) return delegate(situation, choice);

  const atHand =
    linked || (choice.by === 'router' && tasks.some(({ expert }) => expert === choice.expert.card.id));
  return atHand ? undefined : delegate(situation, choice);
}

/** "disk usage" can mean nothing else, while "note: keep it short" can be said to a task. */
function isFixedShortcut({ step }: Choice): boolean {
  return step !== undefined && Object.keys(step.input ?? {}).length === 0;
}

/** What is left to do when there is no model to ask. `works` says which experts need none. */
export function withoutModel(
  situation: Situation,
  { choice, candidates, shortlist }: Dispatch,
  works: (expert: Expert) => boolean,
  w: Words,
  why: string,
): Decision | undefined {
  const { message, linked, tasks } = situation;
  const { text, addressed, origin, attachments } = message;
  const talk = smallTalkIn(text);

  if (!addressed && ![linked?.requester, linked?.origin.author].includes(origin.author)) return NOTHING;
  if (talk === 'assent') return addressed ? { do: 'react' } : NOTHING;
  if (talk === 'status') return notice(w.task.noneOpen);

  const different =
    choice?.by === 'router'
      ? choice.expert.card.id !== linked?.expert
      : choice && linked && !isOpen(linked.state);
  if (linked && !different && talk !== 'greeting' && (text || attachments.length > 0))
    return follow(linked, text);
  if (choice) return delegate(situation, choice);
  if (!text && attachments.length > 0) return notice(w.chat.gotFiles);
  if (!text || talk === 'greeting') return undefined;

  const near = candidates.filter(({ id, score }) => score >= WORTH_OFFERING && id !== GENERALIST).slice(0, 3);
  const buttons: Button[] = [
    ...tasks.slice(0, 1).map(({ task }) => ({ label: w.button.addTo(task), command: `/continue ${task}` })),
    ...shortlist
      .filter((expert) => works(expert) && near.some(({ id }) => id === expert.card.id))
      .map(({ card }) => ({ label: w.button.sendTo(card.title[w.language]), command: `/ask ${card.id}` })),
  ];
  return notice(why, buttons);
}

function delegate({ message, history }: Situation, choice: Choice): Decision {
  return { do: 'delegate', choice, draft: { request: message.text, background: recap(history) } };
}

function follow({ task }: Run, words: string): Decision {
  return { do: 'follow', task, words };
}
