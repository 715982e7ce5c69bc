import { expect, test } from 'vitest';
import { folder } from '../support/gateway.js';
import { calls, inTurn, judges, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { SURFACES, talkOn, wordsIn } from '../support/surfaces.js';

const costing = (tokens, reply) => ({
  ...reply,
  usage: { prompt_tokens: tokens, completion_tokens: 0, total_tokens: tokens },
});

test.each(SURFACES)('a budget is reached during rework, on %s in %s', async (surface, language) => {
  const t = wordsIn(language);
  const fault = t('no time is given', '没有写时间');
  const untilBudget = () => [
    says(t('We close for upkeep.', '系统即将维护。')),
    costing(100_000, calls('write_file', { path: 'notice.md', content: 'At noon.' })),
  ];

  const model = await startModel({
    expert: inTurn(...untilBudget(), ...untilBudget(), says(t('We close at noon.', '系统中午维护。'))),
    reviewer: inTurn(judges('unmet', fault), judges('unmet', fault), judges('met')),
  });
  const { chat, say } = await talkOn(surface, language, {
    packs: folder(pack('scribe', { acceptance: [{ en: 'It gives the time', zh: '写明时间' }] })),
    config: { ...model.config, budgets: { task: { tokens: 100_000 } } },
  });

  await say(t('/ask scribe Write a notice', '/ask scribe 写个通知'));
  const first = await chat.post(t(/#1 is paused/, /#1 已暂停/));
  await chat.post(t(/#1\npaused at its budget/, /#1\n预算用完，已暂停/));

  expect(first.text).toMatch(t(/Written so far: .?notice\.md/, /目前已写：.?notice\.md/));

  // Keeping gives the report that was sent back, with its fault named, and the file that the rework wrote.
  await chat.click('admin', first, t('Keep what is done', '保留已完成的部分'));
  const kept = await chat.post(t(/We close for upkeep/, /系统即将维护/));
  expect(kept.text).toContain(fault);
  expect(kept.text).toContain('notice.md');
  expect(kept.text).toMatch(t(/rejected[\s\S]*stopped at its budget/, /未通过[\s\S]*达到了预算/));

  await say(t('/ask scribe Write another', '/ask scribe 再写一个'));
  await chat.click(
    'admin',
    await chat.post(t(/#2 is paused/, /#2 已暂停/)),
    t('Add 50,000 tokens', '追加 50,000 token'),
  );
  await chat.post(
    t(/We close at noon[\s\S]*#2 scribe · reviewed/, /系统中午维护[\s\S]*#2 scribe · 已由模型/),
  );
  expect(chat.matching(t(/for upkeep/, /即将维护/))).toEqual([kept]);
});
