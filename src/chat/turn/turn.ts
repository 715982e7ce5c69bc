// One turn: from a message that is not a command to a decision. Rules first; a model only for what is left.

import { type Models, ModelsDown } from '../../models/models.ts';
import { WORDS } from '../../outbox/wording.ts';
import { type Expert, mayUse, type Roster } from '../../roster/roster.ts';
import type { Version } from '../../roster/version.ts';
import type { Dispatch, Dispatcher } from '../../routing/dispatch.ts';
import type { Db } from '../../store/schema.ts';
import type { Crew } from '../../tasks/crew/crew.ts';
import { status, titleOf } from '../../tasks/messages.ts';
import { nextTry, OUTAGE_MINUTES } from '../../tasks/outage.ts';
import type { Run } from '../../tasks/runs.ts';
import type { MainAgent } from '../agent/main-agent.ts';
import { recollect } from '../agent/recollection.ts';
import type { Attachments } from '../attachments.ts';
import { asReply, type Decision, NOTHING, notice } from '../decision.ts';
import { recap } from '../history.ts';
import { holdMessage, type Message } from '../message.ts';
import type { Decide } from '../responder.ts';
import { opensWithTime, plainBooking, speaksOfTime } from '../when/booking.ts';
import { whatWorks } from './greeting.ts';
import { pickIn } from './pick.ts';
import type { Reader } from './reader.ts';
import { byManners, byQuestion, byRoute, offer, unlessStale, withoutModel } from './rules.ts';
import { type Situation, situationOf } from './situation.ts';
import type { thinker } from './thinking.ts';

interface Parts {
  db: Db;
  reader: Reader;
  attachments: Attachments;
  roster: Roster;
  dispatcher: Dispatcher;
  crew: Crew;
  models: Models;
  agent: MainAgent;
  whileThinking: ReturnType<typeof thinker>;
  runCommand(message: Message, signal: AbortSignal): Promise<Decision>;
}

const BURST_POLL_MS = 150;

export function takeTurns(parts: Parts): Decide {
  const { db, reader, attachments, roster, dispatcher, crew, models, agent, whileThinking, runCommand } =
    parts;
  const works = (expert: Version) => crew.obstacle(expert) === undefined;

  return async (received, signal) => {
    const message = await reader.read(received);
    const burst = await reader.burst(message, Date.now());
    if (burst === 'wait') return { retryInMs: BURST_POLL_MS };
    if (burst === 'yield') return holdMessage(db, message).then(() => NOTHING);

    const situation = await situationOf(db, message);
    const polite = byManners(situation, statusFor(message));
    if (polite) return polite;

    await roster.refresh();
    const picked = await byPick(situation);
    if (picked) return picked;

    const dispatch = await dispatcher.dispatch(message.text, message.origin.author);
    if (dispatch.refusal && message.addressed) throw dispatch.refusal;

    try {
      const routed =
        byQuestion(situation, dispatch) ??
        (await byClock(message, dispatch)) ??
        byRoute(situation, routeNow(message, dispatch));
      const decision =
        routed ?? (await (models.available() ? byModel : byItself)(situation, dispatch, signal));

      // A picture that came while the model was thinking changes the question.
      return (await reader.hasMore(message)) ? { retryInMs: 0 } : unlessStale(message, decision);
    } catch (error) {
      if (!(error instanceof ModelsDown)) throw error;
      return duringOutage(situation, dispatch, error);
    }
  };

  async function byPick(situation: Situation): Promise<Decision | undefined> {
    const { message, history } = situation;
    const pick = await pickIn(db, roster, situation);
    if (!pick) return undefined;

    const request = pick.request.text;
    const choice = dispatcher.named(roster.usable(pick.expert, message.origin.author), request);

    await reader.adopt(message, pick.request);
    return { do: 'delegate', choice, draft: { request, background: recap(history) } };
  }

  /** A schedule in plain words, for a reminder or for an expert that is as plain. */
  async function byClock(
    { text, addressed, origin }: Message,
    { choice }: Dispatch,
  ): Promise<Decision | undefined> {
    if (!addressed || choice?.shortcut || !opensWithTime(text)) return undefined;

    const unclear = models.available() ? undefined : notice(WORDS[origin.language].schedule.unclear);
    const booking = plainBooking(text);
    if (!booking) return unclear;
    if (booking.isReminder) return { do: 'schedule', booking };

    const { expert, words = booking.request } =
      (await dispatcher.dispatch(booking.request, origin.author)).choice ?? {};
    if (expert && works(expert))
      return { do: 'schedule', booking: { ...booking, expert: expert.card.id, request: words } };
    return unclear;
  }

  /** What may be meant for later is not started now, if a model can tell. */
  function routeNow({ text }: Message, dispatch: Dispatch): Dispatch {
    const mayBeLater = speaksOfTime(text) && !dispatch.choice?.shortcut && models.available();
    return mayBeLater ? { ...dispatch, choice: undefined } : dispatch;
  }

  async function byModel(situation: Situation, dispatch: Dispatch, signal: AbortSignal): Promise<Decision> {
    const { message } = situation;
    const w = WORDS[message.origin.language];

    return whileThinking(message, signal, async (thinking) => {
      const images = await attachments.images(message);
      const decision = await agent.decide(
        { ...situation, ...(await recollect(db, situation)) },
        dispatch.shortlist,
        images,
        statusFor(message),
        thinking,
      );
      if (decision?.do === 'command')
        return asReply(await runCommand({ ...message, text: decision.line }, signal));

      return (
        decision ?? withoutModel(situation, dispatch) ?? offer(situation, dispatch, works, w.chat.undecided)
      );
    });
  }

  function byItself(situation: Situation, dispatch: Dispatch): Decision {
    const { origin } = situation.message;
    const w = WORDS[origin.language];
    const usable = (expert: Expert) => mayUse(expert, origin.author);
    const greeting = () => whatWorks(roster.active.filter(usable), works, w);

    return withoutModel(situation, dispatch, greeting) ?? offer(situation, dispatch, works, w.model.missing);
  }

  function duringOutage(
    situation: Situation,
    dispatch: Dispatch,
    down: ModelsDown,
  ): Awaited<ReturnType<Decide>> {
    const { message } = situation;
    const w = WORDS[message.origin.language];

    // Whether a message with no mention is meant for us is the model's to say, so it waits too, in silence.
    const plain = withoutModel(situation, routeNow(message, dispatch));
    if (plain && (plain.do !== 'nothing' || down.retryInMs === undefined)) return unlessStale(message, plain);

    if (down.retryInMs === undefined) return offer(situation, dispatch, works, down.phrase(w));
    if (message.savedAt === undefined) return { do: 'save', why: down.phrase(w) };

    const retryInMs = nextTry(message.savedAt, down.retryInMs, Date.now());
    return retryInMs ? { retryInMs } : (plain ?? notice(w.chat.gaveUp(down.phrase(w), OUTAGE_MINUTES)));
  }

  function statusFor({ origin: { language } }: Message) {
    return (runs: Run[]): Decision => ({
      do: 'reply',
      text: runs
        .map((run) => status(run, titleOf(run, roster, WORDS[language]), WORDS[language], Date.now()))
        .join('\n\n'),
      about: runs[0],
    });
  }
}
