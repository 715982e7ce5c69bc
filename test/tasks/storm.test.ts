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

// Edits and note-taking post nothing, and both are put off for long.
const BUSY =
  "select count(*) from jobs where lane != 'memory' and (lane != 'delivery' or key not like 'edit:%')";
const RUN_SLOTS = 4;

function column(home, query, ...values) {
  const db = new Database(join(home, 'skillmoe.db'), { readonly: true });

  try {
    return db
      .prepare(query)
      .pluck()
      .all(...values);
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
    const unsent = () => column(gateway.home, BUSY)[0];
    await until(
      () => unsent() === 0,
      () => `${unsent()} jobs are left`,
      120_000,
    );
    const tally = { files: 0, givenUp: 0 };

    for (const { job, chat, message, direct } of sent) {
      const [task, ...more] = column(
        gateway.home,
        'select id from tasks where title = ?',
        `worker job-${job}`,
      );

      // A run that is in hand at four kills is given up, and that news is its result.
      const finished = chat.matching(new RegExp(`Finished job-${job}\\.\n#${task} `));
      const givenUp = chat.matching(new RegExp(`#${task} failed. The gateway went down 4 times`));
      const results = [...finished, ...givenUp];
      const announcements = chat.matching(new RegExp(`Sending to .* #${task}$`, 'm'));
      const files = chat.matching(new RegExp(`\\[file job-${job}\\.txt\\]`));

      const found = [more, announcements, results, files].map(({ length }) => length);
      expect(found, `job ${job}`).toEqual([0, 1, 1, job % 10 === 0 ? finished.length : 0]);
      tally.files += files.length;
      tally.givenUp += givenUp.length;

      // A Slack DM has no thread: its answers stay inline.
      const thread = direct && chat.name === 'slack' ? undefined : message.id;
      const posts = [...announcements, ...results, ...files];
      expect(posts.map((post) => [post.chat, post.thread])).toEqual(posts.map(() => [message.chat, thread]));
      expect(chat.posts.indexOf(announcements[0])).toBeLessThan(chat.posts.indexOf(results[0]));
    }

    expect(platforms.flatMap(({ posts }) => posts)).toHaveLength(SIZE.requests * 2 + tally.files);
    expect(tally.givenUp).toBeLessThanOrEqual((RUN_SLOTS * SIZE.kills) / 4);
    expect(counts.kills).toBe(SIZE.kills);
    expect(Math.min(counts.faults, counts.redeliveries)).toBeGreaterThan(0);
    if (FULL) console.log({ ...counts, ...tally });
  },
);
