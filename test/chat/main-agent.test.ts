import { expect, test } from 'vitest';
import { folder, gatewayOn } from '../support/gateway.js';
import { API_KEY, calls, inTurn, says, startModel } from '../support/model.js';
import { pack, workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

async function setUp(scripts, { config = {}, ...options } = {}) {
  const chat = new Slack();
  const model = await startModel(scripts);
  const gateway = await gatewayOn(chat, { ...options, config: { ...model.config, ...config } });
  return { chat, model, gateway };
}

test('it answers by itself in one plain message, and remembers the conversation until /new', async () => {
  const { chat, model } = await setUp({
    agent: inTurn(says('Paris.'), says('About two million.'), says('Of what?')),
  });

  await chat.say('ann', 'What is the capital of France?');
  expect(await chat.post(/^Paris\.$/)).toMatchObject({ format: 'text', thread: undefined });

  await chat.say('ann', 'And its population?');
  await chat.post(/two million/);
  expect(model.requests.agent[1].messages.slice(1)).toMatchObject([
    { role: 'user', content: 'What is the capital of France?' },
    { role: 'assistant', content: 'Paris.' },
    { role: 'user', content: 'And its population?' },
  ]);

  await chat.say('ann', '/new');
  await chat.post(/new conversation/);
  await chat.say('ann', 'And its area?');
  await chat.post(/Of what/);
  expect(model.requests.agent[2].all).not.toContain('France');
  expect(model.requests.agent[0].tools).toEqual(['delegate', 'ask_which', 'acknowledge', 'form_team']);
});

test('it writes a brief, the expert works from it, and a model reviews the result', async () => {
  const brief = { goal: 'A one-page plan', limits: ['No new hires'], acceptance: ['It names an owner'] };
  const { chat, model } = await setUp({
    agent: () => calls('delegate', { expert: 'generalist', reason: 'It needs a document', ...brief }),
    expert: inTurn(
      calls('write_file', { path: 'plan.md', content: 'Owner: the platform team' }),
      calls('report', { text: 'The plan is attached.', files: ['plan.md'], risks: ['Dates are assumed'] }),
    ),
  });

  await chat.say('ann', 'We are moving offices in May, sort that out');
  await chat.post(/Sending to \*\*Generalist\*\*: no specialist fits, and it needs a document\. #1/);

  const result = await chat.post(/The plan is attached/);
  expect(result.text).toContain('Dates are assumed');
  expect(result.footer).toBe(
    '#1 Generalist · reviewed by a model\nChecked: read back plan.md.\nJudged by a model: It names an owner.',
  );

  expect(model.requests.expert[0].last).toMatch(
    /moving offices in May[\s\S]*A one-page plan[\s\S]*No new hires/,
  );
  expect(model.requests.reviewer[0]).toMatchObject({
    tools: [],
    last: expect.stringContaining('Owner: the platform team'),
  });
});

test('its prompt holds no skill body, and does not grow with the roster', async () => {
  const many = (from, to) =>
    folder(
      Object.assign(
        {},
        ...Array.from({ length: to - from }, (_, at) => pack(`tax-${from + at}`, { body: 'SECRET-METHOD' })),
      ),
    );
  const { chat, model, gateway } = await setUp(
    { agent: inTurn(says('One.'), says('Two.')) },
    { packs: many(100, 130) },
  );

  await chat.say('ann', 'Which tax expert is best?');
  await chat.post(/One/);
  await gateway.install(many(130, 400));
  await chat.say('bob', 'Which tax expert is best?');
  await chat.post(/Two/);

  const [small, large] = model.requests.agent;
  const besideCards = ({ system }) =>
    system.replace(/^- [\w-]+: .*/gm, '').replace(/^.*domains.*/im, '').length;
  expect(besideCards(large)).toBe(besideCards(small));
  expect(large.system.split('# Experts')[1].match(/^- /gm)).toHaveLength(20);
  expect(large.all).not.toContain('SECRET-METHOD');
});

test('a confident route, a named expert, a shortcut and a command cost no call to it', async () => {
  const { chat, model } = await setUp({}, workshop());

  await chat.say('ann', 'echo one');
  await chat.say('bob', 'Please ask the echo expert to repeat this');
  await chat.say('cyd', 'disk usage');
  await chat.say('dan', '/tasks');

  await chat.post(/it handles “echo”/, { chat: chat.dm('ann') });
  await chat.post(/you asked for it/, { chat: chat.dm('bob') });
  await chat.post(/% full/, { chat: chat.dm('cyd') });
  await chat.post(/no tasks here/, { chat: chat.dm('dan') });
  expect(model.requests.agent).toEqual([]);
});

test('with delegation on request, only a named expert gets work', async () => {
  const { chat, model } = await setUp(
    {
      agent: inTurn(
        calls('delegate', { expert: 'health-report', reason: 'it fits' }),
        says('Name an expert.'),
      ),
    },
    { config: { delegation: 'on-request' } },
  );

  await chat.say('ann', 'Run a health check on this machine');
  await chat.post(/Name an expert/);
  expect(model.requests.agent[0].tools).not.toContain('delegate');

  await chat.say('ann', '让巡检报告看看这台机器');
  await chat.post(/交给「巡检报告」：这是你指定的专家。#1/);
});

test('a promise with no task is tried again, and then retracted', async () => {
  const promise = says("I'll hand this to the blog expert right away.");
  const { chat, gateway } = await setUp({
    agent: inTurn(promise, promise, promise, calls('delegate', { expert: 'blog', reason: 'it is a post' })),
  });

  await chat.say('ann', 'Something on otters, please');
  await chat.post(/nothing was started/);
  expect((await gateway.api('/tasks')).tasks).toEqual([]);

  await chat.say('ann', 'Try again');
  await chat.post(/Sending to \*\*Blog writer/);
  expect(chat.matching(/right away/)).toEqual([]);
});

test('an expert that the model invents is pointed out to it', async () => {
  const { chat, model } = await setUp({
    agent: inTurn(calls('delegate', { expert: 'lawyer', reason: 'law' }), says('No expert here does that.')),
  });

  await chat.say('ann', 'Sue them');
  await chat.post(/No expert here does that/);
  expect(model.requests.agent[1].system).toMatch(/was not used[\s\S]*expected one of: .*generalist/);
});

test('a slow turn gets a reaction and holds up no command, and stop calls it off', async () => {
  const never = new Promise(() => {});
  const { chat, model } = await setUp({ agent: inTurn(never, says('Here I am.')) });

  const slow = await chat.say('ann', 'Think hard about this');
  await until(() => model.requests.agent.length > 0);
  await chat.say('ann', '/tasks');
  await chat.post(/no tasks here/);
  await expect.poll(() => chat.reactions).toEqual([{ id: slow.id, emoji: 'eyes' }]);

  await chat.say('ann', 'stop');
  await chat.post(/^Stopped\.$/);
  await chat.say('ann', 'Still with me?');
  await chat.post(/Here I am/);
});

test('the next model takes over from one that fails, and no key reaches a chat or the log', async () => {
  const broken = await startModel({
    agent: () => ({ error: { message: `Bad key ${API_KEY}` }, status: 401 }),
  });
  const working = await startModel({
    agent: ({ last }) =>
      /Anyone/.test(last) ? says('From the second.') : { error: { message: 'down' }, status: 500 },
  });
  const chat = new Slack();
  const gateway = await gatewayOn(chat, {
    killable: true,
    config: { models: { economy: [broken.entry, working.entry] } },
  });

  await chat.say('ann', 'Anyone there?');
  await chat.post(/From the second/);

  await chat.say('ann', 'And now?');
  const down = await chat.post(/No model is responding/);
  expect(down.text).toContain('401');
  expect(down.text + gateway.output).not.toContain(API_KEY);
  expect(gateway.output).toContain('[secret]');
});

test("one person's DM reaches no other conversation", async () => {
  const { chat, model } = await setUp({ agent: () => says('Noted.') }, workshop());

  await chat.say('ann', 'note: my salary is 12345');
  await chat.say('ann', 'echo my diagnosis');
  await chat.post(/Echo: echo my diagnosis/);
  const seen = chat.posts.length;

  for (const text of [
    '/tasks',
    '/result 2',
    '/status 2',
    '/continue 2 more',
    'find notes about salary',
    'What do you know?',
  ]) {
    await chat.say('admin', text);
    await chat.say('ann', text, { in: 'team', mention: true });
  }
  await expect.poll(() => chat.posts.length).toBe(seen + 12);

  expect(chat.matching(/There is no task #2 here/)).toHaveLength(6);
  expect(JSON.stringify([chat.posts.slice(seen), model.requests.agent])).not.toMatch(/12345|diagnosis/);
});

test('a person has one name in a thread, though it was not looked up for their side talk', async () => {
  const chat = new Slack();
  const model = await startModel({ agent: inTurn(says('Paris.'), says('Madrid.')) });
  await gatewayOn(chat, { config: model.config });

  const root = await chat.say('ann', 'The capital of France?', { in: 'team', mention: true });
  await chat.post(/Paris/);
  await chat.say('ann', '<@U0BOB> you owe me a coffee', { replyTo: root });
  await chat.say('ann', 'And of Spain?', { replyTo: root, mention: true });
  await chat.post(/Madrid/);

  expect(model.requests.agent.at(-1).all).toMatch(/ann: \S+ you owe me/i);
  expect(model.requests.agent.at(-1).all).not.toContain('U0ANN:');
});
