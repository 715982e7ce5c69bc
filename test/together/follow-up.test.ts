import { expect, test } from 'vitest';
import { folder, write } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { SURFACES, talkOn, wordsIn } from '../support/surfaces.js';

test.each(SURFACES)(
  'a task goes on after an update, after compression and after /new, on %s in %s',
  async (surface, language) => {
    const t = wordsIn(language);
    const draft = (name) => says(t(`Draft ${name}.`, `稿件 ${name}。`));
    const shows = (name) => chat.post(new RegExp(`(Draft|稿件) ${name}[\\s\\S]*#1 scribe`));
    const heard = () => model.requests.expert.at(-1);

    const packs = folder(pack('scribe'));
    const model = await startModel({
      expert: () => draft('A'),
      agent: () => calls('continue_task', { task: 1 }),
    });
    const { chat, say } = await talkOn(surface, language, { packs, config: model.config });

    await say(t('/ask scribe Write about otters', '/ask scribe 写写水獭'));
    await shows('A');

    write(packs, pack('scribe', { version: '1.1.0', body: 'Sign as IT.' }));
    await say('/experts update scribe');
    await chat.post(t(/is active/, /已启用/));

    model.expert = inTurn(draft('B'), draft('C'), draft('D'));
    await say(t('Make it shorter', '再短一点'));
    await shows('B');
    expect(heard().system).toContain('Sign as IT.');
    expect(heard().all).toMatch(/(Draft|稿件) A/);

    // Long talk pushes the task's own messages into the summary.
    const chatter = t('We spoke of the weather and of lunch. ', '我们聊了天气，也聊了午饭吃什么。').repeat(
      t(160, 110),
    );
    for (let round = 1; !model.requests.agent.at(-1).all.includes('They talked.'); round++) {
      model.agent = () => says(t(`Noted, ${round}.`, `收到，${round}。`));
      await say(chatter);
      await chat.post(new RegExp(`(Noted, |收到，)${round}`));
    }

    model.agent = () => calls('continue_task', { task: 1 });
    await say(t('Now add a title to that', '再给它加个标题'));
    await shows('C');
    expect(model.requests.agent.at(-1).all).toContain('They talked.');
    expect(model.requests.agent.at(-1).all).not.toMatch(/(Draft|稿件) A/);

    await say('/new');
    await chat.post(t(/new conversation/, /新对话/));
    await say(t('/continue 1 Add a date', '/continue 1 加上日期'));
    await shows('D');
    expect(heard().all).toMatch(/(otters|水獭).*(Draft|稿件) C/);
    expect(chat.matching(/#2/)).toEqual([]);
  },
);
