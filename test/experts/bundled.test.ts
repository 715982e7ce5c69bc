// Each bundled expert at work, with one model and the default configuration. Only the web's addresses differ.

import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '../../src/tools/sandbox.ts';
import { Feishu } from '../support/feishu.js';
import { folder, gatewayOn } from '../support/gateway.js';
import { calls, inTurn, startModel } from '../support/model.js';
import { arxivFeed, json, site } from '../support/web.js';

const noSandbox = new Sandbox('required', '/').obstacle() !== undefined;
const noHugo = spawnSync('hugo', ['version']).status !== 0;
if (noSandbox || noHugo) console.warn('Skipping the tests of bundled experts that need bubblewrap or Hugo.');

async function start(replies, { config, ...options } = {}) {
  const chat = new Feishu();
  const model = await startModel({ expert: inTurn(...replies) });
  const gateway = await gatewayOn(chat, {
    config: { ...model.config, sandbox: undefined, ...config },
    ...options,
  });
  return { chat, gateway, heard: () => model.requests.expert.at(-1).all };
}

const article = (title, text) => ({
  type: 'text/html',
  body: `<html><title>${title}</title><body><article><h1>${title}</h1><p>${text}</p></article></body></html>`,
});

test('research searches the keyless sources, reads a paper, and its figure is confirmed', async () => {
  const web = await site({
    '/abs/1': article(
      'Otter tool use',
      'Across 196 sea otters, those that used tools had 43% less tooth damage.',
    ),
    '/api/query': () =>
      arxivFeed([`<id>${web.url}/abs/1</id><title>Otter tool use</title><summary>On otters.</summary>`]),
    '/works': json({ status: 'ok', message: { items: [] } }),
  });
  const url = `${web.url}/abs/1`;
  const config = {
    search: { mirrors: { arxiv: web.url, crossref: web.url, wikipedia: web.url } },
    experts: { research: { permissions: { network: [web.host] } } },
  };

  const { chat, heard } = await start(
    [
      calls('web_search', { query: 'otter tools', scope: 'papers' }),
      calls('fetch', { url }),
      calls('report', {
        text: 'In a study of 196 otters, tool users had 43% less tooth damage.',
        sources: [url],
      }),
    ],
    { config },
  );

  await chat.say('ann', 'Find papers on how otters use tools');
  await chat.post(/Sending to \*\*Researcher/);
  expect((await chat.post(/43% less/)).footer).toContain('· verified');
  expect(heard()).toContain('On otters.');
});

test('the data analyst computes from a GBK table as Excel saves it', async () => {
  // 区域,二季度,三季度 / 华东,500,590
  const bytes = Buffer.from('c7f8d3f22cb6febcbeb6c82cc8fdbcbeb6c80d0abbaab6ab2c3530302c3539300d0a', 'hex');
  const sql = 'select 区域, round(100.0 * 三季度 / 二季度 - 100) as 增长 from 销售';
  const { chat, heard } = await start([
    calls('query_table', { files: ['销售.csv'], sql }),
    calls('report', { text: '华东增长 18%，从 500 增至 590。' }),
  ]);

  await chat.say('ann', '', { file: { name: '销售.csv', bytes } });
  await chat.say('ann', '对比各区域的销售额');
  await chat.post(/交给「数据分析」/);
  expect((await chat.post(/华东增长/)).footer).toContain('· 已验证');
  expect(heard()).toContain('华东,18');
});

test.skipIf(noSandbox)('the generalist fetches a page and runs a script, and asks nobody', async () => {
  const web = await site({ '/prices.json': json({ prices: [120, 345, 78] }) });
  const { chat } = await start(
    [
      calls('fetch', { url: `${web.url}/prices.json` }),
      calls('shell', {
        command: `curl -s ${web.url}/prices.json | node -p "JSON.parse(fs.readFileSync(0)).prices.reduce((a, b) => a + b)"`,
      }),
      ({ last }) => calls('report', { text: `The prices add up to ${last}.` }),
    ],
    { config: { experts: { generalist: { permissions: { network: [web.host] } } } } },
  );

  await chat.say('ann', '/ask generalist add up the prices');
  expect((await chat.post(/add up to 543/)).footer).toContain('· verified');
  expect(chat.posts).toHaveLength(2);
});

test.skipIf(noSandbox || noHugo)(
  'a blog post that breaks the Hugo build is sent back, and mended',
  async () => {
    const path = 'content/posts/otters.md';
    const post = (body) => `---\ntitle: "Otters"\ndate: 2024-01-31\n---\n\nOtters hold hands.\n\n${body}\n`;
    const attempt = (body) => [
      calls('write_file', { path, content: post(body) }),
      calls('report', { text: 'A draft on otters.', files: [path] }),
    ];

    const { gateway, heard } = await start([
      ...attempt('{{< highlight js >}}'),
      ...attempt('They sleep afloat.'),
    ]);
    const cwd = folder({
      'config.toml': 'title = "Notes"',
      'layouts/_default/single.html': '{{ .Content }}',
    });
    const { json: task } = await gateway.cli([
      'task',
      'exec',
      '--json',
      '--cwd',
      cwd,
      'Write a blog post about otters',
    ]);

    expect(task).toMatchObject({ expert: 'blog', run: 2, verdict: 'verified' });
    expect(heard()).toMatch(/sent your report back.*hugo.*highlight/);
  },
);

test('server ops reads unasked, restarts after approval, and reads the service back', async () => {
  const bin = folder({
    systemctl: `#!/bin/sh
      cd "$(dirname "$0")"; echo "$*" >> calls
      [ "$1" = restart ] && exec touch up
      [ -e up ] && echo active || { echo failed; exit 3; }`,
    journalctl: '#!/bin/sh\necho "nginx: worker exited on signal 9"',
    docker: '#!/bin/sh\necho "db Up"',
  });
  for (const name of ['systemctl', 'journalctl', 'docker']) chmodSync(join(bin, name), 0o755);

  const reads = [
    'docker ps',
    'docker logs --tail 50 db',
    'systemctl status nginx',
    'journalctl -u nginx -n 100',
  ];
  const { chat, heard } = await start(
    [
      ...reads.map((command) => calls('host_read', { command })),
      calls('host_change', { command: 'systemctl stop nginx' }),
      calls('host_change', { command: 'systemctl restart nginx' }),
      calls('report', { text: 'nginx had failed. I restarted it, and it is active again.' }),
    ],
    { killable: true, env: { PATH: `${bin}:${process.env.PATH}` } },
  );

  await chat.say('admin', 'Restart nginx');
  const ask = await chat.post(/needs approval[\s\S]*systemctl restart nginx/);
  expect(heard()).toMatch(/db Up.*failed.*signal 9.*not allowed/);

  await chat.click('admin', ask, 'Approve');
  expect((await chat.post(/active again/)).footer).toMatch(/· verified[\s\S]*read back/i);
  expect(readFileSync(join(bin, 'calls'), 'utf8')).toBe('status nginx\nrestart nginx\nis-active nginx\n');
});
