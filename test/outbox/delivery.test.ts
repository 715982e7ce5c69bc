import { describe, expect, test } from 'vitest';
import { openingOf } from '../../src/tasks/opening.ts';
import { Feishu } from '../support/feishu.js';
import { gatewayOn, PLATFORMS } from '../support/gateway.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

test('a stuck message keeps its thread in order, and holds up no other chat', async () => {
  const chat = new Slack();
  await gatewayOn(chat, workshop());

  const send = chat.route.bind(chat);
  let stuck = true;
  chat.route = (request) => {
    const copy = request.clone();
    const { name, run } = send(request);
    return {
      name,
      run: async (bytes) =>
        stuck && (await copy.text()).includes(`channel=${chat.dm('ann')}`) ? chat.refuse(429) : run(bytes),
    };
  };

  await chat.say('ann', 'echo first');
  await chat.say('bob', 'echo second');
  await chat.post(/Echo: echo second/);
  await chat.say('admin', '/undelivered');
  await chat.post(/D0ANN.*task #1.*still being tried/);

  stuck = false;
  await chat.post(/Echo: echo first/);
  expect(chat.matching(/./, { chat: chat.dm('ann') }).map(({ text }) => text.slice(0, 7))).toEqual([
    'Sending',
    'Echo: e',
  ]);
});

test('what a platform refuses for good is kept, shown to admins without its text, and sent when they retry', async () => {
  const chat = new Feishu();
  const gateway = await gatewayOn(chat, { killable: true });

  chat.failNext('send', 99991403);
  await chat.say('ann', 'note: my private note');
  await until(() => gateway.output.includes('not delivered'));

  await chat.say('admin', '/health');
  await chat.post(/\d+ API calls this month[\s\S]*1 undelivered message/);
  await chat.say('admin', '/undelivered');
  expect((await chat.post(/given up.*monthly quota/)).text).not.toContain('private');

  await chat.say('admin', '/undelivered retry all');
  await chat.post(/my private note/, { chat: chat.dm('ann') });
  await chat.say('admin', '/undelivered');
  await chat.post(/^0 undelivered/);
});

test("a result that the platform's filter blocks leaves a line that says so, and its files still come", async () => {
  const chat = new Feishu();
  const script = `
    (await import('node:fs')).writeFileSync('notes.md', 'All of it');
    console.log(JSON.stringify({ text: 'Write to ann@example.org', files: ['notes.md'] }));`;
  await gatewayOn(chat, workshop({ diary: { script } }));
  chat.filter = /ann@example/;

  await chat.say('ann', 'diary with an address');
  await chat.post(/\[file notes.md\]/, { after: await chat.post(/content filter refused/) });
});

test('a rate limit on reactions holds up no answer', async () => {
  const chat = new Slack();
  const gateway = await gatewayOn(chat, { ...workshop(), killable: true });
  await chat.say('ann', 'echo first');
  await chat.post(/Echo: echo first/);

  chat.retryAfterSeconds = 3600;
  chat.failNext('react', 429);
  await chat.say('ann', 'thanks');
  await until(() => gateway.output.includes('not delivered'));

  await chat.say('ann', 'echo second');
  await chat.post(/Echo: echo second/);
});

describe.each(PLATFORMS)('%s', (_, create) => {
  test('a chatty run makes few edits, and its result does not depend on any of them', async () => {
    const chat = create();
    const script = `
      for (let step = 0; step < 300; step++) { console.error('step ' + step); await new Promise((go) => setTimeout(go, 10)); }
      console.log('All steps done.');`;
    await gatewayOn(chat, workshop({ diary: { script } }));
    chat.failNext('edit', chat.name === 'slack' ? 'edit_window_closed' : 230072, 100);

    const began = Date.now();
    await chat.say('ann', 'diary of many steps');
    await chat.post(/All steps done/);

    expect(chat.posts).toHaveLength(2);
    expect(chat.calls.filter((call) => call === 'edit').length).toBeLessThanOrEqual(
      1 + (Date.now() - began) / 2000,
    );
  });

  test('a very long result is its opening and a file, with the risks and the verdict still in sight', async () => {
    const chat = create();
    const script = `
      const text = 'The answer is 42.\\n\\n' + Array.from({ length: 2000 }, (_, at) => 'Detail ' + at + '.').join('\\n\\n');
      console.log(JSON.stringify({ text, risks: ['One doubt'] }));`;
    await gatewayOn(chat, workshop({ diary: { script } }));

    await chat.say('ann', 'diary at length');
    const { file } = await chat.post(/\[file result.md\]/);

    expect(String(file.bytes)).toMatch(/^The answer is 42[\s\S]*Detail 1999\.$/);
    expect(
      chat.posts
        .slice(1, -1)
        .map(({ text }) => text)
        .join('\n'),
    ).toMatch(/^The answer is 42[\s\S]{0,2500}result.md[\s\S]*One doubt[\s\S]*unchecked/);
  });
});

test('an opening never ends inside a code block', () => {
  expect(openingOf(`Run:\n\n\`\`\`\`sh\n\`\`\`\n${'echo line\n'.repeat(2000)}\`\`\`\``)).toMatch(
    /echo line\n````$/,
  );
});
