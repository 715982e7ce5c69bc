// An archive or one Markdown file, at a URL.

import { rename } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Refusal } from '../../outbox/wording.ts';
import { nameFrom } from './address.ts';
import { formatOf, headOf, isArchive } from './archive.ts';
import { folderNamed, type Landed, type Landing, unpacked } from './landing.ts';
import { type Answer, request } from './request.ts';

const MARKDOWN = /\.(md|markdown)$/i;
const HTML = /^<(!doctype html|html|head|body)/i;

export async function fromWeb(url: URL, origin: string, landing: Landing): Promise<Landed> {
  const saveAs = join(landing.scratch, 'download');
  const answer = await request(url, { signal: landing.signal, saveAs });
  if (answer.status !== 200) throw new Refusal((w) => w.source.status(origin, answer.status));

  const name = nameOf(url, answer);
  const isPacked = await formatOf(saveAs);
  if (!isPacked) await requireMarkdown(saveAs, name, answer, origin);

  const folder = await folderNamed(posix.dirname(url.pathname), landing);
  const file = join(folder, isPacked ? name : `${name.replace(MARKDOWN, '')}.md`);
  await rename(saveAs, file);

  return { path: isPacked ? await unpacked(file, landing) : file, findings: answer.findings };
}

function nameOf(url: URL, answer: Answer): string {
  const offered = /filename="?([^";]+)/i.exec(answer.headers.get('content-disposition') ?? '')?.[1] ?? '';
  const names = [url.pathname, Buffer.from(offered, 'latin1').toString(), answer.url.pathname].map(nameFrom);

  return names.find((name) => isArchive(name) || MARKDOWN.test(name)) ?? nameFrom(url.pathname);
}

async function requireMarkdown(
  file: string,
  name: string,
  { headers }: Answer,
  origin: string,
): Promise<void> {
  const start = (await headOf(file)).toString().trimStart();
  const type = headers.get('content-type') ?? '';
  if (start.startsWith('---')) return;

  if (HTML.test(start) || type.includes('html')) throw new Refusal((w) => w.source.webPage(origin));
  if (!MARKDOWN.test(name) && !type.includes('markdown')) throw new Refusal((w) => w.source.notPack(origin));
}
