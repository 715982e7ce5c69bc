import { describe, expect, test } from 'vitest';
import { gatewayOn, PLATFORMS } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

const PNG = { bytes: Buffer.from('\x89PNG\r\n\x1a\n-a-picture', 'latin1') };
const SHOWS_BRIEF = {
  diary: { script: "console.log(['Got', brief.request, ...brief.inputs, brief.background].join(' / '))" },
};

async function setUp(chat, scripts, options = {}) {
  const model = await startModel(scripts);
  await gatewayOn(chat, { ...options, config: model.config });
  return model;
}

describe.each(PLATFORMS)('%s', (_, create) => {
  test('a picture and its caption are one turn, in either order and in a group, and the model sees the picture', async () => {
    const chat = create();
    const model = await setUp(chat, { agent: () => says('A stack trace.') });

    await chat.say('ann', '', { image: PNG });
    await chat.say('ann', 'What went wrong here?');

    await chat.say('bob', 'What is in this screenshot?');
    await chat.say('bob', '', { image: PNG });

    await chat.say('cyd', '', { image: PNG, in: 'team' });
    await chat.say('cyd', 'Any idea?', { in: 'team', mention: true });

    await expect.poll(() => chat.posts.length).toBe(3);
    await chat.say('ann', 'thanks');
    await until(() => chat.reactions.some(({ emoji }) => /THUMBSUP|\+1/.test(emoji)));

    expect(model.requests.agent.map(({ last }) => last.includes(PNG.bytes.toString('base64')))).toEqual([
      true,
      true,
      true,
    ]);
    expect(chat.posts).toHaveLength(3);
  });

  test('mentioned in a thread, it reads the thread once, with speakers, and passes it on to an expert', async () => {
    const chat = create();
    const model = await setUp(
      chat,
      { agent: inTurn(says('Ship on Thursday.'), says('Nobody yet.')) },
      workshop(SHOWS_BRIEF),
    );

    const root = await chat.say('ann', 'When do we ship?', { in: 'team' });
    await chat.say('bob', 'Thursday, behind a flag', { replyTo: root });
    await chat.say('cyd', 'what did we decide?', { replyTo: root, mention: true });
    await chat.post(/Ship on Thursday/, { thread: root.id });
    expect(model.requests.agent[0].last).toMatch(
      /ann: "When do we ship\?"\nbob: "Thursday, behind a flag"\s+cyd: what did we decide\?/,
    );

    await chat.say('cyd', 'who has the rollback?', { replyTo: root, mention: true });
    await chat.post(/Nobody yet/);
    expect(model.requests.agent[1].all.match(/behind a flag/g)).toHaveLength(1);

    await chat.say('cyd', 'diary this', { replyTo: root, mention: true });
    await chat.post(/Got \/ diary this[\s\S]*behind a flag/);
  });

  test('forwarded messages are material for the request after them, and never a request themselves', async () => {
    const chat = create();
    await gatewayOn(chat, workshop(SHOWS_BRIEF));

    await chat.forward('ann', [
      ['bob', 'echo the forwarded words'],
      ['cyd', '/stop'],
    ]);
    await chat.say('ann', 'diary of that');

    await chat.post(/Got \/ diary of that[\s\S]*echo the forwarded words/);
    expect(chat.posts).toHaveLength(2);
  });

  test('a deleted message is forgotten, and is not answered if its turn is still to come', async () => {
    const chat = create();
    const model = await setUp(chat, {
      agent: inTurn(says('Noted.'), new Promise(() => {}), says('Hello again.')),
    });

    const answered = await chat.say('ann', 'My password is hunter2');
    await chat.post(/Noted/);
    const unanswered = await chat.say('ann', 'Oh no, hunter2');
    await until(() => model.requests.agent.length === 2);

    await chat.remove(answered);
    await chat.remove(unanswered);
    await chat.say('ann', 'Are you there?');
    await chat.post(/Hello again/);
    expect(model.requests.agent[2].all).not.toContain('hunter2');
  });

  test('it does not speak to bots, to mentions of others, or in threads that it is not part of', async () => {
    const chat = create();
    await gatewayOn(chat, workshop());

    const request = await chat.say('ann', 'echo once', { in: 'team', mention: true });
    await chat.post(/Echo: echo once/);

    await chat.say('robo', 'echo from a bot', { replyTo: request, mention: true, bot: true });
    await chat.say('ann', 'echo for bob', { replyTo: request, others: ['bob'] });
    await chat.say('ann', 'echo elsewhere', { in: 'team', others: ['bob'] });
    await chat.say('ann', '', { image: PNG, in: 'team' });
    await chat.say('ann', '/status', { replyTo: request, mention: true, others: ['bob'] });

    await chat.post(/#1 echo: done/);
    expect(chat.posts).toHaveLength(3);
  });

  test('a request that arrives hours late is run if it is harmless, and asked about if it could change things', async () => {
    const chat = create();
    const shop = workshop({ diary: { permissions: { network: ['example.org'] } } });
    await gatewayOn(chat, shop);
    const sentAt = Date.now() - 6 * 3_600_000;

    await chat.say('ann', 'echo late', { sentAt });
    await chat.post(/Echo: echo late/);

    await chat.say('ann', 'diary deploy', { sentAt: sentAt + 1000 });
    const question = await chat.post(/6.0 h late/);
    expect(shop.starts()).toEqual([]);

    await chat.click('ann', question, 'Send to diary');
    await expect.poll(shop.starts).toEqual(['diary deploy']);
  });
});

test('an edit is never answered, and is what the conversation remembers', async () => {
  const chat = new Slack();
  const model = await setUp(chat, { agent: inTurn(says('Noted.'), says('Friday.')) });

  const message = await chat.say('ann', 'We meet on Thursday');
  await chat.post(/Noted/);
  await chat.edit(message, 'We meet on Friday');
  await chat.say('ann', 'When do we meet?');

  await chat.post(/^Friday/);
  expect(model.requests.agent[1].all).toContain('We meet on Friday');
  expect(chat.posts).toHaveLength(2);
});

test('a quoted file reaches the expert, a quoted answer is read from our own copy, and what cannot be read is said', async () => {
  const chat = PLATFORMS[0][1]();
  const model = await setUp(
    chat,
    { agent: inTurn(says('**Forty-two**.'), calls('acknowledge'), says('I see no quote.')) },
    workshop(SHOWS_BRIEF),
  );

  const sheet = chat.compose('bob', '', {
    in: 'team',
    file: { name: '销售明细.csv', bytes: Buffer.from('a,b') },
  });
  await chat.say('ann', 'diary it', { quote: sheet, mention: true });
  await chat.post(/Got \/ diary it \/ 销售明细.csv/);

  await chat.say('cyd', 'What is the answer?');
  const answer = await chat.post(/Forty-two/);
  await chat.say('cyd', '/new');
  await chat.say('cyd', 'Why?', { quote: answer });
  await until(() => model.requests.agent[1]);
  expect(model.requests.agent[1].last).toMatch(/the quoted message[\s\S]*Forty-two/);

  await chat.say('cyd', 'And this?', { quote: { id: 'om_gone', chat: chat.dm('cyd') } });
  await chat.post(/could not read the message that you quoted/);
  chat.violations.length = 0;

  await chat.say('cyd', '', { type: 'audio', content: { file_key: 'k', duration: 900 } });
  await chat.post(/cannot listen to voice messages/);
});

test('a file with no caption is answered after a moment, and not left waiting', async () => {
  const chat = new Slack();
  await gatewayOn(chat);

  await chat.say('ann', '', { file: { name: 'a.csv', bytes: Buffer.from('a') } });
  await chat.post(/I have the file/);
});

test('material that comes late, or with a mention of its own, still joins its request, until it is deleted', async () => {
  const chat = new Slack();
  const model = await setUp(chat, { agent: () => says('Seen.') }, workshop(SHOWS_BRIEF));
  const hasPicture = () => model.requests.agent.at(-1).all.includes(PNG.bytes.toString('base64'));
  const csv = (name) => ({ file: { name, bytes: Buffer.from('a') } });

  let picture;
  model.agent = inTurn(
    async () => {
      picture = await chat.say('ann', '', { image: PNG });
      return says('Blind.');
    },
    says('First.'),
    says('Second.'),
    says('Third.'),
  );
  await chat.say('ann', 'What went wrong?');
  await chat.post(/First/);
  expect([hasPicture(), chat.posts.length]).toEqual([true, 1]);

  await chat.remove(picture);
  await chat.say('ann', 'And now?');
  await chat.post(/Second/);
  expect(hasPicture()).toBe(false);

  await chat.say('bob', '', { image: PNG, in: 'team', mention: true });
  await chat.say('bob', 'Any idea?', { in: 'team', mention: true });
  await chat.post(/Third/);
  expect(hasPicture()).toBe(true);

  await Promise.all([chat.say('cyd', 'diary both', csv('a.csv')), chat.say('cyd', '', csv('b.csv'))]);
  await chat.post(/Got \/ diary both \/ a.csv \/ b.csv/);
  expect(model.requests.agent).toHaveLength(4);
});

test('a command does not make a thread ours', async () => {
  const chat = new Slack();
  const model = await setUp(chat, { agent: () => says('Thursday.') });

  const root = await chat.say('ann', 'We ship on Thursday', { in: 'team' });
  await chat.say('bob', '!tasks', { replyTo: root });
  await chat.say('bob', 'Lunch, anyone?', { replyTo: root });
  await chat.say('bob', 'when do we ship?', { replyTo: root, mention: true });

  await chat.post(/^Thursday/);
  expect(model.requests.agent.map(({ last }) => last)).toEqual([
    expect.stringContaining('We ship on Thursday'),
  ]);
});
