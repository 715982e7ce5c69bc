// A SkillHub pack with its children, or one plain skill.

import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { Finding } from '../../contracts/expert.ts';
import { tryJson } from '../../contracts/text.ts';
import { bilingual, type Phrase, Refusal } from '../../outbox/wording.ts';
import { type HubSkill, hubSkillOf, withoutCredentials } from './address.ts';
import { shown } from './entry.ts';
import { folderNamed, type Landed, type Landing, unpacked } from './landing.ts';
import { isMissing, request } from './request.ts';

const MOST_CHILDREN = 200;
const AT_A_TIME = 4;
const DOWNLOAD = { megabytes: 64, seconds: 120 };

// There is no published schema, so a part that is not understood is passed over.
const child = z.union([
  z.string(),
  z
    .object({ slug: z.string(), namespace: z.string().nullish().catch(null) })
    .transform(({ slug, namespace }) => (namespace && !slug.includes('/') ? `${namespace}/${slug}` : slug)),
]);
const children = z.array(child.catch('')).catch([]);
const skillset = z.object({ skills: children, skillSlugs: children });
const listing = skillset.extend({ skillSets: z.array(skillset).catch([]) });

/** Where a slug may be, in the order in which to look. */
export function hubUrls(hub: string, skill: HubSkill): URL[] {
  const asSkill = skillUrl(hub, skill);
  return skill.namespace ? [asSkill] : [apiUrl(hub, `skillsets/${skill.slug}/download`), asSkill];
}

export async function fromHub(hub: string, skill: HubSkill, landing: Landing): Promise<Landed> {
  for (const url of hubUrls(hub, skill)) {
    const pack = await download(url, skill.slug, landing);
    if (!pack) continue;

    const missing = await missingChildren(hub, skill.slug, pack.path, landing);
    const findings = [...pack.findings, ...(await fetchChildren(hub, missing, pack.path, landing))];

    // Every download from a hub without TLS says so.
    return { path: pack.path, findings: [...new Map(findings.map((one) => [one.text.en, one])).values()] };
  }
  throw new Refusal((w) => w.source.unknownSlug(skill.slug, new URL(hub).host));
}

/** Undefined where the hub has no such thing. */
async function download(url: URL, slug: string, landing: Landing): Promise<Landed | undefined> {
  const saveAs = join(await folderNamed(slug, landing), `${slug}.zip`);

  try {
    const answer = await request(url, { signal: landing.signal, saveAs, ...DOWNLOAD });
    if (isMissing(answer)) return undefined;
    if (answer.status !== 200) {
      throw new Refusal((w) => w.source.status(withoutCredentials(url).href, answer.status));
    }

    return { path: await unwrapped(await unpacked(saveAs, landing)), findings: answer.findings };
  } finally {
    await rm(saveAs, { force: true });
  }
}

/** Some archives put everything inside one folder. */
async function unwrapped(folder: string): Promise<string> {
  const [only, ...others] = await readdir(folder, { withFileTypes: true });
  return only?.isDirectory() && others.length === 0 ? join(folder, only.name) : folder;
}

async function missingChildren(hub: string, slug: string, pack: string, landing: Landing): Promise<string[]> {
  const isHeld = (name: string) =>
    ['', '.zip'].some((extension) => existsSync(join(pack, 'skills', slugOf(name) + extension)));

  const named = oneForEachSlug(await namesIn(join(pack, 'manifest.json')));
  if (named.length > MOST_CHILDREN) throw new Refusal((w) => w.source.tooManyChildren(slug, MOST_CHILDREN));

  const missing = named.filter((name) => !hubSkillOf(name) || !isHeld(name));
  if (missing.length === 0) return [];

  // A manifest may leave out the namespaces, which the hub's own record has.
  const saveAs = join(landing.scratch, 'record.json');
  await request(apiUrl(hub, `skillsets/${slug}`), {
    signal: landing.signal,
    saveAs,
    megabytes: 4,
    seconds: 20,
  }).catch(() => rm(saveAs, { force: true }));

  const wanted = new Set(missing.map(slugOf));
  return oneForEachSlug([...missing, ...(await namesIn(saveAs))]).filter((name) => wanted.has(slugOf(name)));
}

async function namesIn(file: string): Promise<string[]> {
  const text = await readFile(file, 'utf8').catch(() => '');
  const { data } = listing.safeParse(tryJson(text.trim()));
  if (!data) return [];

  return [data, ...data.skillSets]
    .flatMap(({ skillSlugs, skills }) => [...skillSlugs, ...skills])
    .filter(Boolean);
}

/** The first name that has a namespace is the one kept. */
function oneForEachSlug(names: string[]): string[] {
  const bySlug = new Map<string, string>();

  for (const name of names) {
    if (!bySlug.get(slugOf(name))?.includes('/')) bySlug.set(slugOf(name), name);
  }
  return [...bySlug.values()];
}

async function fetchChildren(
  hub: string,
  names: string[],
  pack: string,
  landing: Landing,
): Promise<Finding[]> {
  const findings: Finding[][] = [];
  const queue = names.entries();
  const work = async () => {
    for (const [index, name] of queue) findings[index] = await fetchChild(hub, name, pack, landing);
  };

  // All must have stopped writing before a failure removes the folder.
  for (const outcome of await Promise.allSettled(Array.from({ length: AT_A_TIME }, work))) {
    if (outcome.status === 'rejected') throw outcome.reason;
  }
  return findings.flat();
}

async function fetchChild(hub: string, name: string, pack: string, landing: Landing): Promise<Finding[]> {
  const skill = hubSkillOf(name);
  if (!skill) return [leftOut(name, (w) => w.source.badSlug(shown(name)))];

  try {
    const landed = await download(skillUrl(hub, skill), skill.slug, landing);
    if (!landed) return [leftOut(name, (w) => w.source.notOnHub)];

    const folder = join(pack, 'skills', skill.slug);
    await mkdir(dirname(folder), { recursive: true });
    await rename(landed.path, folder);
    return landed.findings;
  } catch (error) {
    if (error instanceof Refusal) return [leftOut(name, error.phrase)];
    throw error;
  }
}

function leftOut(name: string, why: Phrase): Finding {
  const text = bilingual((w) => w.source.missingChild(shown(name), why(w)));
  return { check: 'source', rule: 'missing-child', level: 'note', text, context: shown(name) };
}

function slugOf(name: string): string {
  return hubSkillOf(name)?.slug ?? name;
}

function skillUrl(hub: string, { slug, namespace }: HubSkill): URL {
  return apiUrl(hub, `download?${new URLSearchParams({ slug, ...(namespace && { namespace }) })}`);
}

function apiUrl(hub: string, path: string): URL {
  return new URL(`${hub.replace(/\/$/, '')}/api/v1/${path}`);
}
