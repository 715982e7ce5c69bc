// Examines the app by REST alone. A socket would take a share of a running gateway's events.

import type { FeishuConfig } from '../../src/contracts/config.ts';
import { type Observation, observed, type Symptom } from '../../src/contracts/symptom.ts';
import { messageOf } from '../../src/contracts/text.ts';
import { FeishuApi } from './api.ts';
import { SCOPES } from './app.ts';
import { is } from './errors.ts';
import { FeishuError, lark } from './sdk.ts';

const GRANTED = 1;

export async function examine(config: FeishuConfig): Promise<Observation[]> {
  const api = new FeishuApi(config, () => {});
  const [bot, socket] = await Promise.allSettled([
    api.bot(),
    config.mode === 'websocket' && askForSocket(api, config),
  ]);

  // Only the long connection tells a wrong domain from wrong credentials.
  if (socket.status === 'rejected' && (bot.status === 'fulfilled' || is(socket.reason, 'wrongDomain')))
    return [failure(socket.reason)];
  if (bot.status === 'rejected') return [failure(bot.reason)];

  const scopes = await examineScopes(api, config).catch((error) => [
    observed('warn', 'scopesUnknown', messageOf(error)),
  ]);
  return [observed('ok', 'signedIn', bot.value.name), ...scopes];
}

export function countSockets(config: FeishuConfig): Promise<number> {
  return new FeishuApi(config, () => {}).sockets();
}

/** The first half of connecting: it gets a socket's address, and opens nothing. */
function askForSocket(api: FeishuApi, { appId, appSecret }: FeishuConfig) {
  return api.call(({ domain }) =>
    lark.defaultHttpInstance.post(`${domain}/callback/ws/endpoint`, { AppID: appId, AppSecret: appSecret }),
  );
}

async function examineScopes(api: FeishuApi, { bitable }: FeishuConfig): Promise<Observation[]> {
  const { data } = await api.call(({ application }) => application.scope.list());
  const granted = (data?.scopes ?? [])
    .filter(({ grant_status, scope_type }) => grant_status === GRANTED && scope_type !== 'user')
    .map(({ scope_name }) => scope_name);
  const lacking = (scopes: string[]) => scopes.filter((scope) => !granted.includes(scope)).join(', ');

  const gaps = [
    observed('fail', 'feishuScopes', lacking([...SCOPES.needed, ...(bitable ? SCOPES.bitable : [])])),
    observed('warn', 'feishuGroupScope', lacking(SCOPES.groups)),
    observed('warn', 'feishuDocumentScopes', lacking(SCOPES.documents)),
  ].filter(({ detail }) => detail);
  return gaps.length > 0 ? gaps : [observed('ok', 'scopesGranted')];
}

function failure(error: unknown): Observation {
  return observed('fail', symptomOf(error), messageOf(error));
}

function symptomOf(error: unknown): Symptom {
  if (!(error instanceof FeishuError)) return 'unreachable';
  if (is(error, 'wrongDomain')) return 'feishuDomain';
  if (is(error, 'badCredentials')) return 'feishuCredentials';
  if (is(error, 'noBot')) return 'feishuBot';
  if (is(error, 'tooManySockets')) return 'feishuSockets';
  return is(error, 'quotaSpent') ? 'feishuQuota' : 'refused';
}
