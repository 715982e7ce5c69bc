import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { begin } from '../support/adapter.js';
import { Feishu } from '../support/feishu.js';
import { folder, gatewayOn, Installation, open, write } from '../support/gateway.js';
import { GitHub } from '../support/github.js';
import { API_KEY } from '../support/model.js';
import { startProvider } from '../support/provider.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

const ABLE = () => ['ready', { calls: [['ping', '{"word":"ready"}']] }];

const linesOf = ({ checks }) =>
  checks.map(({ status, check, message }) => `${status} ${check} ${message}`).join('\n');

/** Runs `doctor --live`, and gives what it asks to be sent on each platform. */
function live(installation, ...flags) {
  const child = installation.spawn(['doctor', '--live', '--json', ...flags]);
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (text) => {
      printed[name] += text;
    });
  }

  return {
    words: ({ name }) =>
      until(
        () => new RegExp(`In ${name}.*(ping \\d+)`).exec(printed.stderr)?.[1],
        () => JSON.stringify(printed),
      ),
    lines: child.closed.then(() => linesOf(JSON.parse(printed.stdout || '{"checks":[]}'))),
  };
}

test('a sound installation passes, and is told to start its gateway', async () => {
  const platforms = await Promise.all([new Feishu(), new Slack(), new GitHub()].map(open));
  const model = await startProvider(ABLE());
  const config = Object.assign(
    { models: { economy: [model.entry], strong: [model.entry] } },
    ...platforms.map((each) => each.config),
  );

  const { status, json } = await new Installation(config).cli(['doctor', '--json']);
  const lines = linesOf(json);

  expect(lines).not.toMatch(/^fail/m);
  expect([status, json.ok, model.requests.length]).toEqual([0, true, 2]);
  expect(lines).toMatch(/^ok model m: a reply and a tool call work/m);
  expect(lines).toMatch(/^ok feishu Every scope.*\nok slack Signed in.*\nok slack Every scope/m);
  expect(lines).toMatch(/^ok github acme\/widgets/m);
  expect(lines).toMatch(/^warn gateway .*skillmoe start\nFeishu's console accepts the long connection only/m);
  expect(lines).toMatch(/^warn access slack has no admin/m);
  expect(lines).toMatch(/^ok sockets No other .* feishu app.\nok sockets No other .* slack app/m);
  expect(platforms.map(({ connections }) => connections)).toEqual([0, 1, 0]);
});

test('each fault is named with its fix, and no secret is shown', async () => {
  const [feishu, slack, github] = await Promise.all([new Feishu(), new Slack(), new GitHub()].map(open));
  feishu.failNext('connect', 1000040351);
  slack.scopes = slack.scopes.filter((scope) => scope !== 'files:write');

  const denied = await startProvider([{ status: 401, message: `Incorrect key ${API_KEY}` }], {
    model: 'denied',
  });
  const talker = await startProvider(['ready'], { model: 'talker' });
  const gone = await startProvider([], { model: 'gone' });
  gone.stop();

  const installation = new Installation({
    ...feishu.config,
    slack: { ...slack.config.slack, command: '/status', appToken: 'xapp-mistyped' },
    github: { ...github.config.github, repos: ['acme/gadgets'] },
    server: { port: new URL(slack.url).port },
    models: { economy: [denied.entry, talker.entry], strong: [gone.entry] },
    experts: {
      'health-report': { executor: { command: ['no-such-program'] } },
      research: { permissions: { mcp: ['wiki'] } },
    },
  });
  const { status, stdout } = await installation.cli(['doctor']);

  expect(status).toBe(1);
  expect(stdout).not.toContain(API_KEY);
  for (const line of [
    /FAIL +model +denied was denied \(HTTP 401.*apiKey/,
    /FAIL +model +talker replies, but did not call a tool/,
    /FAIL +model +gone does not answer.*baseUrl/,
    /FAIL +feishu .*1000040351.*feishu\.domain: lark/,
    /FAIL +slack +The app lacks files:write/,
    /FAIL +slack +slack\.appToken was rejected.*connections:write/,
    /FAIL +slack +Slack reserves .*\/status/,
    /FAIL +github +acme\/gadgets cannot be seen/,
    /warn +sockets +The slack app's connections could not be counted/,
    /FAIL +gateway .*server\.port/,
    /FAIL +experts +health-report: .*no-such-program/,
    /FAIL +experts +research: .*mcp\.wiki/,
  ]) {
    expect(stdout).toMatch(line);
  }
});

test('a broken file, store or sandbox is named in Chinese, and hides no other fault', async () => {
  const feishu = await open(new Feishu());
  const programs = folder();
  writeFileSync(join(programs, 'bwrap'), '#!/bin/sh\necho no namespaces >&2; exit 1', { mode: 0o755 });
  feishu.ungranted = ['im:resource', 'im:message.group_msg'];
  const installation = new Installation(
    { ...feishu.config, sandbox: 'required' },
    { LANG: 'zh_CN.UTF-8', PATH: programs },
  );
  write(installation.home, { 'skillmoe.db': 'This is no database, whatever its name says.'.repeat(9) });

  const lines = linesOf((await installation.cli(['doctor', '--json'])).json);
  expect(lines).toMatch(/^fail store .*从备份恢复/m);
  expect(lines).toMatch(/^(fail sandbox .*no namespaces.*sandbox: off|warn sandbox 沙箱只支持 Linux)/m);
  expect(lines).toMatch(/^fail feishu 应用缺少权限 im:resource。.*\nwarn feishu .*im:message\.group_msg/m);

  write(installation.home, {
    'config.yaml': `${readFileSync(join(installation.home, 'config.yaml'))}modles: {}\n`,
  });
  const { status, json } = await installation.cli(['doctor', '--json']);
  expect([status, linesOf(json)]).toEqual([
    1,
    expect.stringMatching(/^fail config 配置有误.*\n.*config\.yaml:\d+.*"models"/),
  ]);
});

test("beside a running gateway, the live test works on the gateway's own sockets", async () => {
  const platforms = [new Feishu(), new Slack()];
  const doctor = live(await gatewayOn(platforms));

  for (const platform of platforms) {
    await platform.say('admin', await doctor.words(platform));
    await platform.click('admin', await platform.post(/click the button/), 'Test');
  }

  expect(await doctor.lines).toMatch(/^ok gateway Connected to feishu/m);
  expect(await doctor.lines).toMatch(/^ok feishu A message, an answer and a click.*\nok slack A message/m);
  for (const platform of platforms) {
    await platform.post(/Usage: /);
    expect(platform.posts).toHaveLength(2);
  }
  // Slack's second is the one that counted the sockets.
  expect(platforms.map(({ connections }) => connections)).toEqual([1, 2]);
});

test('messages go missing once another machine connects to the same apps, and doctor says why', async () => {
  const platforms = [new Feishu(), new Slack()];
  const gateway = await gatewayOn(platforms);
  const socketsOf = async (installation) =>
    (await installation.cli(['doctor', '--json'])).json.checks
      .filter(({ check }) => check === 'sockets')
      .map(({ status, message }) => `${status} ${message}`);
  const onBoth = (pattern) =>
    platforms.map(({ name }) => expect.stringMatching(pattern.replace('APP', name)));

  const rivals = await Promise.all(platforms.map((chat) => begin(chat)));
  for (const { chat, adapter, events } of rivals) {
    await until(() => adapter.status().connected);
    for (const name of ['ann', 'bob']) await chat.say(name, '/tasks');
    await chat.post(/no tasks here/);
    expect([events.length, chat.posts.length]).toEqual([1, 1]);
  }
  expect(await socketsOf(gateway)).toEqual(onBoth('^fail The APP app has 1 connection that .*go missing'));

  const config = Object.assign({}, ...platforms.map((chat) => chat.config));
  expect(await socketsOf(new Installation(config))).toEqual(onBoth('^fail The APP app has 2 connections'));

  const sharing = new Installation({
    ...config,
    database: `postgres://${new URL(platforms[0].url).host}/none`,
  });
  expect(await socketsOf(sharing)).toEqual(onBoth('^ok The APP app has 2 connections'));

  for (const { adapter } of rivals) adapter.stop();
  await until(() => platforms.every(({ sockets }) => sockets.size === 1));
  expect(await socketsOf(gateway)).toEqual(onBoth('^ok No other program is connected to the APP app'));
});

test('a change that the running gateway has not read is named by setup and by doctor', async () => {
  const gateway = await gatewayOn([]);
  const said = async (...args) => linesOf((await gateway.cli([...args, '--json'])).json);

  expect(await said('doctor')).not.toMatch(/^warn gateway/m);
  expect(await said('setup', '--admin', 'slack:U1')).toMatch(/^warn gateway Restart/m);
  expect(await said('doctor')).toMatch(/^warn gateway .*changed since it started/m);
});

test("alone, the live test tells a missing callback from a missing event, and acknowledges nobody else's message", async () => {
  const [feishu, slack] = await Promise.all([new Feishu(), new Slack()].map(open));
  const doctor = live(new Installation({ ...feishu.config, ...slack.config }), '--wait', '4');

  const words = await doctor.words(feishu);
  const [other] = await Promise.all([
    feishu.compose('bob', 'Is the report ready?').deliver(),
    feishu.say('ann', words),
  ]);

  expect(other).toBe(false);
  expect(await doctor.lines).toMatch(/^fail feishu .*the click did not.*200340.*card\.action\.trigger/m);
  expect(await doctor.lines).toMatch(
    /^fail slack No message arrived.*message\.im.*\nStop any other program/m,
  );
});
