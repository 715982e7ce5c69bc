import { expect, test } from 'vitest';
import { Compression } from '../../src/executors/compression.ts';
import { noted, said } from '../../src/models/messages.ts';
import { ModelsDown } from '../../src/models/models.ts';
import { sizeOf } from '../../src/models/trim.ts';
import { folder } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { called, result } from '../support/provider.js';
import { quickRooms } from '../support/rooms.js';

const chatter = (turn) => `Line ${turn}: ${'la '.repeat(400)}`;

test("a conversation's summary takes the place of its older lines only if it is one, and ends at /new", async () => {
  const failures = [{ status: 400, error: { message: 'no' } }, says('long '.repeat(2000))];
  const model = await startModel({
    agent: () => says('la '.repeat(200)),
    summariser: ({ last }) =>
      failures.shift() ?? says(last.includes('Line 1:') ? 'It began with line one.' : 'Lost.'),
  });
  const { say } = await quickRooms(model.config);
  const prompt = () => model.requests.agent.at(-1).all;

  for (let turn = 1; model.requests.summariser.length < 3; turn++) {
    await say('ann', chatter(turn));
    expect(prompt()).toContain('Line 1:');
  }

  await say('ann', 'And so?');
  expect(prompt()).toContain('It began with line one.');
  expect(prompt()).not.toContain('Line 1:');

  await say('ann', '/new');
  await say('ann', 'And now?');
  expect(prompt()).not.toContain('It began');
});

test("an expert's long run goes on from a summary, with its brief", async () => {
  const writes = Array.from({ length: 9 }, (_, at) =>
    calls('write_file', { path: `${at}.txt`, content: `${at} `.repeat(10_000) }),
  );
  const model = await startModel({
    expert: inTurn(...writes, says('Done.')),
    summariser: () => says('I wrote files.'),
  });
  const { say } = await quickRooms(model.config, folder(pack('scribe')));

  expect(await say('ann', '/ask scribe Write the otter files')).toContain('Done.');
  const { all } = model.requests.expert.at(-1);

  expect(model.requests.summariser).toHaveLength(1);
  expect(all).toMatch(/I wrote files.*Write the otter files.*8\.txt/);
  expect(all.length).toBeLessThan(80_000);
});

const rounds = (count) => [
  noted(said('The brief'), { pinned: true }),
  ...Array.from({ length: count }, (_, at) => [
    called(`c${at}`),
    result(`c${at}`, 'x'.repeat(7000 + at)),
  ]).flat(),
];

function transcript() {
  const current = [];
  return { earlier: [], current, append: async (entries) => void current.push(...structuredClone(entries)) };
}

test('calls stay with their results, and a resumed run needs no second summary', async () => {
  const stored = transcript();
  const shortened = await new Compression(stored, async () => 'So far.').shorten(rounds(30));

  expect(
    shortened
      .slice(2)
      .map(({ role }) => role)
      .join(' '),
  ).toMatch(/^(assistant tool ?)+$/);
  expect(sizeOf(shortened)).toBeLessThan(sizeOf(rounds(30)) / 4);
  expect(await new Compression(stored, expect.unreachable).shorten(rounds(30))).toEqual(shortened);
});

test('a summary that fails loses nothing, and is not paid for again in every round', async () => {
  let tries = 0;
  const compression = new Compression(transcript(), async () => {
    tries++;
    throw new ModelsDown(() => 'down');
  });

  for (const count of [30, 31, 32]) expect(await compression.shorten(rounds(count))).toEqual(rounds(count));
  expect(tries).toBe(1);
});
