// A loopback SkillHub. It answers only the documented requests, and anything else with a 400.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { zipOf } from './archives.js';

/**
 * `skills` maps `slug` or `namespace/slug` to its files, an archive's bytes, or an HTTP status.
 * `skillsets` maps a slug to `{ children, shape, workflow, displayName, summary, bundled, files }`, all optional:
 * `shape` is api, website or combination; `bundled` is the children inside its archive; `files` adds or replaces.
 * Both are read at each request, so a test can change them.
 */
export async function startHub({ skillsets = {}, skills = {} } = {}) {
  const requests = [];

  const server = createServer((request, response) => {
    requests.push(request.url);
    const answer = request.method === 'GET' ? answerTo(new URL(request.url, url), skillsets, skills) : 405;

    if (typeof answer === 'number') response.writeHead(answer).end('{"error":"refused"}');
    else if (typeof answer === 'string') response.writeHead(302, { location: answer }).end();
    else if (Buffer.isBuffer(answer))
      response.writeHead(200, { 'content-type': 'application/zip' }).end(answer);
    else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, requests };
}

function answerTo({ pathname, searchParams }, skillsets, skills) {
  const path = decodeURIComponent(pathname);

  if (path.startsWith('/files/')) return archiveOfSkill(skills[path.slice('/files/'.length)]);

  if (path === '/api/v1/download') {
    const { slug, namespace, ...unknown } = Object.fromEntries(searchParams);
    if (!slug || slug.includes('/') || Object.keys(unknown).length > 0) return 400;

    const name = namespace ? `${namespace}/${slug}` : slug;
    return skills[name] ? `/files/${encodeURIComponent(name)}` : 404;
  }

  const [, slug, download] = /^\/api\/v1\/skillsets\/([^/]+)(\/download)?$/.exec(path) ?? [];
  if (!slug) return 400;
  if (!skillsets[slug]) return 404;

  const record = recordOf(slug, skillsets[slug]);
  return download ? archiveOfSkillset(record, skillsets[slug], skills) : record;
}

function archiveOfSkill(skill = 404) {
  return typeof skill === 'number' || Buffer.isBuffer(skill) ? skill : zipOf(skill);
}

function recordOf(slug, { children = [], displayName = slug, summary = `The ${slug} pack`, workflow }) {
  const skills = children.map(childOf);
  const listed = JSON.stringify(skills.map((skill) => skill.slug));
  const content =
    workflow ?? `---\nscene: work\nsub_scene: ${slug}\nskills: ${listed}\n---\n# ${displayName}\n`;

  return { slug, displayName, summary, skills, content };
}

function childOf(name) {
  const [slug, namespace = null] = name.split('/').reverse();
  return { slug, namespace };
}

function archiveOfSkillset({ content, skills: children, ...about }, skillset, skills) {
  const { shape = 'api', bundled = [], files } = skillset;
  const skillSlugs = children.map(({ slug }) => slug);
  const path = shape === 'api' ? 'identify.md' : `skillsets/${about.slug}.md`;
  const sha256 = createHash('sha256').update(content).digest('hex');

  const fields = {
    api: {
      manifestVersion: '1',
      type: 'skillset',
      skillSlugs,
      skills: children,
      files: [{ path, sha256, size: Buffer.byteLength(content) }],
    },
    website: { type: 'skillhub-expert-package', skillSlugs },
    combination: { skillSets: [{ slug: about.slug, skillSlugs }] },
  };

  const nested = bundled.map((name) => [`skills/${childOf(name).slug}.zip`, archiveOfSkill(skills[name])]);
  const manifest = JSON.stringify({ ...about, ...fields[shape] });
  return zipOf({ 'manifest.json': manifest, [path]: content, ...Object.fromEntries(nested), ...files });
}
