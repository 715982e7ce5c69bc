import { describe, expect, test } from 'vitest';
import { gatewayOn, PLATFORMS } from '../support/gateway.js';
import { calls, inTurn, says, startModel, textOf } from '../support/model.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

describe.each(PLATFORMS)('%s, with no model', (_, create) => {
  test("in a task's thread: status, silence, steering, a new task and thanks", async () => {
    const chat = create();
    const { packs, letGo, starts } = workshop();
    await gatewayOn(chat, { packs });

    const request = await chat.say('ann', 'diary monday', { in: 'team', mention: true });
    await until(() => starts().length > 0);

    await chat.say('bob', 'could be the cache change?', { replyTo: request, others: ['ann'] });
    await chat.say('bob', 'I will look after lunch', { replyTo: request });
    await chat.say('ann', 'no, not the cache', { replyTo: request, others: ['bob'] });
    await chat.say('cyd', 'lunch, anyone?', { in: 'team' });
    await chat.say('ann', 'How is it going?', { replyTo: request });
    await chat.post(/#1 diary: running/, { thread: request.id });
    expect(chat.posts).toHaveLength(2);

    await chat.say('ann', 'only the morning', { replyTo: request });
    await chat.post(/Added to #1/);
    letGo();
    await chat.post(/Entries: diary monday \+ only the morning/, { thread: request.id });

    await chat.say('ann', 'echo something else', { replyTo: request });
    await chat.post(/Sending to \*\*echo\*\*.*#2/, { thread: request.id });

    const thanks = await chat.say('ann', 'thanks!', { replyTo: request });
    await expect.poll(() => chat.reactions.map(({ id }) => id)).toEqual([thanks.id]);
  });

  test('in a DM, a quote picks its task among several, and undo takes a run back', async () => {
    const chat = create();
    const { packs, letGo } = workshop();
    await gatewayOn(chat, { packs });
    letGo();

    await chat.say('ann', 'diary one');
    const result = await chat.post(/Entries: diary one/);
    await chat.say('ann', 'echo between');
    await chat.post(/Echo/);

    await chat.say('ann', '再加一条', { quote: result });
    await chat.post(/继续 #1/);
    await chat.post(/Entries: diary one \+ 再加一条/);

    await chat.say('ann', '/undo 1');
    await chat.post(/已撤回 #1.*diary.txt/);
    await chat.say('ann', '/continue 1 three');
    await chat.post(/Entries: diary one \+ three/);
  });

  test('a file sent before its request reaches the workspace under its own name', async () => {
    const chat = create();
    const script = "console.log(brief.inputs + ' holds ' + fs.readFileSync(brief.inputs[0], 'utf8'))";
    await gatewayOn(chat, workshop({ diary: { script } }));

    await chat.say('ann', '', { file: { name: '../三季度 明细.csv', bytes: Buffer.from('华东,18') } });
    await chat.post(/I have the file/);
    await chat.say('ann', 'diary this');
    await chat.post(/三季度 明细.csv holds 华东,18/);
  });
});

test('a correction reaches a model expert at its next step, and a later reply has its history and files', async () => {
  let release;
  const held = new Promise((resolve) => {
    release = () => resolve(calls('write_file', { path: 'post.md', content: 'First draft' }));
  });
  const model = await startModel({
    agent: () => calls('continue_task', { task: 1 }),
    expert: inTurn(
      held,
      calls('report', { text: 'Drafted.' }),
      calls('read_file', { path: 'post.md' }),
      says('Shortened.'),
    ),
  });
  const chat = new Slack();
  await gatewayOn(chat, { config: model.config });

  const request = await chat.say('ann', 'Write a blog post about otters', { in: 'team', mention: true });
  await until(() => model.requests.expert.length > 0);
  await chat.say('ann', 'Note: river otters only', { replyTo: request });
  await chat.post(/Added to #1/);
  release();

  await chat.post(/Drafted/);
  expect(model.requests.expert[1].last).toBe('Note: river otters only');
  expect(model.requests.reviewer[0].last).toContain('river otters only');
  expect(model.requests.agent[0].system).toMatch(/#1, blog, running.*replies to this task/);
  expect(model.requests.agent[0].tools).toContain('stay_silent');

  await chat.say('ann', 'make it shorter', { replyTo: request });
  await chat.post(/Shortened/, { thread: request.id });
  expect(model.requests.expert[3].messages.map(textOf)).toEqual(
    expect.arrayContaining(['Note: river otters only', 'First draft']),
  );
});

test("an expert's question holds no slot, survives a restart, and takes its answer from a button", async () => {
  const model = await startModel({
    expert: inTurn(
      calls('ask_user', { question: 'For whom?', options: ['Beginners', 'Experts'] }),
      ({ last }) => says(`Written for ${last}.`),
    ),
  });
  const chat = new Slack();
  const gateway = await gatewayOn(chat, {
    killable: true,
    ...workshop(),
    config: { ...model.config, limits: { concurrentRuns: 1 } },
  });

  await chat.say('ann', 'Write a blog post about otters', { in: 'team', mention: true });
  const question = { ...(await chat.post(/For whom\?/)) };
  await chat.say('bob', 'echo meanwhile');
  await chat.post(/Echo/);

  await gateway.stop('SIGKILL');
  await gateway.start();
  await chat.click('bob', question, 'Beginners');
  await chat.post(/Only the person who asked/);
  await chat.click('ann', question, 'Experts');
  await chat.post(/Written for Experts/);

  await chat.click('ann', question, 'Beginners');
  await chat.post(/no longer waiting/);
});

test('a waiting task takes no other request as its answer, and stopping it by number drops no question', async () => {
  let answer;
  const thinking = new Promise((resolve) => {
    answer = () => resolve(says('Paris.'));
  });
  const model = await startModel({
    agent: () => thinking,
    expert: () => calls('ask_user', { question: 'Which tone?' }),
  });
  const chat = new Slack();
  await gatewayOn(chat, { ...workshop(), config: model.config });

  await chat.say('ann', 'Write a blog post about otters');
  await chat.post(/Which tone/);
  await chat.say('ann', 'echo something else');
  await chat.post(/Echo/);

  await chat.say('ann', 'What is the capital of France?');
  await chat.say('ann', '/stop 1');
  await chat.post(/#1 is stopped/);
  answer();
  await chat.post(/Paris/);
});

test('stop finds the open task of a thread, and a thread in which a task was continued belongs to it', async () => {
  const chat = new Slack();
  await gatewayOn(chat, workshop());

  const request = await chat.say('ann', 'diary slowly', { in: 'team', mention: true });
  await chat.say('ann', 'echo quickly', { replyTo: request });
  await chat.post(/Echo: echo quickly/);
  await chat.say('ann', 'stop', { replyTo: request });
  await chat.post(/#1 is stopped/);

  const elsewhere = await chat.say('ann', '/continue 2 again', { in: 'team', mention: true });
  await chat.post(/Echo: again/, { thread: elsewhere.id });
  await chat.say('ann', 'once more', { replyTo: elsewhere });
  await chat.post(/Echo: once more/, { thread: elsewhere.id });
});
