// The parts of a turn that need no model, as pure functions. The first rule that applies decides.

import type { Button } from '../../contracts/adapter.ts';
import { type Card, GENERALIST, reachesOutside } from '../../contracts/expert.ts';
import { HOUR_MS } from '../../contracts/units.ts';
import { WORDS } from '../../outbox/wording.ts';
import type { Expert } from '../../roster/roster.ts';
import type { Choice, Dispatch } from '../../routing/dispatch.ts';
import type { Run } from '../../tasks/runs.ts';
import { isOpen } from '../../tasks/states.ts';
import { type Decision, NOTHING, notice } from '../decision.ts';
import { endsInQuestion, recap } from '../history.ts';
import { hasMaterial } from '../material.ts';
import type { Message } from '../message.ts';
import type { Situation } from './situation.ts';
import { smallTalkIn } from './small-talk.ts';

const WORTH_OFFERING = 0.15;
/** While one step of a team waits the others go on, so a question may well be about them. */
const ASKS_BACK = /[?？吗呢]\s*$|[怎咋]么?样了/;
/** No platform retries for two days, so a delivery that seems older only shows that a clock is wrong. */
const STALE_HOURS = { from: 1, to: 48 };

/** Messages that are not a request at all: what cannot be read, thanks, "any news?". */
export function byManners(
  { message, linked, tasks }: Situation,
  status: (runs: Run[]) => Decision,
): Decision | undefined {
  const { text, addressed, unreadable, origin } = message;
  const talk = smallTalkIn(text);

  if (unreadable) return addressed ? notice(WORDS[origin.language].chat.unreadable[unreadable]) : NOTHING;

  const [latest] = tasks;
  if (talk === 'status' && latest) {
    const open = tasks.filter(({ state }) => isOpen(state));
    return status(linked || open.length === 0 ? [latest] : open);
  }
  return (talk === 'thanks' || talk === 'ping') && !hasMaterial(message) ? { do: 'react' } : undefined;
}

/** An open question is answered by a reply to it, or by the next thing said, if that asks for nothing else. */
export function byQuestion(
  { message, history, linked, tasks }: Situation,
  { choice }: Dispatch,
): Decision | undefined {
  const last = history.at(-1);
  const asked = linked ?? tasks.find(({ task }) => last?.from === 'task' && last.who === String(task));

  if (
    asked?.state !== 'waiting' ||
    asked.wait?.for !== 'answer' ||
    asked.origin.author !== message.origin.author
  )
    return undefined;
  if (!linked && choice && choice.expert.card.id !== asked.expert) return undefined;
  if (asked.team && ASKS_BACK.test(message.text)) return undefined;
  return message.text || hasMaterial(message) ? follow(asked, message) : undefined;
}

/** A local route is taken unless the message might, as well, be more words for a task that is at hand. */
export function byRoute(situation: Situation, { choice }: Dispatch): Decision | undefined {
  const { message, linked, tasks } = situation;
  if (!choice || !(message.addressed || linked?.requester === message.origin.author)) return undefined;
  if (choice.by === 'name' || isFixedShortcut(choice)) return delegate(situation, choice);

  const sameExpert = choice.by === 'router' && tasks.some(({ expert }) => expert === choice.expert.card.id);
  const mayAnswer = choice.by === 'router' && endsInQuestion(situation.history);
  return linked || sameExpert || mayAnswer ? undefined : delegate(situation, choice);
}

/** The likeliest meaning, for when no model can say. A greeting gets `greeting`, if there is one. */
export function withoutModel(
  situation: Situation,
  { choice }: Dispatch,
  greeting?: () => string,
): Decision | undefined {
  const { message, linked } = situation;
  const { text, addressed, origin } = message;
  const w = WORDS[origin.language];
  const talk = text || hasMaterial(message) ? smallTalkIn(text) : 'greeting';

  if (!addressed && ![linked?.requester, linked?.origin.author].includes(origin.author)) return NOTHING;
  if (talk === 'assent') return addressed ? { do: 'react' } : NOTHING;
  if (talk === 'status') return notice(w.task.noneOpen);
  if (talk === 'greeting') return !addressed ? NOTHING : greeting ? notice(greeting()) : undefined;

  if (linked && !isDifferent(choice, linked)) return follow(linked, message);
  if (choice) return delegate(situation, choice);
  return text ? undefined : notice(w.chat.gotFiles);
}

/** Says why nothing was done, with a button for each likely place to send the message. */
export function offer(
  { message, tasks }: Situation,
  { candidates, shortlist }: Dispatch,
  works: (expert: Expert) => boolean,
  why: string,
): Decision {
  const { language, button } = WORDS[message.origin.language];
  const near = candidates.filter(({ score }) => score >= WORTH_OFFERING).slice(0, 3);
  const likely = new Set([...near.map(({ id }) => id), GENERALIST]);

  const buttons: Button[] = [
    ...tasks.slice(0, 1).map(({ task }) => ({ label: button.addTo(task), command: `/continue ${task}` })),
    ...[...likely]
      .flatMap((id) => shortlist.filter((expert) => expert.card.id === id && works(expert)))
      .map(({ card }) => ({ label: button.sendTo(card.title[language]), command: `/ask ${card.id}` })),
  ];
  return notice(why, buttons);
}

/** A platform may deliver a message hours late. By then, work that changes the world may no longer be wanted. */
export function unlessStale({ sentAt, polled, receivedAt, origin }: Message, decision: Decision): Decision {
  const lateMs = receivedAt - (sentAt ?? receivedAt);
  const hours = lateMs / HOUR_MS;
  const stale = hours >= STALE_HOURS.from && (polled || hours <= STALE_HOURS.to);
  if (decision.do !== 'delegate' || !stale) return decision;

  const { card } = decision.choice.expert;
  const { id, title } = card;
  if (!mayChangeWorld(card)) return decision;

  const w = WORDS[origin.language];
  const button = { label: w.button.sendTo(title[w.language]), command: `/ask ${id}` };
  return notice(w.chat.stale(w.duration(lateMs), id), [button]);
}

/** A model's `network` is for reading. What a program does with it cannot be told. */
function mayChangeWorld({ risk, executor, permissions }: Card): boolean {
  const { write, secrets, mcp, hostCommands } = permissions;
  if (risk === 'high' || (executor.some((choice) => choice !== 'model') && reachesOutside(permissions)))
    return true;

  return [...write, ...secrets, ...mcp].length > 0 || hostCommands.some(({ effect }) => effect === 'outside');
}

/** "disk usage" can mean nothing else, while "note: keep it short" can be said to a task. */
function isFixedShortcut({ shortcut }: Choice): boolean {
  return shortcut !== undefined && Object.keys(shortcut.input ?? {}).length === 0;
}

function isDifferent(choice: Choice | undefined, linked: Run): boolean {
  if (!choice) return false;
  return choice.by === 'router' ? choice.expert.card.id !== linked.expert : !isOpen(linked.state);
}

function delegate({ message, history }: Situation, choice: Choice): Decision {
  return { do: 'delegate', choice, draft: { request: message.text, background: recap(history) } };
}

function follow({ task }: Run, { text }: Message): Decision {
  return { do: 'follow', task, words: text };
}
