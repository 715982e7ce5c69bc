// Examines the app, by the Web API where it can: a socket takes a share of a running gateway's events.

import { pino } from 'pino';
import type { SlackConfig } from '../../src/contracts/config.ts';
import { type Observation, observed, type Symptom } from '../../src/contracts/symptom.ts';
import { messageOf } from '../../src/contracts/text.ts';
import { DEADLINES } from '../remote.ts';
import { codeOf, is } from './errors.ts';
import { isUsableCommand, SCOPES } from './manifest.ts';
import { clientOptions, webApi } from './sdk.ts';
import { holdSocket } from './socket.ts';

export async function examine(config: SlackConfig): Promise<Observation[]> {
  const [bot, socket] = await Promise.all([
    examineBot(config).catch(failure('slackBotToken')),
    config.mode === 'socket' ? askForSocket(config).catch(failure('slackAppToken')) : [],
  ]);
  const command = isUsableCommand(config.command) ? [] : [observed('fail', 'slackCommand', config.command)];

  return [...bot, ...socket.filter(({ symptom }) => symptom !== bot[0]?.symptom), ...command];
}

/**
 * Slack gives the count only in a new socket's greeting, so one is opened, and closed as soon as it is greeted.
 * An event that comes to it meanwhile is not acknowledged, and Slack sends it again.
 */
export async function countSockets(config: SlackConfig): Promise<number> {
  const greeted = new AbortController();
  let others = 0;

  await holdSocket(config, () => Promise.reject(new Error('it is for the gateway')), {
    signal: greeted.signal,
    deadlines: DEADLINES,
    log: pino({ level: 'silent' }),
    onOthers(sockets) {
      others = sockets;
    },
    onReady: () => greeted.abort(),
    onFrame() {},
    onCall() {},
  });
  return others;
}

async function examineBot(config: SlackConfig): Promise<Observation[]> {
  // Slack signs in with any kind of token, and refuses the wrong kind only later.
  if (/^(xapp|xoxp)-/.test(config.botToken))
    return [observed('fail', 'slackBotToken', 'not_allowed_token_type')];

  const { user, response_metadata } = await clientFor(config.botToken, config).auth.test();
  const signedIn = observed('ok', 'signedIn', user);

  const granted = response_metadata?.scopes;
  if (!granted) return [signedIn, observed('warn', 'scopesUnknown', 'no x-oauth-scopes')];

  const lacking = SCOPES.filter((scope) => !granted.includes(scope)).join(', ');
  return [signedIn, lacking ? observed('fail', 'slackScopes', lacking) : observed('ok', 'scopesGranted')];
}

/** The first half of connecting: it gets a socket's address, and opens nothing. */
async function askForSocket(config: SlackConfig): Promise<Observation[]> {
  await clientFor(config.appToken, config).apps.connections.open();
  return [];
}

function clientFor(token: string | undefined, config: SlackConfig) {
  return new webApi.WebClient(
    token,
    clientOptions(config, () => {}),
  );
}

function failure(badToken: Symptom) {
  return (error: unknown): Observation[] => {
    const code = codeOf(error);
    if (!code) return [observed('fail', 'unreachable', messageOf(error))];
    if (is(error, 'tooManySockets')) return [observed('fail', 'slackSockets', code)];
    return [observed('fail', is(error, 'busy') || is(error, 'unsure') ? 'refused' : badToken, code)];
  };
}
