// Finds the packs in a file or a folder. A folder that bears a format's marker is one pack; any other is
// searched for folders, archives and lone Markdown files.

import { existsSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, posix, relative } from 'node:path';
import { expandPath } from '../config/home.ts';
import { InputError, readText } from '../config/yaml.ts';
import { messageOf } from '../contracts/text.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';
import type { PackFormat } from './formats/draft.ts';
import { Gathering, isInside, namesIn } from './formats/folder.ts';
import { formatOf } from './formats/index.ts';
import { type Listing, listingsIn, MARKETPLACE } from './formats/marketplace.ts';
import { PLUGIN_MANIFEST } from './formats/plugin.ts';
import { skillHub } from './formats/skillhub.ts';
import { mayBeExpert, readsAsExpert } from './formats/subagent.ts';
import { addChildren, discard, scratchFolder } from './formats/unpacked.ts';
import { type Pack, readPack } from './pack.ts';
import { type Allowance, allowance, extract, isArchive } from './sources/archive.ts';

export type Found = { pack: Pack } | { folder: string; problem: string; phrase?: Phrase };

/** The folder that was given, or an unpacked archive. */
interface Tree {
  /** Its real path, which no link may leave. */
  root: string;
  /** What a person would call it. */
  label: string;
  seen: Set<string>;
  /** The outermost archive, whose allowance those inside it share. */
  archive?: { file: string; allowed: Allowance; nesting: number };
}

const DEEPEST_PACK = 8;
const DEEPEST_ARCHIVE = 3;
const LARGEST_GLANCE = 2 ** 21;

/** Yields one pack at a time, so that a large collection is never in memory whole. A bad pack stops no other. */
export async function* packsIn(source: string): AsyncGenerator<Found> {
  const given = expandPath(source);
  const info = await stat(given).catch(() => undefined);
  if (!info) throw new Refusal((w) => w.roster.noSource(source));

  const path = info.isFile() && /^skill\.md$/i.test(basename(given)) ? dirname(given) : given;
  const root = await realpath(path);

  let isEmpty = true;
  for await (const found of search({ root, label: path, seen: new Set() }, root, 0)) {
    isEmpty = false;
    yield found;
  }
  if (isEmpty) throw new Refusal((w) => w.roster.noPack(source));
}

async function* search(tree: Tree, path: string, depth: number): AsyncGenerator<Found> {
  try {
    const real = await realpath(path).catch(() => undefined);
    if (!real || tree.seen.has(real)) return;

    const info = await stat(real);
    const name = basename(labelOf(tree, path));
    const isMarkdown = path === tree.root ? /\.md$/i.test(name) : mayBeExpert(name);
    if (!info.isDirectory() && !(info.isFile() && (isMarkdown || isArchive(name)))) return;

    if (!isInside(tree.root, real)) {
      throw new InputError(
        `${labelOf(tree, path)}: this link leads out of the source. Install its target itself`,
      );
    }
    tree.seen.add(real);

    if (info.isDirectory()) yield* inFolder(tree, real, depth);
    else if (isArchive(name)) yield* inArchive(tree, path);
    else if (path === tree.root || readsAsExpert(path, await glance(tree, real)))
      yield await lone(tree, path);
  } catch (error) {
    yield { folder: labelOf(tree, path), problem: messageOf(error) };
  }
}

async function* inFolder(tree: Tree, folder: string, depth: number): AsyncGenerator<Found> {
  const names = await namesIn(folder);
  const format = await formatAt(tree, folder, names);

  const listings = names.includes(dirname(MARKETPLACE))
    ? listingsIn(await glance(tree, join(folder, MARKETPLACE)))
    : [];
  const local = listings.filter((listing) => listing.folder);
  const listsItself = format && listings.length === 1 && local[0]?.folder === '.';

  if (local.length > 0 && !listsItself) {
    for (const listing of listings) yield await listed(tree, folder, listing);
  } else if (format) {
    yield await whole(tree, folder, format);
  } else if (depth < DEEPEST_PACK) {
    for (const name of names) yield* search(tree, join(folder, name), depth + 1);
  }
}

async function formatAt(tree: Tree, folder: string, names: string[]): Promise<PackFormat | undefined> {
  const manifest = names.includes('manifest.json') ? await glance(tree, join(folder, 'manifest.json')) : '';
  const plugin = existsSync(join(folder, PLUGIN_MANIFEST)) ? [PLUGIN_MANIFEST] : [];

  // Among folders of skills, or in documentation, a `skills.md` is only a page about them.
  const isIndex = (name: string) =>
    /^skills\.md$/i.test(name) &&
    (/^docs?$/.test(basename(folder)) || names.some((other) => existsSync(join(folder, other, 'SKILL.md'))));

  return formatOf([...names.filter((name) => !isIndex(name)), ...plugin], manifest);
}

async function* inArchive(tree: Tree, path: string): AsyncGenerator<Found> {
  const label = labelOf(tree, path);
  const outer = tree.archive ?? { file: label, allowed: allowance(), nesting: 0 };
  if (outer.nesting >= DEEPEST_ARCHIVE) {
    throw new InputError(`${label}: archives may be nested ${DEEPEST_ARCHIVE} deep. Unpack it first`);
  }

  const root = await scratchFolder();
  try {
    await extract(path, root, outer.allowed);
    yield* search(
      { root, label, seen: new Set(), archive: { ...outer, nesting: outer.nesting + 1 } },
      root,
      0,
    );
  } finally {
    await discard(root);
  }
}

async function lone(tree: Tree, path: string): Promise<Found> {
  const gathering = new Gathering(labelOf(tree, path));
  await gathering.add(path, basename(labelOf(tree, path)), tree.root);
  return packOf(tree, path, gathering);
}

async function whole(tree: Tree, folder: string, format: PackFormat): Promise<Found> {
  const gathering = new Gathering(labelOf(tree, folder), format.isHome);
  await gathering.add(folder, '', tree.root);

  if (format === skillHub) await addChildren(gathering, tree.archive?.allowed ?? allowance());
  return packOf(tree, folder, gathering);
}

async function listed(
  tree: Tree,
  market: string,
  { name, folder, parts, manifest }: Listing,
): Promise<Found> {
  const path = join(market, folder);
  const gathering = new Gathering(labelOf(tree, path));
  const refusal = (why: string) =>
    new InputError(`${labelOf(tree, join(market, MARKETPLACE))}: ${name} ${why}`);

  try {
    if (!folder) throw refusal('is kept in another repository. Install it from there');

    for (const part of parts.length > 0 ? parts : ['.']) {
      const inner = posix.join('.', part).replace(/\/$/, '');
      if (!isInside(path, join(path, inner))) throw refusal(`lists ${part}, which is outside its folder`);
      await gathering.add(join(path, inner), inner === '.' ? '' : inner, tree.root);
    }
    if (gathering.files.length === 0) throw refusal(`has no files at ${folder}. Correct its "source"`);

    if (!gathering.files.some((file) => file.path === manifest.path)) gathering.files.push(manifest);
    return packOf(tree, path, gathering);
  } catch (error) {
    return { folder: labelOf(tree, path), problem: messageOf(error) };
  }
}

function packOf(tree: Tree, path: string, { files, findings }: Gathering): Found {
  const pack = readPack(files, labelOf(tree, path));
  return {
    pack: { ...pack, source: tree.archive?.file ?? pack.source, findings: [...findings, ...pack.findings] },
  };
}

function labelOf({ root, label }: Tree, path: string): string {
  return join(label, relative(root, path));
}

/** A file's text, to tell what it is. Empty for one that is absent, huge, binary or outside the source. */
async function glance({ root }: Tree, path: string): Promise<string> {
  try {
    const real = await realpath(path);
    const info = await stat(real);
    if (!isInside(root, real) || !info.isFile() || info.size > LARGEST_GLANCE) return '';

    return readText(await readFile(real), path);
  } catch {
    return '';
  }
}
