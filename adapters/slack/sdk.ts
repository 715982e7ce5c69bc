import { createRequire } from 'node:module';
import type * as Bolt from '@slack/bolt';
import type * as SocketMode from '@slack/socket-mode';
import type * as WebApi from '@slack/web-api';
import type { SlackConfig } from '../../src/contracts/config.ts';

const load = createRequire(import.meta.url);

export const webApi: typeof WebApi = load('@slack/web-api');

// Each transport loads its own part. The whole of Bolt brings Express and OAuth with it.
export const socketMode = (): typeof SocketMode => load('@slack/socket-mode');
export const bolt = (): typeof Bolt => load('@slack/bolt');

export type WebClient = WebApi.WebClient;

export const TIMEOUT_MS = 30_000;

const ignore = () => {};

/** The SDK would print to the console, tokens and all at its lower levels. Its errors reach us as rejections. */
export const SILENT: WebApi.Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => webApi.LogLevel.ERROR,
};

/** Left to itself, the client retries for half an hour, and posts twice when a response is lost. */
export function clientOptions({ apiUrl }: SlackConfig, onCall: () => void): WebApi.WebClientOptions {
  return {
    ...(apiUrl && { slackApiUrl: `${apiUrl}/` }),
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: TIMEOUT_MS,
    logger: SILENT,
    fetch(url, init) {
      onCall();
      return fetch(url, init);
    },
  };
}
