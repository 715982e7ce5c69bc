import type { SlackConfig } from '../../src/contracts/config.ts';
import { readAtMost } from '../network.ts';

const TIMEOUT_MS = 120_000;

/** A file shared from elsewhere has an address elsewhere, and the bot's token must not go there. */
export function isSlacks(url: string, apiUrl: string | undefined): boolean {
  if (!URL.canParse(url)) return false;

  const { origin } = new URL(url);
  return apiUrl ? origin === new URL(apiUrl).origin : /^https:\/\/([\w-]+\.)*slack(-gov)?\.com$/.test(origin);
}

export async function download(
  { botToken, apiUrl }: SlackConfig,
  url: string,
  name: string,
  maxBytes: number,
) {
  if (!isSlacks(url, apiUrl)) throw new Error('it is not stored in Slack. Upload the file itself');

  const response = await fetch(url, {
    headers: { authorization: `Bearer ${botToken}` },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok || !response.body) throw new Error(`Slack answered ${response.status}`);

  // Without access, Slack sends its sign-in page and calls that a success.
  if (response.headers.get('content-type')?.startsWith('text/html') && !/\.html?$/i.test(name)) {
    await response.body.cancel();
    throw new Error('Slack sent its sign-in page. The app needs the files:read scope');
  }
  return readAtMost(response.body, maxBytes);
}
