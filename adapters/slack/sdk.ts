import { createRequire } from 'node:module';
import type * as Bolt from '@slack/bolt';
import type { SlackConfig } from '../../src/contracts/config.ts';

export const bolt: typeof Bolt = createRequire(import.meta.url)('@slack/bolt');

export type WebClient = Bolt.webApi.WebClient;

export const TIMEOUT_MS = 30_000;

const ignore = () => {};

/** Bolt would print to the console, tokens and all at its lower levels. Its errors reach us as rejections. */
export const SILENT: Bolt.Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => bolt.LogLevel.ERROR,
};

/** Left to itself, the client retries for half an hour, and posts twice when a response is lost. */
export function clientOptions({ apiUrl }: SlackConfig, onCall: () => void): Bolt.webApi.WebClientOptions {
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
