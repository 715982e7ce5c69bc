import { hostname } from 'node:os';
import { describe, expect, test } from 'vitest';
import { folder, gatewayOn, TRANSPORTS } from '../support/gateway.js';
import { isAlive, pack, workshop } from '../support/packs.js';

describe.each(TRANSPORTS)('%s', (_, create) => {
  test('a request is announced, others are answered meanwhile, and its thread gets the result and continues it', async () => {
    const chat = create();
    const { packs, letGo } = workshop();
    await gatewayOn(chat, { packs });

    const request = await chat.say('ann', 'diary first day', { in: 'team', mention: true });
    const announcement = await chat.post(/Sending to \*\*diary\*\*: it handles “diary”\. #1/, {
      thread: request.id,
    });
    expect(announcement.buttons.map(({ label }) => label)).toEqual(['Stop', 'Wrong expert']);

    const other = await chat.say('bob', 'echo are you there', { in: 'team', mention: true });
    await chat.post(/Echo: echo are you there/, { thread: other.id });
    await expect.poll(() => announcement.footer).toBe('writing the diary');

    letGo();
    const result = await chat.post(/Entries: diary first day/, { thread: request.id });
    expect(result.mentions).toEqual([chat.person('ann')]);
    expect(result.footer).toMatch(
      /#1 diary · unchecked\nChecked: read back diary.txt.\nNot checked: the content/,
    );

    const attached = await chat.post(/\[file diary.txt\]/, { thread: request.id });
    expect(String(attached.file.bytes)).toBe('diary first day\n');
    await expect.poll(() => announcement.buttons).toEqual([]);

    await chat.say('ann', 'second day', { replyTo: request });
    await chat.post(/Continuing #1/, { thread: request.id });
    await chat.post(/Entries: diary first day \+ second day/, { thread: request.id });
    expect(chat.matching(/Sending to/)).toHaveLength(2);
  });

  test('stop ends a hung run with its children, and the next message works', async () => {
    const chat = create();
    const { packs, hungProcesses } = workshop();
    await gatewayOn(chat, { packs, config: { limits: { concurrentRuns: 1 } } });

    await chat.say('ann', 'hang for ever');
    const processes = await hungProcesses();
    expect(processes.filter(isAlive)).toHaveLength(3);

    await chat.say('ann', 'stop');
    await chat.post(/#1 is stopped/);
    await expect.poll(() => processes.filter(isAlive)).toEqual([]);

    await chat.say('ann', 'echo next');
    await chat.post(/Echo: echo next/);
  });

  test('an admin installs, activates and quarantines an expert with no restart', async () => {
    const chat = create();
    await gatewayOn(chat);
    const source = folder(pack('sleeper', { script: 'setInterval(() => {}, 1000)' }));

    await chat.say('ann', `/experts install ${source}`);
    await chat.post(/Only an admin/, { chat: chat.dm('ann') });

    await chat.say('admin', `/experts install ${source}`);
    await chat.post(/Installed `sleeper` 1.0.0.\nIt is pending/);
    await chat.say('ann', '/ask sleeper work');
    await chat.post(/`sleeper` is pending, not active/);

    await chat.say('admin', '/experts activate sleeper');
    await chat.post(/`sleeper` is active/);
    const request = await chat.say('ann', 'sleeper please work', { in: 'team', mention: true });
    await chat.post(/Sending to \*\*sleeper/, { thread: request.id });

    await chat.say('admin', '/experts quarantine sleeper it invents things');
    await chat.post(/out of routing now/, { chat: chat.dm('admin') });
    await chat.post(/#1 is stopped. An admin has taken sleeper out of service/, { thread: request.id });

    await chat.say('bob', 'sleeper please work');
    await chat.post(/needs a model/, { chat: chat.dm('bob') });
  });

  test('a button checks who clicks it', async () => {
    const chat = create();
    await gatewayOn(chat, workshop());

    const request = await chat.say('ann', 'diary of the week', { in: 'team', mention: true });
    const announcement = await chat.post(/Sending to/);

    expect(await chat.click('bob', announcement, 'Stop')).toBe(true);
    await chat.post(/Only the person who asked for #1, or an admin/);

    await chat.click('ann', announcement, 'Wrong expert');
    const offer = await chat.post(/Who should take #1/, { thread: request.id });
    await chat.say('ann', 'only Monday', { replyTo: request });
    await chat.post(/Added to #1/);
    await chat.click('ann', offer, 'echo');
    await chat.click('ann', offer, 'echo');

    await chat.post(/#1 is stopped/, { thread: request.id });
    await chat.post(/Echo: diary of the week\s+only Monday/, { thread: request.id });
    expect(chat.matching(/takes over/)).toHaveLength(1);
  });

  test('a Chinese request in a DM ends in a verified report about this machine', async () => {
    const chat = create();
    await gatewayOn(chat);

    const request = await chat.say('ann', '给这台服务器做个巡检报告');
    await request.deliver();
    const { file } = await chat.post(/\[file health-report.md\]/);

    expect(chat.posts.map(({ text }) => text)).toEqual([
      expect.stringMatching(/^交给「巡检报告」：.+#1/),
      expect.stringMatching(/#1 巡检报告 · 已验证\n已核对：.*重新测量了主机/),
      '[file health-report.md]',
    ]);
    expect(String(file.bytes)).toContain(hostname());
    expect(chat.posts.filter((post) => post.inTopic || post.mentions.length > 0)).toEqual([]);
  });
});
