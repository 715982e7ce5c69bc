// What Feishu's error codes mean for us.

import { Blocked, DeliveryError } from '../../src/contracts/adapter.ts';
import { messageOf } from '../../src/contracts/text.ts';
import { HOUR_MS, MINUTE_MS } from '../../src/contracts/units.ts';
import { neverLeft } from '../network.ts';
import { FeishuError } from './sdk.ts';

const QUOTA_SPENT = 99991403;

const KINDS = {
  wrongDomain: [1000040351],
  badCredentials: [10003, 10014, 10015, 1000040343, 1000040345],
  noBot: [230006, 11205],
  quotaSpent: [QUOTA_SPENT],
  tooManySockets: [1000040350],
  staleToken: [99991661, 99991663, 99991665],
  busy: [11232, 11233, 11247, 230020, 99991400, 1254036, 1254112, 1254290, 1254291, 1254607],
  // Feishu's own faults, and requests still in hand. Most come with HTTP 200 or 400.
  unsure: [1500, 1503, 1663, 1668, 2200, 5000, 10101, 10500, 18121, 230049, 1255001, 1255002, 1255040],
  repeated: [1254608, 1255006],
  rowGone: [1254043],
  noScope: [99991672, 99991679],
  notShared: [1770032, 131006],
  // Recalled, deleted, hidden from the bot, or of a kind that takes no reply.
  cannotReply: [230011, 230050, 230054, 230110, 230111, 231003, 99992354],
  topicGone: [230019],
  cannotThread: [230071, 230072],
  badFormat: [230001, 230025, 230099, 200861],
  blocked: [230022, 230028],
};

/** A spent quota comes back with the month, or with a larger plan. */
const QUOTA_REST_MS = 6 * HOUR_MS;
/** A refusal that has outlasted some ten minutes of tries waits for a person, and each try spends the quota. */
const LASTING_FAILURES = 30;
const REFUSED_REST_MS = 15 * MINUTE_MS;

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
    [1254015, 1254018, 1254024, 1254045, 1254060],
    'The table needs a text field for each name in feishu.bitable.fields.',
  ],
  [[91402, 1254040, 1254041, 1254003, 1254004], 'Check feishu.bitable.url.'],
  [[1254103], 'The table is full. Delete rows, or name another in feishu.bitable.url.'],
  [[230002, 234004], 'Add the bot to the chat.'],
  [[230018, 230035], "The chat's settings do not let the bot speak. Ask its owner."],
  [[234038], 'The message or its group is restricted, so its files cannot be downloaded.'],
  [[99991401], "Add this server's address to the app's IP allowlist, under Security Settings."],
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
export function restMs(error: unknown, failures = 0): number {
  if (messageOf(error).includes(`(${QUOTA_SPENT})`)) return QUOTA_REST_MS;
  if (failures >= LASTING_FAILURES && isRefusal(error)) return REFUSED_REST_MS;
  return (error instanceof FeishuError && error.retryAfterMs) || 0;
}

/** Feishu said no, and would say so again. */
export function isRefusal(error: unknown): boolean {
  return toDeliveryError(error).outcome === 'never';
}

export function toDeliveryError(error: unknown): DeliveryError {
  if (error instanceof DeliveryError) return error;
  if (!(error instanceof FeishuError))
    return new DeliveryError(neverLeft(error) ? 'later' : 'unknown', explain(error));
  if (error.status >= 500 || is(error, 'unsure')) return new DeliveryError('unknown', explain(error));
  if (is(error, 'blocked')) return new Blocked(explain(error));

  const passing =
    is(error, 'busy') || is(error, 'staleToken') || (error.status === 429 && error.code !== QUOTA_SPENT);
  return new DeliveryError(passing ? 'later' : 'never', explain(error), error.retryAfterMs);
}
