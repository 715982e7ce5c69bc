// One turn: from a message that is not a command to a decision. Rules first; a model only for what is left.

import type { Executors } from '../executors/choose.ts';
import { type Models, ModelsDown } from '../models/models.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { WORDS } from '../outbox/wording.ts';
import { type Expert, mayUse, type Roster } from '../roster/roster.ts';
import type { Dispatcher } from '../routing/dispatch.ts';
import type { Store } from '../store/store.ts';
import { status } from '../tasks/messages.ts';
import type { Run } from '../tasks/runs.ts';
import { type Decision, NOTHING, notice } from './decision.ts';
import { whatWorks } from './greeting.ts';
import type { MainAgent } from './main-agent.ts';
import { type Message, pendingMessage } from './message.ts';
import type { Decide } from './responder.ts';
import { byManners, byQuestion, byRoute, withoutModel } from './rules.ts';
import { situationOf } from './situation.ts';

interface Parts {
  store: Store;
  outbox: Outbox;
  roster: Roster;
  dispatcher: Dispatcher;
  executors: Executors;
  models: Models;
  agent: MainAgent;
}

const SLOW_MS = 2000;
const LOOK_EVERY_MS = 250;

export function takeTurns({ store, outbox, roster, dispatcher, executors, models, agent }: Parts): Decide {
  const works = (expert: Expert) => executors.obstacle(expert) === undefined;

  return async (message, signal) => {
    const { origin, text } = message;
    const w = WORDS[origin.language];
    const situation = await situationOf(store.db, message);

    const statusOf = (runs: Run[]): Decision => ({
      do: 'reply',
      text: runs.map((run) => status(run, roster.title(run.expert, w.language), w, Date.now())).join('\n\n'),
      about: runs[0],
    });

    const polite = byManners(situation, w, statusOf);
    if (polite) return polite;

    await roster.refresh();
    const dispatch = dispatcher.dispatch(text, origin.author);
    const routed = byQuestion(situation, dispatch) ?? byRoute(situation, dispatch);
    if (routed) return routed;
    if (dispatch.refusal && message.addressed) throw dispatch.refusal;

    if (!models.available()) {
      const usable = roster.active.filter((expert) => mayUse(expert, origin.author));
      return (
        withoutModel(situation, dispatch, works, w, w.model.missing) ?? notice(whatWorks(usable, works, w))
      );
    }

    try {
      return await whileWanted(message, signal, (wanted) =>
        agent.decide(situation, dispatch.shortlist, statusOf, wanted),
      );
    } catch (error) {
      if (!(error instanceof ModelsDown)) throw error;
      return withoutModel(situation, dispatch, works, w, error.phrase(w)) ?? notice(error.phrase(w));
    }
  };

  /** Shows a reaction if thinking is slow, and gives up if `stop` or `new` calls the message off. */
  async function whileWanted(
    message: Message,
    signal: AbortSignal,
    think: (signal: AbortSignal) => Promise<Decision>,
  ) {
    const calledOff = new AbortController();
    const look = async () => (await pendingMessage(store.db, message.row)) ?? calledOff.abort();
    const react = () => store.transaction((tx) => outbox.react(tx, message.origin, 'thinking'));

    // Neither is worth failing the turn for, and a store that is in trouble will fail its commit anyway.
    const looking = setInterval(() => look().catch(() => {}), LOOK_EVERY_MS);
    const slow = message.addressed ? setTimeout(() => react().catch(() => {}), SLOW_MS) : undefined;

    try {
      return await think(AbortSignal.any([signal, calledOff.signal]));
    } catch (error) {
      if (calledOff.signal.aborted) return NOTHING;
      throw error;
    } finally {
      clearInterval(looking);
      clearTimeout(slow);
    }
  }
}
