// Calls to the gateway, with the key that pairing left in this browser.

import type { GivenFile } from '../src/contracts/adapter.ts';
import type { StoredFile } from '../src/contracts/task.ts';
import { w } from './words.ts';

const KEY = 'skillmoe.key';

/** The gateway does not know this browser's key. */
export class Unpaired extends Error {}

/** Keeps the key of a pairing link, and says whether there was one. */
export function pair(link: string): boolean {
  const key = /#key=([\w-]+)/.exec(link)?.[1];
  if (key) localStorage.setItem(KEY, key);
  return key !== undefined;
}

export async function call(path: string, body?: object): Promise<Response> {
  const key = localStorage.getItem(KEY);
  if (!key) throw new Unpaired(w.pairing.title);

  const response = await fetch(`/console${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${key}`, 'accept-language': w.language },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  }).catch(() => undefined);

  if (!response) throw new Error(w.offline);
  if (response.status === 401) throw new Unpaired(w.pairing.title);
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** Whatever is on the screen is read again afterwards. */
export async function post<T>(path: string, body: object = {}): Promise<T> {
  try {
    return await (await call(path, body)).json();
  } finally {
    dispatchEvent(new Event('changed'));
  }
}

export async function upload(file: File): Promise<GivenFile> {
  return (await call(`/files?name=${encodeURIComponent(file.name)}`, file)).json();
}

export async function download({ hash, name }: StoredFile): Promise<void> {
  const href = URL.createObjectURL(await (await call(`/files/${hash}`)).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
