import { expect, test } from 'vitest';
import { folder } from '../support/gateway.js';
import { calls, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { SURFACES, talkOn, wordsIn } from '../support/surfaces.js';
import { gate } from '../support/team.js';

test.each(SURFACES)('schedules sit out a quarantine, on %s in %s', async (surface, language) => {
  const t = wordsIn(language);
  const [working, deciding] = [gate(), gate()];
  const soon = (request) => calls('schedule', { expert: 'scribe', request, in_minutes: 0.001 });

  const model = await startModel({ expert: () => working.hold(says(t('All written.', '写好了。'))) });
  const { chat, say } = await talkOn(surface, language, {
    packs: folder(pack('scribe')),
    config: model.config,
  });

  model.agent = () => soon(t('Write the digest', '写摘要'));
  await say(t('Have the digest written in 1 minute, by scribe', '摘要过 1 分钟后再写，用 scribe'));
  await working.reached;

  // The second is booked as the quarantine begins, and so comes due within it.
  model.agent = () => deciding.hold(soon(t('Write the minutes', '写纪要')));
  await say(t('Have the minutes written in 1 minute, by scribe', '纪要过 1 分钟后再写，用 scribe'));
  await deciding.reached;
  await say('/experts quarantine scribe');

  await chat.post(
    t(/#1 is stopped.*out of service\.\nFrom schedule 1/, /#1 已停止。管理员已停用.*\n来自定时任务 1/),
  );
  deciding.open();
  const paused = await chat.post(t(/paused schedule 2.*quarantined/, /定时任务 2.*已暂停.*已隔离/));

  await chat.click('admin', paused, t('Resume', '恢复'));
  await chat.post(t(/^\W?scribe.*quarantined/, /^\W?scribe.*已隔离/), { after: paused });
  await say('/schedules');
  await chat.post(t(/[-•]? ?Schedule 2.*out of service[\s\S]*pause\|/, /定时任务 2.*已停用[\s\S]*pause\|/));

  working.open();
  await say('/experts validate scribe');
  await chat.post(t(/passed/, /通过/));
  await say('/experts activate scribe');
  await chat.post(t(/is active/, /已启用/));

  await chat.click('admin', paused, t('Resume', '恢复'));
  await chat.post(t(/All written[\s\S]*From schedule 2/, /写好了[\s\S]*来自定时任务 2/));
  expect(chat.matching(t(/paused schedule/, /」已暂停/))).toEqual([paused]);
});
