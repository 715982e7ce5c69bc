// An installation after a few days of use, with something of every kind in its store and work still under way.

import { repoSettings } from '../../src/contracts/repo.ts';
import { updateDigest } from '../../src/memory/digests.ts';
import { addRepo } from '../../src/workspaces/repos.ts';
import { Feishu } from '../support/feishu.js';
import { folder, gatewayOn } from '../support/gateway.js';
import { calls, says, startModel, textOf } from '../support/model.js';
import { pack } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { storeOf } from '../support/store.js';
import { bySteps } from '../support/team.js';

const A_CENTURY_IN_MINUTES = 100 * 365 * 24 * 60;

/** So that nothing has lapsed or been swept away, however much later the store is opened. */
export const SETTINGS = {
  timezone: 'Asia/Shanghai',
  retentionDays: 36_500,
  limits: { approvalMinutes: A_CENTURY_IN_MINUTES, questionMinutes: A_CENTURY_IN_MINUTES },
};

const ledger = (version) =>
  pack('ledger', {
    version,
    script: `
      fs.appendFileSync('账本.txt', brief.request + '\\n');
      console.log(JSON.stringify({ text: 'Ledger ${version}: ' + brief.request, files: ['账本.txt'] }));`,
  });

const PACKS = {
  ...ledger('1.0.0'),
  ...pack('ops', { permissions: { hostCommands: [{ run: 'echo restarted {service}' }] } }),
  ...pack('planner'),
  ...pack('suspect', { script: "console.log('Hello')" }),
};

/** The experts that work by model. They carry on from any point of their work. */
export function startScriptedModel() {
  const team = bySteps({ draft: 'A draft of the notice.', polish: 'The notice, polished.' });
  const steps = [
    { id: 'draft', by: 'planner', goal: 'Draft it' },
    { id: 'polish', by: 'generalist', goal: 'Polish it', needs: ['draft'] },
  ];

  return startModel({
    agent: ({ tools, last }) => {
      if (!/notice/.test(last)) return says('Paris.');
      return tools.includes('plan') ? calls('plan', { steps }) : calls('form_team');
    },
    expert: (request) => {
      const { messages, last, all, tools } = request;
      const hasActed = messages.some(({ role }) => role === 'tool');

      if (/Say in one sentence/.test(last)) return says('I help.');
      if (/You do one step/.test(all)) return team.expert(request);
      if (tools.includes('host_change'))
        return hasActed
          ? says(`It printed: ${last}`)
          : calls('host_change', { command: 'echo restarted web' });

      // A run that starts over in a new workspace finds the answer in its brief.
      const [day] = /^周[一二]$/m.exec(textOf(messages.at(-1))) ?? [];
      return day
        ? says(`定在${day}。`)
        : calls('ask_user', { question: '哪一天？', options: ['周一', '周二'] });
    },
  });
}

export async function everydayUse() {
  const [slack, feishu] = [new Slack(), new Feishu()];
  const model = await startScriptedModel();
  const gateway = await gatewayOn([slack, feishu], { config: { ...SETTINGS, ...model.config } });

  const sources = folder(PACKS);
  const command = async (...args) => {
    const { status, stdout, stderr } = await gateway.cli(args, { cwd: sources });
    if (status !== 0) throw new Error(stdout + stderr);
  };
  const on = (chat) => async (name, text, answer, options) => {
    const after = chat.posts.at(-1);
    await chat.say(name, text, options);
    return chat.post(answer, { after });
  };
  const [inSlack, inFeishu] = [on(slack), on(feishu)];

  await command('expert', 'install', '.', '--activate', '--grant');
  await command('expert', 'quarantine', 'suspect');

  const file = { name: '收据.txt', bytes: Buffer.from('咖啡 28 元') };
  await inFeishu('ann', '/ask ledger 咖啡 28 元', /\[file 账本/, { file });
  await inFeishu('ann', '记一下：博客证书 3 月 2 日到期', /已记下/);
  await inFeishu('ann', '/memory add 喜欢简短的回答', /记/);
  await inFeishu('ann', '每月 1 号早上 9 点提醒我交房租', /定时任务 1/);
  await inFeishu('ann', '/schedules pause 1', /已暂停/);
  await inFeishu('ann', '/ask planner 安排一次周会', /哪一天/);

  await inSlack('bob', 'What is the capital of France?', /Paris/);
  await inSlack('bob', 'We need a notice about the move', /polished/);
  await inSlack('cy', '/ask planner Fix a day', /哪一天/);
  await inSlack('cy', '周一', /定在周一/);
  await inSlack('admin', '/team feedback travel-planning Leave a free afternoon', /travel-planning|Travel/);
  await inSlack('admin', '/users add slack:U0GUEST', /U0GUEST/);
  await inSlack('admin', '/standing add ops echo restarted cache', /standing revoke/);
  await inSlack('admin', '/ask ops restart web', /needs approval/);

  await gateway.stop();
  await addRarities(await storeOf(gateway));
  return gateway;
}

/** What would take weeks of use, or another service. */
async function addRarities({ db }) {
  const owner = { scope: 'slack:U0OLD', author: 'slack:U0OLD', created_at: Date.now() };

  await addRepo(db, { ...repoSettings.parse({ path: '~/blog', experts: ['blog'] }), name: 'blog' });
  await updateDigest(db, { scope: owner.scope, subject: owner.scope }, { summary: 'They planned a move.' });
  await db.insertInto('economy_limits').values({ expert: 'planner', difficulty: 2 }).execute();
  await db
    .insertInto('consents')
    .values({ ...owner, place: 'https://acme.feishu.example/base/notes' })
    .execute();
}
