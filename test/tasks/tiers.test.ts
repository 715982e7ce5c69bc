import { expect, test } from 'vitest';
import { chooseTier, difficultyOf } from '../../src/models/tiers.ts';
import { signalsOf } from '../../src/tasks/tiers/tiers.ts';
import { trustIn } from '../../src/tasks/tiers/trust.ts';
import { folder, gatewayOn } from '../support/gateway.js';
import { inTurn, judges, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { Slack } from '../support/slack.js';

const brief = (request, more) => ({ request, inputs: [], risk: 'low', ...more });

async function start() {
  const chat = new Slack();
  const economy = await startModel({ expert: () => says('From economy.') });
  const strong = await startModel({ expert: () => says('From strong.') });
  const models = { economy: [economy.entry], strong: [strong.entry] };
  const gateway = await gatewayOn(chat, { packs: folder(pack('poet')), config: { models } });

  const exec = async (text, path = '/tasks') =>
    gateway.api(
      `/tasks/${(await gateway.api(path, { text, ...(path === '/tasks' && { expert: 'poet' }) })).id}/wait`,
    );
  return { chat, economy, strong, gateway, exec };
}

const effortsOf = ({ mock }) => mock.getRequests().flatMap(({ body }) => body.reasoning_effort ?? []);

test('a task goes economy, strong after a failed review, and economy again', async () => {
  const { economy, strong, gateway, exec } = await start();
  economy.reviewer = inTurn(judges('unmet', 'It does not rhyme'), judges('met'), judges('met'));

  expect(await exec('Make a short verse about the sea')).toMatchObject({ run: 2, text: 'From strong.' });
  expect(await exec('Now give it a title', '/tasks/1/continue')).toMatchObject({
    run: 3,
    text: 'From economy.',
  });
  expect([effortsOf(economy), effortsOf(strong)]).toEqual([['minimal', 'minimal'], ['high']]);

  const { json } = await gateway.cli(['usage', '--tiers', '--json']);
  expect(json.experts).toMatchObject([
    {
      expert: 'poet',
      economy: { rounds: 2, good: 1, bad: 1 },
      rounds: [
        { group: 'economy', why: 'simple', outcome: 'bad' },
        { group: 'strong', why: 'trouble', outcome: 'good' },
        { group: 'economy', why: 'simple', outcome: 'good' },
      ],
    },
  ]);
});

test('a suggestion is replayed over history, and changes nothing until an admin accepts it', async () => {
  const { chat, economy, exec } = await start();
  const request = 'Compare two verses';
  economy.reviewer = (asked) =>
    judges(asked.last.includes('"report":"From economy') ? 'unmet' : 'met')(asked);

  await Promise.all(Array.from({ length: 19 }, () => exec(request)));
  await chat.say('admin', '/usage accept poet');
  await chat.post(/no suggestion for poet/);

  await exec(request);
  await chat.say('admin', '/usage tiers');
  await chat.post(/lower the limit to 25. In a replay, 20 economy rounds would have gone to strong, 20 bad/);
  expect(await exec(request)).toMatchObject({ run: 2 });

  await chat.say('admin', '/usage 30 accept poet');
  await chat.post(/up to difficulty 25/);
  expect(await exec(request)).toMatchObject({ run: 1, text: 'From strong.' });
});

test('more trust needs good rounds near the limit, and rounds that it would move', () => {
  const rounds = (count, difficulty) =>
    Array.from({ length: count }, (_, task) => ({
      ...chooseTier({ last: 'none', difficulty, carriesOver: false }, 40),
      ...{ task, run: 1, outcome: 'good' },
    }));
  const suggestion = (...all) => trustIn('it', 40, all.flat()).suggestion;

  expect(suggestion(rounds(20, 35), rounds(3, 50), rounds(2, 90))).toEqual({
    limit: 55,
    moved: { rounds: 3, good: 3, bad: 0 },
  });
  expect(suggestion(rounds(20, 5), rounds(3, 50))).toBeUndefined();
  expect(suggestion(rounds(20, 35))).toBeUndefined();
});

test.each([
  ['Try again', 'failed', 'strong'],
  ['还是报错', 'done', 'strong'],
  ['再加个示例行不行', 'done', 'economy'],
  ['这个接口不对外，对不对', 'done', 'economy'],
  ['The timeout is what matters here', 'failed', 'economy'],
  ['Make the parser handle commas', 'failed', 'strong'],
  ['补一句说明', 'failed', 'economy'],
  ['Go on', 'cancelled', 'economy'],
])('“%s” after a run that is %s goes to %s', (request, state, group) => {
  const before = {
    state,
    verdict: null,
    checks: [],
    ending: '',
    brief: brief('Make the parser handle tabs'),
  };
  expect(chooseTier(signalsOf({ brief: brief(request), reworks: 0 }, before), 40).group).toBe(group);
});

test("depth, risk and the main agent's rating each make a round hard, and a card can set the effort", () => {
  const hard = [
    brief('排查一下偶发的死锁'),
    brief('Pay it', { risk: 'high' }),
    brief('P vs NP', { difficulty: 'hard' }),
  ];

  expect(hard.map((each) => difficultyOf(each) > 40)).toEqual([true, true, true]);
  expect(chooseTier({ last: 'bad', difficulty: 0, carriesOver: true }, 40, 'low').effort).toBe('low');
});

test('a model that refuses the effort is asked without it, and economy fails over to strong', async () => {
  const { economy, exec } = await start();
  const refusal = { status: 400, error: { message: "Unsupported parameter: 'reasoning_effort'" } };

  economy.expert = inTurn(refusal, refusal, says('From economy.'), { status: 401, error: { message: 'no' } });
  expect((await exec('A verse')).text).toBe('From economy.');
  expect((await exec('A verse')).text).toBe('From strong.');
  expect(effortsOf(economy)).toEqual(['minimal', 'low']);
});
