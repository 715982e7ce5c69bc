import { expect, test } from 'vitest';
import { calls, says, startModel } from '../support/model.js';
import { opsExpert } from '../support/ops.js';
import { SURFACES, talkOn, wordsIn } from '../support/surfaces.js';
import { bySteps, gate, plans } from '../support/team.js';

test.each(SURFACES)("a team's approval outlives a restart, on %s in %s", async (surface, language) => {
  const t = wordsIn(language);
  const { packs, service, restarts } = opsExpert();
  const drafting = gate();

  const team = bySteps({
    restart: ({ made }) =>
      made === 0 ? calls('host_change', { command: `${service} restart web` }) : t('It is up.', '已经恢复。'),
    notice: ({ last }) =>
      /brief|简短/.test(last)
        ? t('A brief notice.', '简短的通知。')
        : drafting.hold(t('A notice.', '一份通知。')),
  });
  const model = await startModel({
    agent: plans([
      { id: 'restart', by: 'ops', goal: t('Restart web', '重启 web') },
      { id: 'notice', by: 'ops', goal: t('Draft a notice', '起草通知') },
    ]),
    expert: team.expert,
    dispatcher: () => says('{"steps": [2]}'),
  });
  const { gateway, chat, say } = await talkOn(surface, language, {
    packs,
    config: model.config,
    killable: true,
  });

  await say(t('Please get the whole thing sorted out', '把这件事整个办妥'));
  const ask = await chat.post(/restart web\n/);
  expect(ask.text).toContain(t('You can also reply “approve” or “deny”.', '\n也可以回复“同意”或“拒绝”。'));
  await chat.post(t(/A team takes this[\s\S]*waiting for approval/, /组队[\s\S]*等待批准/));
  await drafting.reached;

  await gateway.stop(t('SIGKILL', 'SIGTERM'));
  await gateway.start();

  // Words for the other step leave the approval standing, and so does a question about progress.
  model.agent = () => calls('continue_task', { task: 1 });
  await say(t('Keep the wording brief', '措辞简短一些'));
  await chat.post(t(/Added to #1\./, /已转给 #1。/));
  drafting.open();
  await chat.post(t(/waiting for approval · .*✓/, /等待批准 · .*✓/));

  await say(t('any news?', '好了没'));
  await chat.post(
    t(
      /^#1 Team: waiting for approval \(.*\), sh \S+ restart web/,
      /^#1「团队」等待批准（.*），sh \S+ restart web/,
    ),
  );
  expect(restarts()).toEqual([]);

  await say(t('approve', '同意'));
  const result = await chat.post(t(/It is up/, /已经恢复/));
  expect(result.text).toContain(t('A brief notice.', '简短的通知。'));
  expect(restarts()).toEqual(['web']);
  expect(chat.matching(t(/needs approval/, /需要批准/))).toEqual([ask]);
  expect(chat.matching(t(/It is up/, /已经恢复/))).toHaveLength(1);
});
