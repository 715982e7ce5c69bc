import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '../../src/tools/sandbox.ts';
import { Feishu } from '../support/feishu.js';
import { gatewayOn, open } from '../support/gateway.js';
import { GitHub } from '../support/github.js';
import { calls, says, startModel } from '../support/model.js';
import { BROKEN_SUM, repository } from '../support/repository.js';
import { bySteps, gate } from '../support/team.js';
import { until } from '../support/until.js';

const noSandbox = new Sandbox('required', '/').obstacle() !== undefined;

const write = (path, content) => calls('write_file', { path, content });
const push = calls('git_push', { message: 'Mend it' });

test.skipIf(noSandbox)(
  'a maintainer has three issues handled, across a kill, with no step done twice',
  { timeout: 180_000 },
  async () => {
    const [chat, github] = [new Feishu(), await open(new GitHub('off'))];
    const { path, onRemote } = repository({
      ...BROKEN_SUM,
      'sum.js': 'export const sum = (a, b) => a + b;\n',
    });
    github.hasBranch = (name) => onRemote('branch', '--list', name) !== '';
    for (const text of ['It crashes on an old setting', 'A typo', 'Add a dark mode'])
      github.open('zoe', text);

    const [killed, stopped] = [gate(), gate()];
    const openPr = (title) => calls('github_open_pr', { title });

    /** Each round of each issue, reply by reply. */
    const fixes = {
      'issue 1': [
        [
          calls('ask_user', { question: '旧配置项怎么办？', options: ['保留兼容', '直接移除'] }),
          ({ last }) => write('setting.js', `// ${last}\n`),
          ...[push, openPr('Keep the old setting'), '修好了，PR 已提。'],
        ],
        [write('empty.js', '// 空参数\n'), push, () => killed.hold('空参数也处理了。')],
        [write('timeout.test.js', '// 超时\n'), () => stopped.hold()],
      ],
      'issue 2': [[write('README.md', 'Mended\n'), push, openPr('Mend a typo'), '改好了，PR 已提。']],
      'issue 3': [[write('dark.css', '/* dark */\n'), '深色模式做好了。']],
    };

    const team = bySteps({
      list: ({ made }) =>
        made === 0 ? calls('github_list_issues') : '共三个。\nItem: issue 1\nItem: issue 2\nItem: issue 3',
      triage: ({ item, brief }) =>
        /as they read it\]\n1\. issue 3/.test(brief)
          ? '要做。\nOutcome: wanted'
          : {
              'issue 1': '是缺陷。\nOutcome: bug',
              'issue 2': '文档问题。\nOutcome: docs',
              'issue 3': '新需求。\nOutcome: feature\nDecide: issue 3 的新功能做不做？',
            }[item],
      fix(call) {
        const reply = fixes[call.item][call.round - 1][call.made];
        return typeof reply === 'function' ? reply(call) : reply;
      },
      review: ({ item, round }) =>
        item === 'issue 1' && round === 1
          ? '漏了空参数。\nReview: revise'
          : `可以合并。\nReview: pass\nDecide: ${item} 的 PR 是否合并？`,
    });

    const model = await startModel({
      expert: team.expert,
      agent: ({ tools }) =>
        tools.includes('continue_task')
          ? calls('continue_task', { task: 1 })
          : calls('delegate', { expert: 'issue-to-pr', reason: '要排查、修复再审查' }),
      dispatcher({ last }) {
        const { message, steps } = JSON.parse(last);
        const meant = ({ step, item, asked }) =>
          message.includes('第 1 件') ? asked?.startsWith('1.') : step === 'fix' && item === 'issue 1';
        return says(JSON.stringify({ steps: [steps.find(meant).number] }));
      },
    });
    const gateway = await gatewayOn(chat, {
      killable: true,
      config: {
        ...model.config,
        ...github.config,
        sandbox: 'required',
        repos: { widgets: { path, github: 'Acme/Widgets' } },
      },
    });

    const post = (pattern) =>
      until(
        () => chat.matching(pattern)[0],
        () => `no ${pattern}:\n${chat.posts.map(({ text }) => text).join('\n\n')}`,
        60_000,
      );

    await chat.say('admin', '/standing add coder open a pull request in acme/widgets *');
    const asked = await chat.say('ann', '看看周末的 3 个 issue，是 bug 就修好提 PR，再找人 review', {
      in: 'dev',
      mention: true,
    });
    const reply = (text, more) => chat.say('ann', text, { replyTo: asked, ...more });

    await post(/旧配置项怎么办？[\s\S]*#1「编码 · issue 1」/);
    await reply('1');

    // `/new` would call off an answer that has not had its turn yet.
    await until(async () => (await gateway.api('/tasks/1')).state !== 'waiting');
    await reply('/new');
    await post(/#1 还没结束/);

    await killed.reached;
    await post(/issue 1：.*编码 已退回修改（第 1\/2 轮）/);
    await gateway.stop('SIGKILL');
    killed.open();
    await gateway.start();

    const result = await post(/有 3 件事等你决定/);
    expect(result).toMatchObject({
      thread: asked.id,
      text: expect.stringMatching(/新功能做不做[\s\S]*issue 1 的 PR 是否合并[\s\S]*npm test/),
    });
    expect(new Set(result.text.match(/\/pull\/\d+/g)).size).toBe(2);
    expect(chat.matching(/^交给「Issue 处理团队」/)).toHaveLength(1);

    const { tasks } = await gateway.api('/tasks');
    const steps = await Promise.all([2, 3, 4, 5, 6, 7, 8, 9].map((id) => gateway.api(`/tasks/${id}`)));
    expect([
      tasks.length,
      steps
        .map(({ run }) => run)
        .sort()
        .join(''),
    ]).toEqual([1, '11111122']);
    expect(github.issues).toHaveLength(5);

    const branch = github.issues.find(({ title }) => title === 'Keep the old setting').head.ref;
    expect(onRemote('diff', '--name-only', 'main', branch)).toBe('empty.js\nsetting.js');
    const reviews = model.requests.expert.filter(({ system }) => system.startsWith('# Reviewer'));
    expect(reviews.filter(({ all }) => all.includes(`if it pushed: ${branch}`))).not.toEqual([]);
    expect(onRemote('show', `${branch}:setting.js`)).toContain('保留兼容');

    await chat.say('ann', '再补个超时的测试', { quote: result });
    await post(/继续 #1/);
    await stopped.reached;

    const coder = steps.find(({ run, expert }) => run === 2 && expert === 'coder');
    const inWorkspace = (name) =>
      existsSync(join(gateway.home, 'tasks', String(coder.id), 'workspace', name));
    expect(['empty.js', 'timeout.test.js'].map(inWorkspace)).toEqual([true, true]);

    await reply('停');
    await post(/#1 已停止.*1 个文件/);
    await reply('/undo 1');
    await post(/timeout.test.js/);

    // A decision is answered by its number, and the work that was stopped stays stopped.
    await chat.say('ann', '第 1 件：做', { quote: result });
    expect((await post(/深色模式做好了/)).text).not.toMatch(/issue 1/);
    expect(chat.matching(/深色模式做好了/)[0].text).toMatch(/^4\. issue 3 的 PR/m);
    expect((await gateway.api(`/tasks/${coder.id}`)).run).toBe(3);

    expect(['empty.js', 'timeout.test.js'].map(inWorkspace)).toEqual([true, false]);
    expect(onRemote('diff', '--name-only', 'main', branch)).toBe('empty.js\nsetting.js');
  },
);
