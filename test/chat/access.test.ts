import { describe, expect, test } from 'vitest';
import { gatewayOn, PLATFORMS } from '../support/gateway.js';
import { Slack } from '../support/slack.js';

describe.each(PLATFORMS)('%s', (_, create) => {
  test('it is closed until paired, and then admins admit people, chats and the workspace', async () => {
    const chat = create();
    const gateway = await gatewayOn(chat, { killable: true, config: { access: {} } });
    const [, code] = /Pairing code: (\S+)/.exec(gateway.output);
    const isAnswered = async (name, options) => {
      const last = chat.posts.at(-1);
      await chat.say(name, '/tasks', options);
      return /no tasks here/.test((await chat.post(/./, { after: last })).text);
    };

    await chat.say('ann', 'hello');
    await chat.post(new RegExp(`not admitted.*\`/(moe )?users add ${chat.person('ann')}`));

    await chat.say('olive', `Pairing code: ${code.toLowerCase()} `);
    await chat.post(/you are now an admin/);
    await chat.say('bob', code);
    await chat.post(/pairing code is wrong, used/, { chat: chat.dm('bob') });

    await chat.say('olive', `/users add ${chat.person('ann')}`);
    await chat.post(/Admitted/);
    expect(await isAnswered('ann')).toBe(true);
    await chat.say('ann', '/users add workspace');
    await chat.post(/Only an admin/);

    await chat.say('olive', '/users add here', { in: 'team', mention: true });
    await chat.post(/Admitted/, { chat: chat.group('team') });
    expect(await isAnswered('cyd', { in: 'team', mention: true })).toBe(true);
    expect(await isAnswered('cyd')).toBe(false);

    await chat.say('olive', '/users add workspace');
    await chat.post(new RegExp(`Admitted .*${chat.organisation}`));
    expect(await isAnswered('cyd')).toBe(true);

    await gateway.stop();
    gateway.output = '';
    await gateway.start();
    expect(gateway.output).not.toContain('Pairing code');
    expect(await isAnswered('dan')).toBe(true);
  });
});

test('someone who is removed can no longer ask, and a configured admin cannot be removed in chat', async () => {
  const chat = new Slack();
  await gatewayOn(chat, { config: { access: { policy: 'allowlist', admins: ['slack:U0ADMIN'] } } });

  await chat.say('admin', '/users admin U0ANN');
  await chat.post(/Now an admin/);
  await chat.say('ann', '/users remove U0ADMIN');
  await chat.post(/listed under `access` in config.yaml/);
  await chat.say('ann', '/users add somebody');
  await chat.post(/“somebody” is not an id/);

  await chat.say('admin', '/users remove slack:U0ANN');
  await chat.post(/Removed/);
  await chat.say('ann', '/health');
  await chat.post(/not admitted/);
});

test('an expert with a list of users works for nobody else', async () => {
  const chat = new Slack();
  await gatewayOn(chat, { config: { experts: { 'health-report': { users: ['slack:U0ANN'] } } } });

  await chat.say('bob', '/ask health-report go');
  await chat.post(/not among the users/);
  await chat.say('bob', 'write a health report for this server');
  await chat.post(/needs a model/);

  await chat.say('ann', 'write a health report for this server');
  await chat.post(/Sending to \*\*Health report.*#1/);
});
