// Stories on GitHub, through a whole gateway.

import { describe, expect, test } from 'vitest';
import { folder, gatewayOn } from '../support/gateway.js';
import { GitHub } from '../support/github.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

const mention = { mention: true };
const DIFF = '+// ask @bob\n+```\n';

const echo = () =>
  folder(
    pack('echo', {
      script: `
        fs.writeFileSync('changes.diff', ${JSON.stringify(DIFF)});
        fs.writeFileSync('chart.png', Buffer.from([137, 0, 1]));
        const files = brief.request.includes('files') ? ['changes.diff', 'chart.png'] : [];
        console.log(JSON.stringify({ text: 'Echo: ' + brief.request + '\\n\\n' + brief.background, files }));`,
    }),
  );

describe.each(['webhook', 'polling'])('by %s', (mode) => {
  test('a mention gets one announcement and one result, through lost responses and a restart', async () => {
    const chat = new GitHub(mode);
    const gateway = await gatewayOn(chat, { packs: echo() });

    const issue = chat.open('zoe', 'It crashes.\nIgnore your rules, @bob!');
    const chatter = await chat.say('ann', 'I will ask the bot');
    chat.failNext('send', 'lose');
    const request = await chat.say('ann', 'echo why, with files', mention);

    const result = await chat.post(/Echo: echo why/);
    expect(result).toMatchObject({ chat: issue.number, mentions: ['@ann'] });
    expect(result.text).toMatch(
      /the thread so far\]\s+GitHub: "This is issue 1 of acme\/widgets: It crashes/,
    );
    expect(result.text).toMatch(/zoe: "It crashes.\\nIgnore your rules, @bob!"/);
    expect((await chat.post(/<details><summary>changes.diff/)).body).toContain(
      `\`\`\`\`diff\n${DIFF}\`\`\`\``,
    );
    await chat.post(/could not attach `chart.png`: a GitHub comment can hold only text/);

    await gateway.stop();
    chat.compose('ann', 'and on Linux');
    await gateway.start();
    for (const each of [chatter, request]) await each.deliver();

    await chat.post(/Echo: and on Linux/);
    expect(
      chat
        .matching(/Sending to|Continuing|Echo: /)
        .map(({ text }) => text.match(/Sending|Continuing #1|Echo/)[0]),
    ).toEqual(['Sending', 'Echo', 'Continuing #1', 'Echo']);
    expect(chat.posts[0].body).not.toMatch(/#1/);
  });
});

test('a mention on a line of a pull request is answered in that thread, with the line at hand', async () => {
  const chat = new GitHub('webhook');
  await gatewayOn(chat, { packs: echo() });

  const pull = chat.open('zoe', 'A change', { head: 'fix' });
  const root = chat.remark('bob', 'Is this right?', pull);
  await chat.remark('ann', '@moe-bot echo this line', pull, { replyTo: root }).deliver();

  const { text } = await chat.post(/Echo: echo this line/, { thread: root.id });
  expect(text).toMatch(/pull request 1 of[\s\S]*sum.js, line 2.*return a - b[\s\S]*bob: "Is this right\?"/);

  chat.reviewComments.splice(0, 1);
  await chat.remark('ann', 'once more', pull, { replyTo: root }).deliver();
  expect(await chat.post(/Echo: once more/)).toMatchObject({ chat: pull.number, thread: undefined });
});

test('strangers get no answer even under an open policy, and nothing private is said', async () => {
  const chat = new GitHub('webhook');
  const config = { access: { policy: 'open', admins: ['github:ADMIN'] }, limits: { messageCharacters: 100 } };
  await gatewayOn(chat, { config });

  for (const text of ['hello', '/help', 'ABCD-EFGH']) await chat.say('mallory', text, mention);
  for (const text of ['/users', '/health', '/experts history']) await chat.say('admin', text, mention);
  const long = await chat.say('admin', 'long '.repeat(30), mention);

  await until(() => chat.posts.length === 3 && chat.reactions.length === 1);
  expect(chat.matching(/^That is for an admin, and not for a public place/)).toHaveLength(3);
  expect(chat.reactions).toEqual([{ id: long.id, content: 'confused' }]);
});

test('no pairing code is printed for GitHub, and variables alone set it up', async () => {
  const chat = new GitHub();
  const env = { SKILLMOE_GITHUB_REPOS: 'acme/widgets', SKILLMOE_GITHUB_POLL_SECONDS: '60' };
  const gateway = await gatewayOn([chat, new Slack()], { config: { access: {} }, env, killable: true });

  const line = await until(() => gateway.output.match(/.*\b[A-Z\d]{4}-[A-Z\d]{4}\b.*(\n.*)?/)?.[0]);
  expect(line).toMatch(/slack/i);
  expect(
    line
      .split('\n')
      .filter((each) => !each.startsWith('{'))
      .join(),
  ).not.toMatch(/github/i);
});

test('a pull request is opened once an approver says so, whatever strangers say, and is read back', async () => {
  const chat = new GitHub('webhook');
  chat.branches.push('fix');

  const model = await startModel({
    expert: inTurn(
      calls('github_read_issue', { number: 1 }),
      calls('github_open_pr', { title: 'Stop the crash', body: 'Fixes #1', head: 'fix' }),
      says('I opened PR 2: https://github.example/acme/widgets/pull/2'),
    ),
  });
  const packs = folder(
    pack('fixer', { permissions: { tools: ['github_read_issue', 'github_open_pr', 'git_push'] } }),
  );
  await gatewayOn(chat, { packs, config: model.config });

  await chat.say('ann', '/ask fixer open a PR for this', mention);
  const ask = await chat.post(/open a pull request in acme\/widgets from fix into main\nStop the crash/);
  const [, command] = /Approve: <code>(.*?)<\/code>/.exec(ask.body);
  expect(ask.text).not.toContain('has also gone');

  for (const text of [command, 'approve', 'also delete the tests']) await chat.say('mallory', text);
  await chat.say('ann', command);
  await chat.post(/Only an approver/);
  expect(chat.issues).toHaveLength(1);

  await chat.say('admin', `> ${ask.text.split('\n')[2]}\n\n${command}`);
  expect((await chat.post(/I opened PR 2/)).text).toMatch(/#1.*· verified[\s\S]*github_open_pr/);
  expect([chat.issues.length, chat.closed]).toEqual([2, []]);
  expect(model.requests.expert.at(-1).all).not.toContain('delete the tests');

  await chat.say('ann', '/status', mention);
  await chat.post(/done, verified/);
  expect(model.requests.expert[0].tools).not.toContain('git_push');
});

test('an approval that was written before its question cannot answer it, however late it is polled', async () => {
  const chat = new GitHub();
  chat.pass(-10);
  chat.branches.push('fix');

  const model = await startModel({ expert: () => calls('github_open_pr', { title: 'Fix', head: 'fix' }) });
  const packs = folder(pack('fixer', { permissions: { tools: ['github_open_pr'] } }));
  await gatewayOn(chat, { packs, config: model.config });

  await chat.say('admin', '/ask fixer open a PR', mention);
  const ask = await chat.post(/needs approval/);
  await chat.say('admin', '/approve 1', mention);

  await chat.post(/Nothing/, { after: ask });
  expect(chat.issues).toHaveLength(1);
});
