import { expect, test } from 'vitest';
import { folder } from '../support/gateway.js';
import { calls, inTurn, judges, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';
import { bySteps, gate, meeting, plans } from '../support/team.js';
import { until } from '../support/until.js';

const ASK = 'Please get the whole thing sorted out';
const step = (id, more) => ({ id, by: 'maker', goal: `Do the ${id}`, ...more });

async function teamOf(steps, scripts, { config, plan, experts, ...roles } = {}) {
  const team = bySteps(scripts);
  const model = await startModel({ agent: plans(steps, plan), expert: team.expert, ...roles });
  const packs = folder({ ...pack('maker'), ...pack('critic'), ...experts });
  const rooms = await quickRooms({ ...model.config, ...config }, packs);

  const messages = () => rooms.posts.filter(({ kind }) => kind === 'message');
  const post = (pattern) => until(() => messages().find(({ text }) => pattern.test(text)));
  return { ...rooms, ...team, model, messages, post, result: () => messages().at(-1) };
}

test('steps run side by side, see only what they need, and the thread gets one announcement and one result', async () => {
  const together = meeting(2);
  const { say, of, messages, posts } = await teamOf(
    [step('north'), step('south'), step('map', { needs: ['north'] })],
    {
      north: () => together('Snowy peaks.'),
      south: () => together('Sandy beaches.\nDecide: Book the hut?'),
      map: 'A map of the peaks.',
    },
  );
  await say('ann', ASK);

  const [announcement, result, ...more] = messages();
  expect(more).toEqual([]);
  expect(announcement.text).toMatch(
    /^A team takes this. #1\n\n1\. .*north\n2\. .*south\n3\. .*map \(after 1\)$/,
  );
  expect(posts.filter(({ kind }) => kind === 'edit').map(({ footer }) => footer)).toContainEqual(
    expect.stringContaining('maker (north) ✓'),
  );

  expect(result.text).toMatch(/^\*\*For you to decide\*\*\s+- Book the hut\?[\s\S]*beaches\.\n[\s\S]*A map/);
  expect(result.text).not.toContain('Snowy');
  expect(result.footer).toMatch(/^#1 Team · reviewed/);

  expect(of('map')[0].brief).toContain('Snowy peaks');
  expect(of('map')[0].brief).toContain(ASK);
  expect(of('map')[0].brief).not.toContain('Sandy');
  expect(await say('ann', '/tasks')).toMatch(/^- #1 Team: done[^\n]*$/);
  expect(await say('ann', '/continue 2 more')).toContain('#2 is a step of #1');
});

test('each item goes its own way, and a reviewer sends work back to the same task', async () => {
  const { say, order, of, result } = await teamOf(
    [
      step('list'),
      step('sort', { each: 'list', outcomes: ['bug', 'wish'] }),
      step('fix', { each: 'list', when: { step: 'sort', is: ['bug'] } }),
      step('check', { each: 'list', by: 'critic', reviews: 'fix' }),
      step('ship', { needs: ['fix'] }),
    ],
    {
      list: 'Found these.\nItem: apple\n- **Item**：pear',
      sort: ({ item, round }) =>
        item === 'apple'
          ? 'It is bruised.\nOutcome: Bug.'
          : `It is fine.${round > 1 ? '\nOutcome: wish' : ''}`,
      fix: ({ round }) => (round === 1 ? 'Half polished.' : 'All polished.'),
      check: ({ brief }) =>
        brief.includes('All polished') ? 'Good.\nReview: pass' : 'The stalk.\nReview: revise',
      ship: 'Packed.',
    },
  );
  await say('ann', ASK);

  expect(order().filter((name) => !name.includes('pear'))).toEqual([
    ...['list', 'sort apple', 'fix apple', 'check apple', 'fix apple', 'check apple', 'ship'],
  ]);
  expect(order().filter((name) => name.includes('pear'))).toEqual(['sort pear', 'sort pear']);
  expect(of('fix')[1]).toMatchObject({ round: 2, brief: expect.stringContaining('The stalk.') });
  expect(of('fix')[0].brief).not.toContain('pear');
  expect(of('ship')[0].brief).not.toContain('Half');
  expect(result().text).toMatch(/pear\*\*\s+It is fine\.[\s\S]*Good\.[\s\S]*Packed\.$/);
});

test('a reviewer that is never content stops at its bound, and nothing is built on the work', async () => {
  const { say, order, result } = await teamOf(
    [step('draft'), step('check', { by: 'critic', reviews: 'draft' }), step('print', { needs: ['draft'] })],
    { draft: ({ round }) => `Draft ${'I'.repeat(round)}.`, check: 'Dull.\nReview: revise' },
  );
  await say('ann', ASK);

  expect(order()).toEqual(['draft', 'check', 'draft', 'check', 'draft', 'check']);
  expect(result().text).toMatch(
    /critic: it still finds fault with maker \(draft\) after 2 rounds\n- Not begun: maker \(print\)/,
  );
  expect(result().text).toContain('Draft III.');
  expect(result().footer).toContain('partly confirmed');
});

test('two steps whose results clash settle it between them', async () => {
  const { say, order, of, result } = await teamOf(
    [step('train'), step('tour'), step('hotel'), step('day', { needs: ['train', 'tour', 'hotel'] })],
    {
      train: ({ brief }) => (brief.includes('Museum after lunch') ? 'Morning train.' : 'Night train.'),
      tour: 'Museum after lunch.',
      hotel: 'An inn.',
      day: ({ brief }) =>
        brief.includes('Morning') ? 'It fits.' : 'No.\nClash: tour, train: arrives too late',
    },
  );
  await say('ann', ASK);

  expect(order().slice(3)).toEqual(['day', 'train', 'tour', 'day']);
  expect(of('tour')[1].brief).toMatch(/arrives too late[\s\S]*Morning train/);
  expect(of('tour')[1].brief).not.toContain('An inn');
  expect(result().text).toBe('**maker (day)**\n\nIt fits.');
});

test('what fails review is not built on, the rest is kept, and a retry does only what is missing', async () => {
  let isMended = false;
  const { say, order, result, model } = await teamOf(
    [step('facts'), step('essay', { needs: ['facts'] }), step('cover')],
    {
      facts: () => (isMended ? 'Sound facts.' : 'Invented facts.'),
      essay: 'An essay.',
      cover: 'A blue cover.',
    },
    {
      reviewer: (request) =>
        judges(request.last.includes('"report":"Invented') ? 'unmet' : 'met', 'No source')(request),
    },
  );
  await say('ann', ASK);

  expect(order()).not.toContain('essay');
  expect(result().text).toMatch(
    /failed review, and was not used.*No source[\s\S]*Not begun[\s\S]*A blue cover/,
  );
  expect(result().text).not.toContain('Invented');

  isMended = true;
  const before = order().length;
  await say('ann', '/retry');

  expect(order().slice(before)).toEqual(['facts', 'essay']);
  expect(result()).toMatchObject({
    text: '**maker (essay)**\n\nAn essay.',
    footer: expect.stringContaining('reviewed'),
  });
  expect(model.requests.dispatcher).toEqual([]);
});

test('a figure with no source goes back once before another step may use it', async () => {
  const { say, of } = await teamOf([step('facts'), step('essay', { needs: ['facts'] })], {
    facts: ({ round }) =>
      round > 1 ? 'I found no figure for sales.' : 'The survey shows that sales rose 37.4%.',
    essay: 'An essay.',
  });
  await say('ann', ASK);

  expect(of('facts')[1].brief).toMatch(/could not confirm[\s\S]*37\.4/);
  expect(of('essay')[0].brief).not.toContain('37.4');
});

test('steps ask one at a time under the number of the plan, and each gets its own answer', async () => {
  const asks = (question) => (call) =>
    call.made === 0 ? calls('ask_user', { question, options: ['red', 'blue'] }) : `${question} ${call.last}`;
  const { say, messages, result } = await teamOf([step('door'), step('roof')], {
    door: asks('Door?'),
    roof: asks('Roof?'),
  });
  const questions = () => messages().filter(({ footer }) => /^#1 maker \(\w+\) is waiting/.test(footer));

  await say('ann', ASK);
  expect(questions()).toHaveLength(1);
  expect(await say('ann', '/status')).toMatch(/^#1 Team: waiting for a reply.*\n- #2 maker.*\n- #3 maker/);

  await say('ann', '1');
  await say('ann', questions()[1].buttons[1].command);

  const [first, second] = questions().map(({ text }) => text.split('\n')[0]);
  expect(result().text).toContain(`${first} red`);
  expect(result().text).toContain(`${second} blue`);
});

test('while a step waits for an answer, a question and words for another step are not taken for it', async () => {
  const { say, model, result } = await teamOf([step('door'), step('roof')], {
    door: ({ made, last }) =>
      made === 0 ? calls('ask_user', { question: 'Which colour?' }) : `Door: ${last}`,
    roof: ({ round }) => (round === 1 ? 'A flat roof.' : 'A steep roof.'),
  });
  await say('ann', ASK);

  model.agent = () => calls('task_status', { task: 1 });
  expect(await say('ann', 'Has the roof got anywhere?')).toMatch(
    /^#1 Team: waiting for a reply.*Which colour/,
  );

  model.dispatcher = ({ last }) => {
    const { message, steps } = JSON.parse(last);
    const meant = steps.find(({ step, asked }) => (message.includes('roof') ? step === 'roof' : asked));
    return says(JSON.stringify({ steps: [meant.number] }));
  };
  expect(await say('ann', 'Make the roof steep')).toContain('maker (door) still waits for its answer');

  expect(await say('ann', 'Green, please')).not.toContain('Added to');
  expect(result().text).toMatch(/Door: Green, please[\s\S]*A steep roof/);
});

test('the status of a team has a line for each item, and common outcomes in Chinese', async () => {
  const fixing = gate();
  const { send, post, posts } = await teamOf(
    [
      step('list'),
      step('sort', { each: 'list', outcomes: ['bug', 'feature'] }),
      step('fix', { each: 'list', needs: ['sort'] }),
    ],
    {
      list: '两个。\nItem: 甲\nItem: 乙',
      sort: '看过了。\nOutcome: feature',
      fix: () => fixing.hold('好了。'),
    },
  );
  await send('ann', '把这件事整个办妥');
  await until(() => posts.some(({ footer }) => /甲：.*✓ 新需求.*\n乙：.*✓ 新需求/.test(footer)));

  await send('ann', '好了没');
  await post(/^#1「团队」运行中.*\n.*✓\n甲：.*\n乙：/);
  fixing.open();
});

test('stop ends every step, undo takes back their files, and a follow-up reaches the step that it is for', async () => {
  const logo = gate();
  const { say, send, of, order, result, post, posts } = await teamOf(
    [step('text'), step('logo'), step('page', { needs: ['text', 'logo'] })],
    {
      text: ({ round }) => (round === 1 ? 'Long words.' : 'Short words.'),
      logo: ({ round, made }) => {
        if (round > 1) return 'A logo.';
        return made === 0 ? calls('write_file', { path: 'logo.svg', content: '<svg/>' }) : logo.hold();
      },
      page: ({ brief }) => `A page of ${/(\w+) words/.exec(brief.split('[the result of text')[1])[1]}.`,
    },
    {
      dispatcher: inTurn(
        says('{"steps": []}'),
        says('{"steps": [1]}'),
        says('{"steps": [2], "question": true}'),
      ),
    },
  );

  await send('ann', ASK);
  await logo.reached;
  await until(() => posts.some(({ footer }) => footer?.includes('✓')));
  await say('ann', '/stop');

  expect((await post(/#1 is stopped/)).text).toContain('It had changed 1 file');
  expect(await say('ann', '/undo')).toContain('logo.svg');

  await say('ann', '/continue 1 go on');
  expect(order().slice(2)).toEqual(['logo', 'page']);

  await say('ann', '/continue 1 Make it shorter');
  expect(order().slice(4)).toEqual(['text', 'page']);
  expect(of('text')[1]).toMatchObject({
    round: 2,
    brief: expect.stringContaining('Request\nMake it shorter'),
  });
  expect(result().text).toBe('**maker (page)**\n\nA page of Short.');

  await say('ann', '/continue 1 Why that logo?');
  expect(order().slice(6)).toEqual(['logo']);
  expect(result().text).toBe('**maker (logo)**\n\nA logo.');
});

test('words that come while it works call back a step that is done, and what built on it follows', async () => {
  const page = gate();
  const { send, order, post, model } = await teamOf(
    [step('text'), step('page', { needs: ['text'] })],
    {
      text: ({ round }) => (round === 1 ? 'In English.' : 'In French.'),
      page: ({ brief }) => page.hold(brief.includes('In French.') ? 'French page.' : 'English page.'),
    },
    { dispatcher: () => says('{"steps": [1]}') },
  );

  await send('ann', ASK);
  await page.reached;
  await send('ann', '/continue 1 Use French');
  await post(/Added to #1/);
  await until(() => model.requests.dispatcher.length > 0);
  page.open();

  await post(/French page/);
  expect(order()).toEqual(['text', 'page', 'text', 'page']);
});

test("the steps share the task's budget, pause once, and can be given more or be kept as they are", async () => {
  const endless = ({ made }) => calls('write_file', { path: `part${made}.txt`, content: 'more' });
  const { say, messages, result, model } = await teamOf(
    [step('quick'), step('one', { needs: ['quick'] }), step('two', { needs: ['quick'] })],
    { quick: 'A start.', one: endless, two: endless },
    { config: { budgets: { task: { tokens: 12_000 } } } },
  );
  const pauses = () => messages().filter(({ text }) => text.startsWith('#1 is paused'));

  await say('ann', ASK);
  expect(pauses()).toHaveLength(1);

  const before = model.requests.expert.length;
  await say('ann', '/more');
  expect(pauses()).toHaveLength(2);
  expect(model.requests.expert.length).toBeGreaterThan(before);

  await say('ann', '/keep');
  expect(result().text).toMatch(/stopped at its budget[\s\S]*stopped before it finished[\s\S]*A start\./);
});

test.each([
  [[step('a', { needs: ['b'] }), step('b', { needs: ['a'] })], 'in a circle: a → b → a'],
  [[step('a', { needs: ['z'] })], 'depends on z, and there is no such step'],
  [[step('a', { outcomes: ['yes'] }), step('b', { when: { step: 'a', is: ['no'] } })], 'b could never run'],
  [[step('a'), step('b', { by: 'critic' })], 'given to critic, who is not available'],
])('an impossible plan is refused with its reason, which the model hears first: %#', async (steps, why) => {
  const config = { experts: { critic: { users: ['quick:bob'] } } };
  const { say, model } = await teamOf(steps, {}, { config });

  expect(await say('ann', ASK)).toMatch(new RegExp(`^I could not form a team.*${why}`));
  expect(model.requests.agent.at(-1).system).toContain(why);
  expect(await say('ann', '/tasks')).toContain('no tasks');
});

test('decisions keep their numbers, and can be answered one at a time', async () => {
  const asks = ({ round }) => (round === 1 ? 'Found.\nDecide: Book it?' : 'Booked.\nDecide: Pay now?');
  const { say, of, result } = await teamOf(
    [step('hut'), step('boat')],
    { hut: asks, boat: asks },
    {
      dispatcher({ last }) {
        const { message, steps } = JSON.parse(last);
        const meant = steps.filter(({ asked }) => asked?.includes(`${message[0]}. `));
        return says(JSON.stringify({ steps: meant.map(({ number }) => number) }));
      },
    },
  );

  await say('ann', ASK);
  expect(result().text).toMatch(/1\. .*hut.*Book it\?\n2\. .*boat.*Book it\?/);

  await say('ann', '/continue 1 1 yes');
  expect(result().text).toContain('3. Pay now?');

  await say('ann', '/continue 1 2 yes');
  expect(result().text).toContain('4. Pay now?');
  expect([of('hut').length, of('boat').length]).toEqual([2, 2]);
  expect(of('boat')[1].brief).toMatch(/as they read it\]\n2\. .*Book it/);
});
