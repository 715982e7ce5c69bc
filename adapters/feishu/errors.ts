// What Feishu's error codes mean for us.

import { DeliveryError } from '../../src/contracts/adapter.ts';
import { messageOf } from '../../src/contracts/text.ts';
import { neverLeft } from '../network.ts';
import { FeishuError } from './sdk.ts';

const QUOTA_SPENT = 99991403;

const KINDS = {
  wrongDomain: [1000040351],
  badCredentials: [10003, 10014, 1000040343, 1000040345],
  noBot: [230006, 11205],
  quotaSpent: [QUOTA_SPENT],
  tooManySockets: [1000040350],
  staleToken: [99991663, 99991661],
  busy: [230020, 99991400, 1254290, 1254291, 1254607, 1255040],
  repeated: [1254608],
  rowGone: [1254043],
  noScope: [99991672, 99991679],
  notShared: [1770032, 131006],
  stillSending: [230049],
  anchorGone: [230011, 231003, 230110],
  topicGone: [230019],
  cannotThread: [230071, 230072],
  badFormat: [230001, 230025, 230099, 200861],
};

/** A spent quota comes back with the month, or with a larger plan. */
const QUOTA_REST_MS = 6 * 3_600_000;

const FIXES: [codes: number[], fix: string][] = [
  [KINDS.wrongDomain, 'For a Lark app, set feishu.domain: lark; for a Feishu app, feishu.domain: feishu.'],
  [KINDS.badCredentials, 'Check feishu.appId and feishu.appSecret.'],
  [KINDS.tooManySockets, 'Stop the other programs that use this app.'],
  [[99991672, 230027], 'Add the scopes in config/feishu-scopes.json to the app, and publish a version.'],
  [
    [91403, 1254302, 1254304, 131006],
    'In the table, choose … > More > Add document app, and let the app edit.',
  ],
  [
    [1254045, 1254018, 1254024, 1254060],
    'The table needs a text field for each name in feishu.bitable.fields.',
  ],
  [[91402, 1254040, 1254041, 1254003, 1254004], 'Check feishu.bitable.url.'],
  [[230002], 'Add the bot to the chat.'],
  [KINDS.noBot, "Enable the app's bot, and publish a version."],
  [[230013], "Add the person to the app's availability range."],
  [[QUOTA_SPENT], "The tenant's monthly quota of API calls is spent. Raise it, or wait for the next month."],
];

export function is(error: unknown, kind: keyof typeof KINDS): boolean {
  return error instanceof FeishuError && KINDS[kind].includes(error.code);
}

/** The error in words, with its fix where one is known. */
export function explain(error: unknown): string {
  const message = messageOf(error);
  const fix = FIXES.find(([codes]) => codes.some((code) => message.includes(`(${code})`)))?.[1];
  return fix ? `${message}. ${fix}` : message;
}

/** The socket's errors come as words alone. */
export function restMs(error: unknown): number {
  if (messageOf(error).includes(`(${QUOTA_SPENT})`)) return QUOTA_REST_MS;
  return (error instanceof FeishuError && error.retryAfterMs) || 0;
}

/** Feishu said no, and would say so again. */
export function isRefusal(error: unknown): boolean {
  return toDeliveryError(error).outcome === 'never';
}

export function toDeliveryError(error: unknown): DeliveryError {
  if (!(error instanceof FeishuError))
    return new DeliveryError(neverLeft(error) ? 'later' : 'unknown', explain(error));
  if (error.status >= 500 || is(error, 'stillSending')) return new DeliveryError('unknown', explain(error));

  const passing =
    is(error, 'busy') || is(error, 'staleToken') || (error.status === 429 && error.code !== QUOTA_SPENT);
  return new DeliveryError(passing ? 'later' : 'never', explain(error), error.retryAfterMs);
}
