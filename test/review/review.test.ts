import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { redactor } from '../../src/config/secrets.ts';
import { review } from '../../src/review/review.ts';
import { writeBrief } from '../../src/tasks/brief.ts';
import { runProgram } from '../../src/tools/program.ts';
import { cardOf } from '../support/assignment.js';
import { folder, ROOT, write } from '../support/gateway.js';
import { pack } from '../support/packs.js';

const answering = (text) => async () => ({ text });
const judging = (...judgements) =>
  answering(
    `\`\`\`json\n${JSON.stringify({ criteria: judgements.map((judgement, at) => ({ number: at + 1, judgement })) })}\n\`\`\``,
  );

function submit(
  {
    report,
    workspace = folder({ 'a.md': 'text', 'empty.md': '' }),
    place = workspace,
    ledger = [],
    ...manifest
  },
  ask,
) {
  const card = cardOf(pack('it', manifest));
  const submission = {
    report: { text: 'Done.', files: [], sources: [], risks: [], ...report },
    brief: writeBrief({ request: 'Do it' }, card, 'en'),
    card,
    ledger,
    said: [],
    attachments: [],
    written: report?.files ?? [],
    workspace,
    pack: place,
    launch: runProgram,
    fileMegabytes: 1,
    redact: redactor({ apiKey: 'sk-dummy-model-key' }),
    signal: new AbortController().signal,
  };
  return review(submission, ask);
}

const passes = [{ run: ['grep', '-q', 'text', 'a.md'] }];
const fails = [{ run: ['grep', '-q', 'missing', 'a.md'] }];

test.each([
  ['a file that merely exists', { report: { files: ['a.md'] } }, undefined, 'unchecked'],
  ['a passing check', { checks: passes }, undefined, 'verified'],
  ['a passing check and met criteria', { checks: passes, acceptance: ['A'] }, judging('met'), 'verified'],
  [
    'a passing check, and a criterion with no model',
    { checks: passes, acceptance: ['A'] },
    undefined,
    'partial',
  ],
  [
    'a passing check, and a source nobody opened',
    { checks: passes, report: { sources: ['https://example.org'] } },
    undefined,
    'partial',
  ],
  ['met criteria alone', { acceptance: ['A', 'B'] }, judging('met', 'met'), 'reviewed'],
  ['a criterion that the model skipped', { acceptance: ['A', 'B'] }, judging('met'), 'partial'],
  ['a model that answers in prose', { acceptance: ['A'] }, answering('Looks great!'), 'unchecked'],
  ['an unmet criterion', { acceptance: ['A'] }, judging('unmet'), 'rejected'],
  [
    'a failing check that the model approves of',
    { checks: fails, acceptance: ['A'] },
    judging('met'),
    'rejected',
  ],
  ['a check that is not installed', { checks: [{ run: ['no-such-program'] }] }, undefined, 'unchecked'],
  ['a missing file', { checks: passes, report: { files: ['b.md'] } }, judging('met'), 'rejected'],
  ['an empty file', { report: { files: ['empty.md'] } }, judging('met'), 'rejected'],
])('the verdict on %s', async (_, manifest, ask, verdict) => {
  expect((await submit(manifest, ask)).verdict).toBe(verdict);
});

test('a file outside the workspace is never attached', async () => {
  const secret = join(folder({ 'secret.txt': 'SECRET' }), 'secret.txt');
  const workspace = folder();
  symlinkSync(secret, join(workspace, 'link.txt'));

  expect(await submit({ workspace, report: { files: [secret, 'link.txt'] } })).toMatchObject({
    verdict: 'rejected',
    files: [],
  });
});

test('a file that holds a secret is never attached, and a secret that was cut short is still hidden', async () => {
  const workspace = folder({ 'out.txt': 'key=sk-dummy-model-key' });

  expect(await submit({ workspace, report: { files: ['out.txt'] } })).toMatchObject({
    verdict: 'rejected',
    files: [],
  });
  expect(redactor({ apiKey: 'sk-dummy-model-key' })('using sk-dummy-mod…')).toBe('using [secret]');
});

test("the health report's check finds a figure that is wrong or missing", async () => {
  const place = join(ROOT, 'experts/health-report');
  const workspace = folder();
  const printed = execFileSync(process.execPath, [join(place, 'scripts/report.js')], {
    cwd: workspace,
    input: '{"language":"en"}',
  });
  const honest = readFileSync(join(workspace, 'health-report.md'), 'utf8');

  const reviewOf = (text) => {
    write(workspace, { 'health-report.md': text });
    return submit({
      workspace,
      place,
      report: JSON.parse(printed),
      ledger: [
        { tool: 'command', effect: 'workspace', input: [], result: { ok: true, text: String(printed) } },
      ],
      checks: [{ run: ['node', './scripts/check.js'] }],
    });
  };

  expect((await reviewOf(honest)).verdict).toBe('verified');
  expect((await reviewOf(honest.replace(/\| Cores \| \d+/, '| Cores | 4096'))).checks.at(-1)).toMatchObject({
    status: 'failed',
    text: expect.stringContaining('Cores is 4096 in the report'),
  });
  expect((await reviewOf(honest.replace(/\| Disk used.*\n/, ''))).verdict).toBe('rejected');
});

test('a result that owns up to a missing part is partial, and one that hides it is rejected', async () => {
  const verdictIf = async (judgement) =>
    (await submit({ report: { text: 'Two of the three.' }, acceptance: ['A'] }, judging('met', judgement)))
      .verdict;

  expect(await Promise.all(['admitted', 'unmet', 'unknown'].map(verdictIf))).toEqual([
    'partial',
    'rejected',
    'reviewed',
  ]);
});
