import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { CHROMIUM, openPage } from '../support/browser.js';
import { folder, Installation } from '../support/gateway.js';
import { calls, says, startModel } from '../support/model.js';
import { withOps, working } from '../support/ops.js';
import { pack } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { bySteps, gate, plans } from '../support/team.js';
import { until } from '../support/until.js';

const inChromium = test.skipIf(!CHROMIUM && !process.env.CI);
const MARKUP = '<img src=x onerror=alert(1)> [here](javascript:alert(1)) ![pixel](https://example.com/p.png)';

const linkOf = async (gateway, ...flags) => (await gateway.cli(['console', '--json', ...flags])).json.url;
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const goTo = (page, name) => page.getByRole('navigation').getByRole('link', { name }).click();

async function type(page, text) {
  await page.getByRole('textbox').fill(text);
  await page.keyboard.press('Enter');
}

inChromium(
  'an operator pairs, watches a request finish, approves an action from Slack and activates an expert',
  { timeout: 120_000 },
  async () => {
    const chat = new Slack();
    const { gateway, restarts } = await withOps(chat, (service) =>
      working(calls('host_change', { command: `${service} restart web` })),
    );
    const page = await openPage();

    await page.goto(gateway.url);
    await page.getByText('This browser is not paired').waitFor();
    await page.goto(await linkOf(gateway));
    await page.getByText('What needs doing?').waitFor();
    expect(page.url()).toBe(`${gateway.url}/#/chat`);
    expect(await page.context().cookies()).toEqual([]);

    await type(page, 'write a health report for this server');
    await page.getByText('#1 Health report · verified').waitFor();
    await page.getByRole('link', { name: 'Details of #1' }).last().click();
    await page.getByRole('region', { name: 'Checks' }).getByText('measured the host again').waitFor();
    await page.getByRole('region', { name: 'Why this expert' }).getByText('takes requests like').waitFor();

    const saving = page.waitForEvent('download');
    await page.getByRole('button', { name: 'health-report.md' }).click();
    expect(readFileSync(await (await saving).path(), 'utf8')).toContain('Memory');

    await chat.say('ann', '/ask ops restart the web service');
    await goTo(page, 'Needs you');
    await page.locator('pre', { hasText: 'restart web' }).waitFor();
    expect(restarts()).toEqual([]);
    await press(page, 'Approve');
    await page.getByText('Nothing needs you.').waitFor();
    await expect.poll(restarts).toEqual(['web']);

    const script =
      "console.log('**Said:**', brief.request, ...brief.inputs.map((path) => fs.statSync(path).size))";
    await gateway.cli(['expert', 'install', folder(pack('parrot', { script }))]);
    await goTo(page, 'Experts');
    await page.getByRole('link', { name: /parrot.*pending/ }).click();
    await page.getByRole('button', { name: /^(Grant and a|A)ctivate$/ }).click();
    await page.getByRole('button', { name: 'Deactivate' }).waitFor();

    await goTo(page, 'Experts');
    await type(page, 'write a health report for this server');
    await page.getByRole('status').getByText('Health report').waitFor();

    // Neither the person's words nor the expert's become elements.
    await goTo(page, 'Chat');
    await type(page, `/ask parrot ${MARKUP}`);
    await page.locator('strong', { hasText: 'Said:' }).waitFor();
    expect(await page.locator('.bubble').last().innerText()).toContain('<img src=x onerror=alert(1)>');
    expect(await page.locator('main img, a[href^=javascript]').count()).toBe(0);

    const sales = { name: '销售 Q3.csv', mimeType: 'text/csv', buffer: Buffer.alloc(1_500_000, 'a,b\n') };
    await page.locator('input[type=file]').setInputFiles(sales);
    await type(page, '/ask parrot weigh this');
    await page.getByText('weigh this 1500000').waitFor();

    await goTo(page, 'Charts');
    expect(await page.locator('dd').first().innerText()).toBe('4');
    expect(await page.locator('dd').nth(2).innerText()).toBe('100%');

    await linkOf(gateway, '--reset');
    await page.getByText('This browser is not paired').waitFor();
  },
);

inChromium(
  'on a phone and in Chinese, a plan is drawn as it moves, and its question is answered',
  async () => {
    const held = gate();
    const team = bySteps({
      north: () => held.hold('北线有雪山。'),
      south: ({ made, last }) =>
        made === 0 ? calls('ask_user', { question: '南线怎么走？', options: ['坐船', '徒步'] }) : says(last),
      map: '地图画好了。',
    });
    const step = (id, needs) => ({ id, by: 'maker', goal: id, needs });
    const model = await startModel({
      agent: plans([step('north'), step('south'), step('map', ['north', 'south'])]),
      expert: team.expert,
    });

    const gateway = Object.assign(new Installation(model.config), { killable: false });
    await gateway.install(folder(pack('maker')));
    await gateway.start();

    const page = await openPage({ locale: 'zh-CN', viewport: { width: 360, height: 740 } });
    const standings = () => page.locator('.plan .badge').allInnerTexts();
    await page.goto(await linkOf(gateway));
    await type(page, '把整件事都安排好');
    await page.getByRole('link', { name: '查看 #1 详情' }).first().click();

    await press(page, '徒步');
    await expect.poll(standings).toEqual(['进行中', '已完成', '未开始']);
    held.open();
    await expect.poll(standings).toEqual(['已完成', '已完成', '已完成']);
    expect(team.of('map')[0].brief).toContain('徒步');

    for (const name of ['对话', '待处理', '任务', '专家', '图表']) {
      await goTo(page, name);
      await page.locator('.bubble, .empty, .rows a, .tiles a, .columns').first().waitFor();
      expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth), name).toBe(
        0,
      );
    }
  },
);

inChromium('after a kill, an interrupted task is dropped, and a refused message is sent again', async () => {
  const chat = new Slack();
  const { gateway, restarts } = await withOps(
    chat,
    (service) => working(calls('host_change', { command: `${service} restart slow` })),
    { killable: true },
  );
  await chat.say('ann', '/ask ops restart the slow service');
  await chat.click('admin', await chat.post(/needs approval/, { chat: chat.dm('admin') }), 'Approve');
  await expect.poll(restarts).toEqual(['slow']);
  await gateway.stop('SIGKILL');
  await gateway.start();

  const page = await openPage();
  await page.goto(await linkOf(gateway));
  await goTo(page, 'Needs you');
  await page.getByText('Interrupted', { exact: true }).waitFor();
  await chat.post(/restarted/);

  chat.failNext('send', 'channel_not_found');
  await press(page, 'Drop');
  await press(page, 'Send again');
  await chat.post(/#1 is stopped/);
  await page.getByText('Nothing needs you.').waitFor();
  expect(restarts()).toEqual(['slow']);
});

test('the link that npm start prints outlives a restart, and serves no other site or name', async () => {
  const gateway = new Installation({}, { npm_lifecycle_event: 'start' });
  expect(await gateway.cli(['console'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('skillmoe start'),
  });

  await gateway.start();
  const [, key] = await until(() => /Console: http\S+#key=(\S+)\n/.exec(gateway.output));
  await gateway.stop();
  await gateway.start();

  const paired = { authorization: `Bearer ${key}` };
  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      get(`${gateway.url}${path}`, { headers }, (response) => resolve(response.resume().statusCode)),
    );

  for (const path of ['/console/views/tasks', '/console/api/tasks']) {
    expect(await statusOf(path, paired)).toBe(200);
    expect(await statusOf(path, {})).toBe(401);
    expect(await statusOf(path, { authorization: 'Bearer wrong' })).toBe(401);
    expect(await statusOf(path, { ...paired, origin: 'https://other.example' })).toBe(403);
    expect(await statusOf(path, { ...paired, host: 'rebound.example' })).toBe(403);
  }
  expect(await statusOf('/console/files/0', {})).toBe(401);
  expect(await statusOf('/', { host: 'rebound.example' })).toBe(403);
  expect(await statusOf('/console/api/tasks/9', paired)).toBe(422);
  expect(await statusOf('/console/code/..%2Fsrc%2Fcli%2Fmain.js', paired)).toBe(404);
  expect((await fetch(gateway.url)).headers.get('content-security-policy')).toContain("default-src 'none'");
});
