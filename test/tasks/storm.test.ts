import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Feishu } from '../support/feishu.js';
import { Slack } from '../support/slack.js';
import { storm } from '../support/storm.js';
import { until } from '../support/until.js';

const FULL = process.env.SKILLMOE_STORM === 'full';
const SIZE = FULL ? { requests: 300, kills: 30 } : { requests: 40, kills: 4 };
const SEED = Number(process.env.SKILLMOE_SEED ?? 1);

const WAYS = [
  ['sockets', () => [new Feishu('websocket'), new Slack('socket')]],
  ['HTTP', () => [new Feishu('webhook'), new Slack('http')]],
];

function unsent(home) {
  const db = new Database(join(home, 'skillmoe.db'), { readonly: true });
  const busy = "select count(*) from jobs where lane != 'delivery' or key not like 'edit:%'";

  try {
    return db.prepare(busy).pluck().get();
  } finally {
    db.close();
  }
}

test.each(FULL ? WAYS : WAYS.slice(0, 1))(
  'through a storm over %s, every request has one announcement and one result, in its own thread',
  { timeout: FULL ? 1_200_000 : 180_000 },
  async (_, create) => {
    const platforms = create();
    const { gateway, sent, counts } = await storm(platforms, { seed: SEED, ...SIZE });
    await until(
      () => unsent(gateway.home) === 0,
      () => `${unsent(gateway.home)} jobs are left`,
      120_000,
    );

    for (const { job, chat, message, direct } of sent) {
      const results = chat.matching(new RegExp(`Finished job-${job}\\.`));
      expect(results, `the results of job ${job}`).toHaveLength(1);

      const [, task] = /#(\d+) worker/.exec(results[0].footer);
      const announcements = chat.matching(new RegExp(`Sending to .* #${task}$`, 'm'));
      const files = chat.matching(new RegExp(`\\[file job-${job}\\.txt\\]`));
      expect([announcements.length, files.length], `job ${job}`).toEqual([1, job % 10 === 0 ? 1 : 0]);

      // A Slack DM has no thread: its answers stay inline.
      const thread = direct && chat.name === 'slack' ? undefined : message.id;
      const posts = [...announcements, ...results, ...files];
      expect(posts.map((post) => [post.chat, post.thread])).toEqual(posts.map(() => [message.chat, thread]));
      expect(chat.posts.indexOf(announcements[0])).toBeLessThan(chat.posts.indexOf(results[0]));
    }

    expect(platforms.flatMap(({ posts }) => posts)).toHaveLength(SIZE.requests * 2 + SIZE.requests / 10);
    expect(counts.kills).toBe(SIZE.kills);
    expect(Math.min(counts.faults, counts.redeliveries)).toBeGreaterThan(0);
    if (FULL) console.log(counts);
  },
);
