// Reads the Feishu documents and wiki pages that a message links to.

import type { Linked } from '../../src/contracts/adapter.ts';
import type { FeishuApi } from './api.ts';
import { explain, is } from './errors.ts';

const LINK =
  /https:\/\/[\w.-]+\.(?:feishu\.cn|larksuite\.com|larkoffice\.com)\/(docx|wiki|docs|sheets|base|slides|minutes)\/(\w{10,})/g;
const MOST_LINKS = 5;

export async function readLinked(api: FeishuApi, text: string): Promise<Linked[]> {
  const links = new Map(
    [...text.matchAll(LINK)].map(([link, kind = '', token = '']) => [link, { kind, token }]),
  );
  const read: Linked[] = [];

  for (const [link, target] of links) {
    if (read.length >= MOST_LINKS) read.push({ link, lacks: 'room' });
    else read.push(await readOne(api, link, target).catch((error) => failureOf(link, error)));
  }
  return read;
}

/** What a wiki page really is. */
export async function nodeOf(api: FeishuApi, token: string): Promise<{ kind: string; token: string }> {
  const node = (await api.call(({ wiki }) => wiki.space.getNode({ params: { token } }))).data?.node;
  return { kind: node?.obj_type ?? '', token: node?.obj_token ?? '' };
}

async function readOne(
  api: FeishuApi,
  link: string,
  target: { kind: string; token: string },
): Promise<Linked> {
  const { kind, token } = target.kind === 'wiki' ? await nodeOf(api, target.token) : target;
  if (kind !== 'docx') return { link, lacks: 'reader' };

  const path = { document_id: token };
  const text = (await api.call(({ docx }) => docx.document.rawContent({ path }))).data?.content ?? '';

  // Its first line is its title.
  return { link, title: text.split('\n', 1)[0]?.trim() || token, text };
}

function failureOf(link: string, error: unknown): Linked {
  if (is(error, 'noScope')) return { link, lacks: 'scope' };
  return is(error, 'notShared')
    ? { link, lacks: 'sharing' }
    : { link, lacks: 'answer', detail: explain(error) };
}
