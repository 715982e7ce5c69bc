// Routing for a request that comes from a script, and so has no conversation.

import { OPERATOR } from '../../contracts/task.ts';
import type { Models } from '../../models/models.ts';
import type { Dispatch, Dispatcher } from '../../routing/dispatch.ts';
import type { Draft } from '../../tasks/brief.ts';
import type { MainAgent } from './main-agent.ts';

export type Assign = (
  request: string,
  useModel: boolean,
  signal: AbortSignal,
) => Promise<Dispatch & { draft: Draft }>;

export function assigner(dispatcher: Dispatcher, models: Models, agent: MainAgent): Assign {
  return async (request, useModel, signal) => {
    const local = { ...(await dispatcher.dispatch(request, OPERATOR.author)), draft: { request } };
    if (local.refusal) throw local.refusal;
    if (local.choice || !useModel || !models.available() || local.shortlist.length === 0) return local;

    const { choice, draft = local.draft } =
      (await agent.choose(request, local.shortlist, OPERATOR, signal)) ?? {};
    return { ...local, choice, draft };
  };
}
