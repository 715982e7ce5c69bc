// One conversation with a running agent, in the Agent Client Protocol.

import { Readable, Writable } from 'node:stream';
import {
  type ClientConnection,
  client,
  type LoadSessionResponse,
  type McpServer,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
  type SessionConfigOption,
  type SessionUpdate,
  type StopReason,
  type ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Effort } from '../../contracts/tier.ts';
import type { Started } from '../../tools/program.ts';

/** Hears what the agent does during a turn. */
export interface Listener {
  update(update: SessionUpdate): void;
  permits(call: ToolCallUpdate): Promise<boolean>;
}

export interface Tokens {
  inputTokens: number;
  outputTokens: number;
}

interface Wishes {
  mode?: string;
  model?: string;
  effort: Effort;
}

/** Not yet in the stable protocol, though most agents send it. */
const withUsage = z.object({
  usage: z.object({
    inputTokens: z.int().nonnegative(),
    outputTokens: z.int().nonnegative(),
    cachedWriteTokens: z.int().nonnegative().nullish(),
  }),
});

export class Session {
  id = '';
  private readonly connection: ClientConnection;
  /** There is none between turns, so the history that an agent replays as it loads is not taken for new work. */
  private listener?: Listener;

  constructor({ stdin, stdout }: Started) {
    this.connection = client({ name: 'skillmoe' })
      .onNotification('session/update', ({ params }) => this.listener?.update(params.update))
      .onRequest('session/request_permission', async ({ params: { toolCall, options } }) => {
        // Never "always", after which the agent would stop asking.
        const wanted = (await this.listener?.permits(toolCall)) ? 'allow_once' : 'reject_once';
        const option = options.find(({ kind }) => kind === wanted);
        return {
          outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' },
        };
      })
      .connect(ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout)));
  }

  /** Goes on with the `earlier` conversation if the agent still has it, and otherwise begins one. */
  async open(cwd: string, mcpServers: McpServer[], wishes: Wishes, earlier?: string): Promise<void> {
    const { agent } = this.connection;
    const { agentCapabilities: can } = await agent.request('initialize', {
      protocolVersion: PROTOCOL_VERSION,
      clientInfo: { name: 'skillmoe', version: '1' },
      // Without a channel for notices, an agent puts them among its own words.
      clientCapabilities: { session: { notices: {} } },
    });

    const reload = can?.loadSession ? 'session/load' : can?.sessionCapabilities?.resume && 'session/resume';
    const loaded =
      earlier && reload
        ? await agent
            .request(reload, { sessionId: earlier, cwd, mcpServers })
            .then((state) => ({ ...state, sessionId: earlier }), unlessRefused)
        : undefined;
    const state = loaded ?? (await agent.request('session/new', { cwd, mcpServers }));

    this.id = state.sessionId;
    await this.adjust(state, wishes);
  }

  async prompt(text: string, listener: Listener): Promise<{ stopReason: StopReason; tokens?: Tokens }> {
    this.listener = listener;

    try {
      const response = await this.connection.agent.request('session/prompt', {
        sessionId: this.id,
        prompt: [{ type: 'text', text }],
      });
      const usage = withUsage.safeParse(response).data?.usage;
      const tokens = usage && { ...usage, inputTokens: usage.inputTokens + (usage.cachedWriteTokens ?? 0) };
      return { stopReason: response.stopReason, tokens };
    } finally {
      this.listener = undefined;
    }
  }

  cancel(): void {
    this.connection.agent.notify('session/cancel', { sessionId: this.id }).catch(() => {});
  }

  /** Whatever is still awaited rejects. */
  close(reason?: unknown): void {
    this.connection.close(reason);
  }

  /** A conversation that is loaded keeps the model that it had, whatever the agent was started with. */
  private async adjust({ modes, configOptions }: LoadSessionResponse, { mode, model, effort }: Wishes) {
    const { agent } = this.connection;
    const sessionId = this.id;

    if (mode && modes && modes.currentModeId !== mode)
      await agent.request('session/set_mode', { sessionId, modeId: mode });

    // The efforts on offer depend on the model, so that comes first.
    const wanted = {
      model: model ? [model] : [],
      thought_level: effort === 'minimal' ? [effort, 'low'] : [effort],
    };
    let options = configOptions ?? [];

    for (const [category, names] of Object.entries(wanted)) {
      const option = options.find((each) => each.category === category);
      const value = option && offered(option, names);
      if (!value || value === option.currentValue) continue;

      const changed = await agent
        .request('session/set_config_option', { sessionId, configId: option.id, value })
        .catch(unlessRefused);
      options = changed?.configOptions ?? options;
    }
  }
}

/** The first of the names that is on offer. Some agents put a provider before a model's name, in a path or a list. */
function offered(option: SessionConfigOption, names: string[]): string | undefined {
  if (option.type !== 'select') return undefined;

  const values = option.options.flatMap((each) => ('options' in each ? each.options : [each]));
  return names
    .flatMap((name) =>
      values.filter(
        ({ value }) => [name, `gateway/${name}`].includes(value) || value.endsWith(`,"${name}"]`),
      ),
    )
    .at(0)?.value;
}

/** An agent that answers "no" is still there to go on with. */
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof RequestError)) throw error;
}
