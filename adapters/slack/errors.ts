// What Slack's errors mean for us.

import { DeliveryError } from '../../src/contracts/adapter.ts';
import { messageOf, oneLine } from '../../src/contracts/text.ts';
import { neverLeft } from '../network.ts';
import { webApi } from './sdk.ts';

const { WebAPIPlatformError, WebAPIRateLimitedError, WebAPIRequestError } = webApi;

const KINDS = {
  notMember: ['not_in_channel', 'channel_not_found', 'user_not_in_channel'],
  cannotThread: [
    'cannot_reply_to_message',
    'restricted_action_non_threadable_channel',
    'restricted_action_thread_locked',
  ],
  badFormat: ['invalid_blocks', 'invalid_blocks_format', 'msg_blocks_too_long', 'msg_too_long'],
  busy: ['ratelimited', 'rate_limited', 'service_unavailable', 'org_login_required', 'team_added_to_org'],
  unsure: ['internal_error', 'fatal_error', 'request_timeout'],
  tooManySockets: ['too_many_websockets'],
  alreadyDone: ['already_reacted'],
};

const FIXES: [codes: string[], fix: string][] = [
  [
    ['invalid_auth', 'not_authed', 'token_revoked', 'account_inactive'],
    'Check slack.botToken (xoxb-…) and slack.appToken (xapp-…).',
  ],
  [['token_expired'], 'Token rotation is not supported. Use an app that has it switched off.'],
  [['messages_tab_disabled'], "Switch on the Messages tab under the app's App Home."],
  [['not_allowed_token_type'], 'slack.botToken starts with xoxb-, and slack.appToken with xapp-.'],
  [['missing_scope'], 'Update the app from config/slack-manifest.yaml, and install it again.'],
  [KINDS.tooManySockets, "Stop the other processes that use the app's token."],
  [KINDS.notMember, 'Invite the bot to the channel.'],
];

/** The SDK gives a body that is not JSON, such as a proxy's page, as if it were a code. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof WebAPIPlatformError && /^\w+$/.test(error.data.error)
    ? error.data.error
    : undefined;
}

export function is(error: unknown, kind: keyof typeof KINDS): boolean {
  return KINDS[kind].includes(codeOf(error) ?? '');
}

/** The error in words, with its fix where one is known. */
export function explain(error: unknown): string {
  const code = codeOf(error);
  if (!code) return oneLine(messageOf(error), 300);

  const fix = FIXES.find(([codes]) => codes.includes(code))?.[1];
  return `Slack answered ${code}. ${fix ?? ''}`.trim();
}

export function restMs(error: unknown): number {
  return toDeliveryError(error).retryAfterMs ?? 0;
}

/** Slack said no, and would say so again. */
export function isRefusal(error: unknown): boolean {
  return toDeliveryError(error).outcome === 'never';
}

export function toDeliveryError(error: unknown): DeliveryError {
  if (error instanceof DeliveryError) return error;
  if (error instanceof WebAPIRateLimitedError)
    return new DeliveryError('later', explain(error), error.retryAfter * 1000);

  const unsent = is(error, 'busy') || neverLeft(error instanceof WebAPIRequestError ? error.original : error);
  if (unsent) return new DeliveryError('later', explain(error));
  return new DeliveryError(codeOf(error) && !is(error, 'unsure') ? 'never' : 'unknown', explain(error));
}
