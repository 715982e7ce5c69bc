// Files that were dropped into a comment. They are links to the site, and have no place in the API.

import { type Attachment, TooLarge } from '../../src/contracts/adapter.ts';
import type { GitHubConfig } from '../../src/contracts/github.ts';
import { readAtMost } from '../network.ts';

const DOWNLOAD_MS = 120_000;
const WITHOUT_TOKEN = '#anonymous';
const UPLOAD = /(https?:\/\/[^/\s]+)\/user-attachments\/(?:assets\/([\w-]+)|files\/\d+\/([\w%][\w.%+-]*))/g;

/** The API is at api.github.com, api.NAME.ghe.com, or under /api/v3 on the site itself. */
export function siteOf({ apiUrl }: GitHubConfig): string {
  const { origin, pathname } = new URL(apiUrl);
  return pathname === '/' ? origin.replace('//api.', '//') : origin;
}

/** Only those on our own site, since the token goes with the download. A picture's link keeps no file name. */
export function attachmentsIn(markup: string, site: string): Attachment[] {
  return [...markup.matchAll(UPLOAD)]
    .filter(([, origin]) => origin === site)
    .map(([source, , asset = '', file]) => ({
      name: file ? decoded(file) : `image-${asset.slice(0, 8)}.png`,
      source,
    }));
}

/** A stranger could link to an upload of a private repository, which the token might open. */
export function anonymous({ name, source }: Attachment): Attachment {
  return { name, source: source + WITHOUT_TOKEN };
}

/** The site redirects to its storage, and `fetch` drops the token on the way. */
export async function download(
  { token }: GitHubConfig,
  { source }: Attachment,
  maxBytes: number,
): Promise<Uint8Array> {
  const response = await fetch(source, {
    headers: source.endsWith(WITHOUT_TOKEN) ? {} : { authorization: `token ${token}` },
    signal: AbortSignal.timeout(DOWNLOAD_MS),
  });

  const { ok, status, headers, body } = response;
  const isSignInPage = response.redirected && new URL(response.url).pathname.startsWith('/login');
  const tooLarge = Number(headers.get('content-length')) > maxBytes;
  if (ok && body && !isSignInPage && !tooLarge) return readAtMost(body, maxBytes);

  await body?.cancel();
  if (ok && tooLarge) throw new TooLarge(maxBytes);
  throw new Error(
    `GitHub does not give it to the token (${status}); paste or commit it instead · GitHub 不允许令牌下载，请改为粘贴内容或提交到仓库`,
  );
}

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
