import type { Attachment } from '../../src/contracts/adapter.ts';
import type { SlackConfig } from '../../src/contracts/config.ts';
import { readAtMost } from '../network.ts';
import { BY_ID } from './content.ts';
import type { WebClient } from './sdk.ts';

const TIMEOUT_MS = 120_000;

/** A file shared from elsewhere has an address elsewhere, and the bot's token must not go there. */
export function isSlacks(url: string, apiUrl: string | undefined): boolean {
  if (!URL.canParse(url)) return false;

  const { origin } = new URL(url);
  return apiUrl ? origin === new URL(apiUrl).origin : /^https:\/\/([\w-]+\.)*slack(-gov)?\.com$/.test(origin);
}

/** Gives a file that came as an id alone its name and its address. */
export async function describeFile(client: WebClient, attachment: Attachment): Promise<Attachment> {
  if (!attachment.source.startsWith(BY_ID)) return attachment;

  const { file } = await client.files.info({ file: attachment.source.slice(BY_ID.length) });
  return { name: file?.name ?? attachment.name, source: file?.url_private ?? '' };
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
