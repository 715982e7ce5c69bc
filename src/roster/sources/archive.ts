// Unpacks an archive. It is gone through twice, so that one past a limit is refused before a byte is written.

import { createReadStream } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '../../contracts/text.ts';
import { Refusal } from '../../outbox/wording.ts';
import { type Allowance, allowance, meterFor } from './allowance.ts';
import { type Entry, shown, whole } from './entry.ts';
import { Layout } from './layout.ts';
import { tarEntries } from './tar.ts';
import { zipEntries } from './zip.ts';

export { type Allowance, allowance };

const EXTENSION = /\.(zip|skill|tar|tgz|tar\.gz)$/i;

const SIGNATURES = [
  { format: 'tar', at: 257, bytes: 'ustar\0' },
  { format: 'tar', at: 257, bytes: 'ustar  \0' },
  { format: 'zip', at: 0, bytes: 'PK\x03\x04' },
  { format: 'zip', at: 0, bytes: 'PK\x05\x06' },
  { format: 'tar.gz', at: 0, bytes: '\x1f\x8b' },
];

export interface Damage {
  path: string;
  refusal: Refusal;
}

export function isArchive(name: string): boolean {
  return EXTENSION.test(name);
}

export function stemOf(name: string): string {
  return name.replace(EXTENSION, '');
}

/** Told by content, since downloads and uploads are often misnamed. */
export async function formatOf(file: string): Promise<string | undefined> {
  const head = (await headOf(file)).toString('latin1');
  return SIGNATURES.find(({ at, bytes }) => head.startsWith(bytes, at))?.format;
}

export function headOf(file: string): Promise<Buffer> {
  return whole(createReadStream(file, { end: 511 }));
}

/** Unpacks into an empty or new folder. Throws a `Refusal` that names the cause, and then leaves nothing there.
 * Given `damage`, it goes on past a zip's entry that cannot be read, since the index still lists all the others. */
export async function extract(
  file: string,
  into: string,
  shared: Allowance = allowance(),
  damage?: Damage[],
): Promise<void> {
  const name = shown(basename(file));

  try {
    await unpack(file, name, into, shared, damage);
  } catch (error) {
    shared.signal?.throwIfAborted();
    throw error instanceof Refusal ? error : new Refusal((w) => w.source.notUnpacked(name, messageOf(error)));
  }
}

async function unpack(
  file: string,
  name: string,
  into: string,
  shared: Allowance,
  damage?: Damage[],
): Promise<void> {
  const info = await stat(file);
  const format = info.isFile() ? await formatOf(file) : undefined;
  if (!format) throw new Refusal((w) => w.source.notArchive(name));

  const meter = meterFor(shared, { name, file, size: info.size, into });
  const layout = () => new Layout(name, meter, shared.limits.depth);
  const entries = () =>
    format === 'zip' ? zipEntries(file, name) : tarEntries(file, name, format !== 'tar');

  await survey(entries(), layout()).finally(meter.refund);

  const made = await mkdir(into, { recursive: true });
  const before = await readdir(into);

  try {
    await write(entries(), layout(), into, format === 'zip' ? damage : undefined);
  } catch (error) {
    meter.refund();
    await removeAllBut(before, into);
    if (made) await rm(into, { recursive: true, force: true });
    throw error;
  }
}

async function survey(entries: AsyncIterable<Entry>, layout: Layout): Promise<void> {
  for await (const entry of entries) layout.place(entry);
  layout.copies();
}

async function write(
  entries: AsyncIterable<Entry>,
  layout: Layout,
  into: string,
  damage?: Damage[],
): Promise<void> {
  const prepared = async (path: string) => {
    await mkdir(dirname(join(into, path)), { recursive: true });
    return join(into, path);
  };

  for await (const entry of entries) {
    const path = layout.place(entry);
    if (!path) continue;

    await writeFile(await prepared(path), entry.content()).catch((error) => {
      if (!damage || !(error instanceof Refusal)) throw error;
      damage.push({ path: join(into, path), refusal: error });
    });
    await chmod(join(into, path), entry.executable ? 0o755 : 0o644);
  }

  for (const { from, to } of layout.copies()) {
    await copyFile(join(into, from), await prepared(to));

    const original = damage?.find(({ path }) => path === join(into, from));
    if (original) damage?.push({ ...original, path: join(into, to) });
  }
}

async function removeAllBut(kept: string[], folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (!kept.includes(name)) await rm(join(folder, name), { recursive: true, force: true });
  }
}
