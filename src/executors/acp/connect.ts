// An agent's life, from its start to the end of all that it started.

import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RequestError } from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Site } from '../../contracts/executor.ts';
import { messageOf, oneLine } from '../../contracts/text.ts';
import type { ToolSpec } from '../../contracts/tool.ts';
import { type Phrase, Refusal } from '../../outbox/wording.ts';
import { type Ending, gist, type Started } from '../../tools/program.ts';
import type { Sandbox } from '../../tools/sandbox.ts';
import type { Agent } from './agent.ts';
import { launch } from './launch.ts';
import { Session } from './session.ts';
import { type Serve, serveTools } from './tool-server.ts';

export interface Connected {
  session: Session;
  /** Ends the agent, and says why it had let a request fail. */
  explain(error: unknown): Promise<Phrase>;
  close(): Promise<void>;
}

interface Offer {
  tools: ToolSpec[];
  serve: Serve;
  /** The conversation to go on with. */
  session?: string;
}

const START_SECONDS = 120;

/** Time for an agent to write out its conversation once its input has closed. */
const FAREWELL_MS = 3000;

const AUTH_REQUIRED = RequestError.authRequired().code;
const withDetail = z.object({ details: z.string().optional(), message: z.string().optional() });

/** Throws a `Refusal` that says why, if the agent does not start. */
export async function connect(agent: Agent, site: Site, sandbox: Sandbox, offer: Offer): Promise<Connected> {
  const { workspace, tier, signal } = site;
  const sockets = await realpath(await mkdtemp(join(tmpdir(), 'skillmoe-agent-')));
  const server = await serveTools(offer.tools, offer.serve, join(sockets, 'tools'));

  async function tidy(): Promise<void> {
    server.close();
    await rm(sockets, { recursive: true, force: true });
  }

  const started = await launch(agent, site, sandbox, { sockets, toolServer: server.entry }).catch(
    async (error) => {
      await tidy();
      signal.throwIfAborted();
      throw error instanceof Refusal
        ? error
        : new Refusal((w) => w.agent.failed(agent.title, messageOf(error)));
    },
  );

  const session = new Session(started);
  const ended = started.ended.finally(() => session.close()).finally(tidy);
  const close = () => dismiss({ ...started, ended });
  const explain = async (error: unknown) => explanation(agent, error, await close());

  const late = new Refusal((w) => w.agent.slowToStart(agent.title, START_SECONDS));
  const timer = setTimeout(() => session.close(late), START_SECONDS * 1000);

  try {
    const wishes = { mode: agent.mode, model: agent.model?.[tier.group], effort: tier.effort };
    await session.open(workspace, [server.entry], wishes, offer.session);
    return { session, explain, close: async () => void (await close()) };
  } catch (error) {
    const why = await explain(error);
    signal.throwIfAborted();
    throw new Refusal(why);
  } finally {
    clearTimeout(timer);
  }
}

/** Why the agent does not get as far as a conversation, if it does not. No model is called. */
export async function tryStart(agent: Agent, site: Site, sandbox: Sandbox): Promise<Phrase | undefined> {
  try {
    const serve = async () => ({ ok: false, text: 'There is no task.' });
    await (await connect(agent, site, sandbox, { tools: [], serve })).close();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.phrase;
    throw error;
  }
}

async function dismiss({ stdin, stop, ended }: Started): Promise<Ending> {
  stdin.end();
  await Promise.race([ended, sleep(FAREWELL_MS, undefined, { ref: false })]);

  stop();
  return ended;
}

function explanation({ id, title }: Agent, error: unknown, { status, stderr, deniedHosts }: Ending): Phrase {
  if (error instanceof Refusal) return error.phrase;
  if (!(error instanceof RequestError)) return (w) => w.agent.exited(title, String(status), gist(stderr));
  if (error.code === AUTH_REQUIRED) return (w) => w.agent.signedOut(title, id);

  const { details, message } = withDetail.safeParse(error.data).data ?? {};
  const said = oneLine(details ?? message ?? error.message, 300);
  return (w) => w.agent.failed(title, said) + (deniedHosts.length > 0 ? w.agent.denied(deniedHosts) : '');
}
