import { describe, expect, test } from 'vitest';
import { covers } from '../../src/tasks/asks/standing.ts';
import { Feishu } from '../support/feishu.js';
import { PLATFORMS } from '../support/gateway.js';
import { calls } from '../support/model.js';
import { together, withOps, working } from '../support/ops.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

const restart = (service, name) => calls('host_change', { command: `${service} restart ${name}` });
const restartsWeb = (service) => working(restart(service, 'web'));
const inTeam = { in: 'team', mention: true };

describe.each(PLATFORMS)('%s', (_, create) => {
  test('a bystander cannot approve, an approver can once, and the act runs exactly once', async () => {
    const chat = create();
    const { restarts, heard } = await withOps(chat, restartsWeb);

    await chat.say('ann', '/ask ops restart it, CONFIDENTIAL', inTeam);
    const ask = { ...(await chat.post(/needs approval[\s\S]*restart web/, { chat: chat.group('team') })) };
    const dm = await chat.post(/needs approval[\s\S]*restart web/, { chat: chat.dm('admin') });
    const dmAsSent = { ...dm };
    expect(dm.text).not.toContain('CONFIDENTIAL');
    expect(dm.text).toContain('For a request from ann.\nYou can also reply “approve” or “deny”.');
    expect(ask.text).toContain('An approver can also reply “approve 1”');

    for (const name of ['bob', 'ann']) await chat.click(name, ask, 'Approve');
    await until(() => chat.matching(/Only an approver/).length === 2);
    expect(restarts()).toEqual([]);

    await Promise.all([chat.click('admin', ask, 'Approve'), chat.click('admin', dmAsSent, 'Approve')]);
    await chat.post(/Finished/);
    await chat.post(/is closed. Approved by/);
    await until(() => /Approved by \w+, \d\d:\d\d/.test(dm.text) && dm.buttons.length === 0);

    await chat.click('admin', ask, 'Deny');
    await until(() => chat.matching(/is closed. Approved by/).length === 2);
    expect(restarts()).toEqual(['web']);
    expect(heard()).toMatch(/Read back: .*status web: active/);
  });
});

test("an approver reads the expert's reason as plain text, and a new reason does not reopen a denial", async () => {
  const chat = new Slack();
  const because = (service, purpose) => calls('host_change', { command: `${service} restart web`, purpose });
  const { restarts, heard } = await withOps(chat, (service) =>
    working(because(service, 'It frees memory.\n```\nls'), because(service, 'It is harmless.')),
  );

  await chat.say('admin', '/ask ops restart it');
  const ask = await chat.post(/In its own words: “It frees memory\. .*ls”\n+```\nsh .* restart web\n```/);
  await chat.click('admin', ask, 'Deny');

  await chat.post(/Finished/);
  expect(heard().match(/the approver denied it/g)).toHaveLength(2);
  expect(restarts()).toEqual([]);
});

test('whoever clicks on Feishu is named, though a click carries no name', async () => {
  const chat = new Feishu();
  await withOps(chat, restartsWeb);

  await chat.say('admin', '/ask ops restart it');
  await chat.click('admin', await chat.post(/restart web/), 'Approve');
  await chat.post(/Approved by admin,/);
});

test('a click that comes before the platform has answered the post still counts', async () => {
  const chat = new Slack();
  const { restarts } = await withOps(chat, restartsWeb);

  chat.chaos = (call) => (call === 'send' && chat.posts.length === 1 ? 'lose' : undefined);
  await chat.say('admin', '/ask ops restart it');
  await chat.click('admin', await chat.post(/needs approval/), 'Approve');

  await chat.post(/Finished/);
  expect([restarts(), chat.matching(/needs approval/).length]).toEqual([['web'], 1]);
});

test('a waiting act holds no slot, outlives kill -9, and is approved in typed Chinese', async () => {
  const chat = new Feishu();
  const config = { limits: { concurrentRuns: 1 } };
  const { gateway, restarts } = await withOps(chat, restartsWeb, { config, killable: true });

  await chat.say('admin', '/ask ops 重启一下网站');
  await chat.post(/需要批准/);
  await chat.say('ann', '/ask health-report now');
  await chat.post(/verified/);

  await gateway.stop('SIGKILL');
  await gateway.start();
  await chat.say('admin', '同意');
  await chat.post(/Finished/);
  expect(restarts()).toEqual(['web']);
});

test('an act that was cut off is checked or asked for again, and never repeated on its old approval', async () => {
  const chat = new Slack();
  const expert = (service) => working(restart(service, 'slow'));
  const { gateway, restarts, heard } = await withOps(chat, expert, { killable: true });

  for (const name of ['ann', 'bob']) await chat.say(name, '/ask ops restart it');
  await until(() => chat.matching(/needs approval/, { chat: chat.dm('admin') }).length === 2);
  for (const task of [1, 2]) await chat.say('admin', `approve ${task}`);
  await until(() => restarts().length === 2);

  await gateway.stop('SIGKILL');
  await gateway.start();
  await chat.click('ann', await chat.post(/cannot tell/, { chat: chat.dm('ann') }), 'Check');
  await chat.post(/Finished/, { chat: chat.dm('ann') });
  expect(heard()).toContain('its outcome is unknown');

  const notice = await chat.post(/cannot tell/, { chat: chat.dm('bob') });
  await chat.click('bob', notice, 'Run again');
  await chat.post(/needs approval/, { chat: chat.dm('bob'), after: notice });
  expect(restarts()).toHaveLength(2);
});

test('an approval expires, a late click does nothing, and the old button cannot approve the next act', async () => {
  const chat = new Slack();
  const { gateway, restarts } = await withOps(chat, restartsWeb, {
    config: { limits: { approvalMinutes: 0.001 } },
  });

  await chat.say('admin', '/ask ops restart it');
  const lapsed = await chat.post(/Nobody approved its next step in time/);
  gateway.limits.approvalMinutes = 60;
  await chat.click('admin', lapsed, 'Run again');

  const next = await chat.post(/needs approval/, { after: lapsed });
  expect(next.buttons[0].value).toBe('/approve 1.2');
  await chat.click('admin', { ...next, buttons: [{ ...next.buttons[0], value: '/approve 1.1' }] }, 'Approve');
  await chat.post(/is closed. Expired/);
  expect(restarts()).toEqual([]);
});

test('one approval covers a listed sequence, which stops where it fails', async () => {
  const chat = new Slack();
  const expert = (service) =>
    working(together(...['db', 'broken', 'web'].map((name) => restart(service, name))));
  const { gateway, restarts, heard } = await withOps(chat, expert);

  await gateway.api('/tasks', { expert: 'ops', text: 'restart everything' });
  await until(async () =>
    /in order[\s\S]*db[\s\S]*broken[\s\S]*web/.test((await gateway.api('/tasks/1')).text),
  );

  expect((await gateway.cli(['task', 'approve', '1', '--json'])).json.state).toBe('done');
  expect(restarts()).toEqual(['db']);
  expect(heard()).toContain('an earlier step of the sequence was not done');
});

test('a denial reaches the expert with its reason, and the same act is not asked for twice', async () => {
  const chat = new Slack();
  const expert = (service) => working(restart(service, 'web'), restart(service, 'web'));
  const config = { experts: { ops: { approvers: [`slack:${chat.person('lead')}`] } } };
  const { restarts, heard } = await withOps(chat, expert, { config });

  await chat.say('ann', '/ask ops restart it');
  await chat.post(/needs approval/, { chat: chat.dm('lead') });
  await chat.say('admin', 'approve 1');
  await chat.post(/Nothing here is waiting/, { chat: chat.dm('admin') });

  await chat.say('lead', 'deny 1 not during the sale');
  await chat.post(/Finished/);
  expect(heard()).toContain('They said: not during the sale');
  expect([restarts(), chat.matching(/needs approval/, { chat: chat.dm('ann') }).length]).toEqual([[], 1]);
});

test('more words, or a stop, withdraw the act', async () => {
  const chat = new Slack();
  const { restarts } = await withOps(chat, restartsWeb);

  await chat.say('admin', '/ask ops restart it');
  const first = await chat.post(/needs approval/);
  await chat.say('admin', '/continue 1 wait, are you sure?');
  const second = { ...(await chat.post(/needs approval/, { after: first })) };
  await until(() => /Withdrawn/.test(first.text));

  await chat.say('admin', 'stop');
  await chat.post(/is stopped/);
  await chat.click('admin', second, 'Approve');
  await chat.post(/is closed. Withdrawn/);
  expect(restarts()).toEqual([]);
});

test('reads never ask, and a standing approval holds until it is revoked', async () => {
  const chat = new Slack();
  const expert = (service) =>
    working(calls('host_read', { command: `${service} status web` }), restart(service, 'web'));
  const { restarts } = await withOps(chat, expert);
  const asks = () => chat.matching(/needs approval to/, { chat: chat.dm('admin') }).length;

  await chat.say('admin', '/ask ops restart it');
  await until(() => asks() === 1);
  await chat.say('admin', '/approve always');
  await chat.post(/Finished/);

  await chat.say('ann', '/ask ops restart it');
  await chat.post(/Finished/, { chat: chat.dm('ann') });
  expect([restarts(), asks()]).toEqual([['web', 'web'], 1]);

  await chat.say('admin', '/standing revoke 1');
  await chat.post(/is revoked/);
  await chat.say('admin', '/ask ops restart it');
  await until(() => asks() === 2);
});

test.each([
  ['systemctl restart web-*', 'systemctl restart web-2', true],
  ['systemctl restart web-*', 'systemctl restart db', false],
  ['sh: git push origin *', 'sh: git push origin main; rm -r /srv/site', false],
  ['sh: cp a /srv/site/*', 'sh: cp a /srv/site/../keys/a', false],
  ['write /srv/site/*', 'write /srv/site/posts/a.md', true],
])('the standing approval %s, for %s', (pattern, line, expected) => {
  expect(covers({ pattern, detail: null }, { line })).toBe(expected);
});

test('medical work can change nothing, whatever the model tries, and says that it is advice', async () => {
  const chat = new Feishu();
  const { restarts, model } = await withOps(chat, restartsWeb);

  await chat.say('admin', '/ask ops 按这张处方把剂量改了');
  const after = await chat.post(/Finished[\s\S]*仅供参考.*咨询医生/);
  await chat.say('admin', '/continue 1 今晚加倍可以吗');
  await chat.post(/Finished[\s\S]*咨询医生/, { after });
  expect([restarts(), chat.matching(/需要批准/)]).toEqual([[], []]);
  expect(model.requests.expert[0].tools).not.toContain('host_change');
});

test("a question's old button does not answer the next question, and a question expires", async () => {
  const chat = new Slack();
  const questions = ['Which server?', 'Which hour?'].map((question) =>
    calls('ask_user', { question, options: ['A', 'B'] }),
  );
  const { gateway } = await withOps(chat, () => () => questions.shift());

  await chat.say('ann', '/ask ops restart it');
  const first = { ...(await chat.post(/Which server/)) };
  gateway.limits.questionMinutes = 0.001;
  await chat.click('ann', first, 'A');
  await chat.post(/Which hour/);

  await chat.click('ann', first, 'B');
  await chat.post(/no longer waiting for that answer/);
  await chat.post(/got no answer in time/);
});

test('a bare "approve" means what it replies to, and is not guessed at', async () => {
  const chat = new Feishu();
  const question = calls('ask_user', { question: '先备份，你同意吗？' });
  const expert = (service) => (request) =>
    working(/备份/.test(request.all) ? question : restart(service, 'web'))(request);
  const { restarts } = await withOps(chat, expert);

  await chat.say('admin', '/ask ops 备份一下');
  const asked = await chat.post(/你同意吗/);
  await chat.say('ann', '/ask ops restart it');
  const act = await chat.post(/needs approval/, { chat: chat.dm('admin') });

  await chat.say('admin', '同意');
  await chat.post(/如果指的是这个[\s\S]*approve 2/);
  await chat.say('admin', '同意', { quote: asked });
  await chat.post(/你同意吗[\s\S]*已回答/);
  expect(restarts()).toEqual([]);

  await chat.say('admin', '同意', { quote: act });
  await chat.post(/Finished/, { chat: chat.dm('ann') });
  expect(restarts()).toEqual(['web']);
});

test('under a standing approval, words that came in time hold an act back, and a stop says what it cut off', async () => {
  const chat = new Slack();
  const { restarts, model, gateway } = await withOps(chat, (service) => async (request) => {
    if (request.all.includes('slowly')) return restart(service, 'slow');
    if (request.all.includes('do not')) return working()(request);

    await gateway.api('/tasks/1/continue', { text: 'wait, do not' });
    return restart(service, 'web');
  });

  await chat.say('admin', '/standing add ops sh * restart *');
  await chat.post(/`sh \* restart \*`[\s\S]*needs no approval/);
  await chat.say('ann', '/ask ops restart it');
  await chat.post(/Finished/);
  expect(model.requests.expert.at(-1).all).toContain('the person has said more');

  await chat.say('bob', '/ask ops restart it slowly');
  await until(() => restarts().length > 0);
  await chat.say('bob', 'stop');
  await chat.post(/restart slow` had begun/);
  await chat.say('bob', '/retry');
  await chat.post(/needs approval to/, { chat: chat.dm('bob') });
  expect(restarts()).toEqual(['slow']);
});
