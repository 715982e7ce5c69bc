import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../src/outbox/wording.ts';
import { allowance, extract } from '../../src/roster/sources/archive.ts';
import { tarOf, zipOf } from '../support/archives.js';
import { GBK_HELLO } from '../support/documents.js';
import { folder } from '../support/gateway.js';

const FORMATS = [
  ['zip', (files) => zipOf(files, { utf8Flag: false })],
  ['tar', tarOf],
  ['tar.gz', (files) => tarOf(files, { gzip: true })],
];

/** The files that land, or the refusal's text, once it is seen to have left nothing. */
async function unpack(bytes, shared = allowance()) {
  const root = folder({ 'pack.bin': bytes });
  const into = join(root, 'out');

  try {
    await extract(join(root, 'pack.bin'), into, shared);
  } catch (error) {
    expect(error).toBeInstanceOf(Refusal);
    expect(readdirSync(root)).toEqual(['pack.bin']);
    return error.message;
  }

  const files = readdirSync(into, { recursive: true }).filter(
    (path) => !statSync(join(into, path)).isDirectory(),
  );
  const mark = (path) => (statSync(join(into, path)).mode & 0o100 ? `${path}*` : path);
  return Object.fromEntries(files.map((path) => [mark(path), readFileSync(join(into, path), 'utf8')]));
}

describe.each(FORMATS)('a %s', (_format, archiveOf) => {
  test('is taken as it really is', async () => {
    const long = `${'long/'.repeat(25)}name.md`;
    const archive = archiveOf([
      ['./技能/SKILL.md', 'first'],
      ['技能/SKILL.md', 'second'],
      [GBK_HELLO, 'gbk'],
      ['scripts\\run.sh', { content: 'run', executable: true }],
      ['cafe\u0301.md', ''],
      [long, 'long'],
      ...['__MACOSX/a', 'b/._c', '.DS_Store'].map((name) => [name, 'clutter']),
      ['pipe', { fifo: true }],
    ]);

    expect(await unpack(archive)).toEqual({
      '技能/SKILL.md': 'second',
      你好: 'gbk',
      'scripts/run.sh*': 'run',
      'caf\u00e9.md': '',
      [long]: 'long',
    });
  });

  test('has its inner links turned into copies', async () => {
    const links = { 'b/skill': { link: '../a/' }, chain: { link: 'b/skill' }, one: { link: 'a/x' } };
    const skipped = { loop: { link: 'loop' }, 'a/up': { link: '..' }, lost: { link: 'nothing' } };

    expect(await unpack(archiveOf({ ...links, ...skipped, 'a/x': 'x' }))).toEqual({
      'a/x': 'x',
      'b/skill/x': 'x',
      'chain/x': 'x',
      one: 'x',
    });
  });

  test.each([
    [{ '../out.md': '' }, '`../out.md` would land outside'],
    [{ 'a\\..\\..\\out.md': '' }, 'would land outside'],
    [{ '/nowhere/out.md': '' }, 'would land outside'],
    [{ 'a/link': { link: '../../out' } }, 'link `a/link` points outside'],
    [{ link: { link: '/nowhere' } }, 'points outside'],
    [{ a: '', 'a/b': '' }, 'both a file and a folder'],
    [{ [`${'a/'.repeat(32)}b`]: '' }, '32 levels deep'],
    [{ ['a'.repeat(300)]: '' }, 'too long'],
  ])('is refused, case %#', async (files, cause) => {
    expect(await unpack(archiveOf({ 'SKILL.md': 'fine', ...files }))).toContain(cause);
  });

  test('that is cut off names the entry', async () => {
    const noise = Buffer.from(fc.sample(fc.nat(255), { seed: 1, numRuns: 8000 }));
    const archive = archiveOf({ 'SKILL.md': 'fine', 'data.bin': noise });

    expect(await unpack(archive.subarray(0, archive.length / 2))).toContain('cut off at `data.bin`');
  });

  test('that is mutated gives a result or a refusal', async () => {
    const good = archiveOf({ 'a/SKILL.md': 'text '.repeat(40), link: { link: 'a' }, 'b.sh': 'run' });
    const changes = fc.array(fc.tuple(fc.nat(good.length - 1), fc.nat(255)), { maxLength: 4 });
    const length = fc.oneof(fc.constant(good.length), fc.nat(good.length));

    const property = fc.asyncProperty(changes, length, async (changed, end) => {
      const bytes = Buffer.from(good);
      for (const [at, value] of changed) bytes[at] = value;
      await unpack(bytes.subarray(0, end));
    });
    await fc.assert(property, { seed: 5, numRuns: 100 });
  });
});

test('random bytes are refused, whatever they begin with', async () => {
  const start = fc.constantFrom('', 'PK\x03\x04', '\x1f\x8b\x08', `${'x'.repeat(257)}ustar\0`);
  const property = fc.asyncProperty(
    start,
    fc.uint8Array({ maxLength: 900, size: 'max' }),
    async (head, rest) => {
      expect(await unpack(Buffer.concat([Buffer.from(head, 'latin1'), rest]))).toBeTypeOf('string');
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 60 });
});

test('a hard link is copied, unless it leaves', async () => {
  expect(await unpack(tarOf({ 'a/x': 'x', 'b/y': { hardlink: 'a/x' } }))).toEqual({ 'a/x': 'x', 'b/y': 'x' });
  expect(await unpack(tarOf({ 'b/y': { hardlink: '../x' } }))).toContain('points outside');
});

test('a password, a bomb and a false size are each refused', async () => {
  const zeros = Buffer.alloc(17 * 2 ** 20);

  expect(await unpack(zipOf({ a: { encrypted: true } }))).toContain('`a` in pack.bin is encrypted');
  expect(await unpack(zipOf({ zeros }))).toContain('200 times its size');
  expect(await unpack(tarOf({ '._zeros': zeros }, { gzip: true }))).toContain('200 times its size');
  expect(await unpack(zipOf({ a: 'a', lie: { content: zeros, statedSize: 9 } }))).toContain('at `lie`');
});

test('archives share an allowance, and a refused one takes none of it', async () => {
  const shared = allowance(undefined, { entries: 3, megabytes: 1 });

  expect(await unpack(zipOf({ a: '', b: '' }), shared)).toEqual({ a: '', b: '' });
  expect(await unpack(zipOf({ a: '', b: '' }), shared)).toContain('3 entries');
  expect(await unpack(zipOf({ a: Buffer.alloc(2 ** 21) }), shared)).toContain('1 MB');
  expect(await unpack(zipOf({ a: '' }), shared)).toEqual({ a: '' });
});

test('an archive found where another was unpacked counts as nested', async () => {
  const wrap = (inner) => zipOf({ 'in.zip': inner });
  const shared = allowance();
  let current = folder({ 'in.zip': wrap(wrap(wrap(wrap('')))) });

  for (let level = 0; level < 3; level++) {
    const next = folder();
    await extract(join(current, 'in.zip'), next, shared);
    current = next;
  }
  await expect(extract(join(current, 'in.zip'), folder(), shared)).rejects.toThrow('limit of 3 archives');
});
