// The roster as an admin works it from chat, with the bot running.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Sandbox } from '../../src/tools/sandbox.ts';
import { zipOf } from '../support/archives.js';
import { Feishu } from '../support/feishu.js';
import { folder, gatewayOn, PLATFORMS, write } from '../support/gateway.js';
import { startHub } from '../support/hub.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { working } from '../support/ops.js';
import { pack, workshop } from '../support/packs.js';
import { until } from '../support/until.js';

const sandbox = new Sandbox('required', '/').obstacle() ? 'off' : 'required';

async function adminOn(options, chat = new Feishu()) {
  const gateway = await gatewayOn(chat, options);
  const ask = async (text, answer, more) => {
    const after = chat.posts.at(-1);
    await chat.say('admin', text, more);
    return chat.post(answer, { after });
  };
  return { chat, gateway, ask };
}

test('a SkillHub pack is installed with its children, and a Chinese request runs a child’s script', async () => {
  const hub = await startHub({
    skillsets: { tax: { children: ['vat', 'lost'], displayName: '税务助手', summary: '计算增值税' } },
    skills: {
      vat: {
        'SKILL.md': '---\nname: vat\ndescription: 按含税价计算增值税\n---\n运行 `sh scripts/vat.sh 金额`。',
        'scripts/vat.sh': 'echo "税额 $(($1 * 13 / 113))"',
      },
    },
  });
  const model = await startModel({
    writer: () =>
      says(JSON.stringify({ examples: ['帮我算一下这笔款的增值税', 'Work out the VAT on this'] })),
    expert: inTurn(
      says('我可以计算增值税。'),
      calls('read_skill', { path: 'skills/vat/SKILL.md' }),
      calls('shell', { command: 'sh $SKILL_DIR/skills/vat/scripts/vat.sh 11300' }),
      ({ last }) => calls('report', { text: `${last} 元。` }),
    ),
  });
  const { chat, ask } = await adminOn({
    config: { ...model.config, sandbox, skillhub: { baseUrl: hub.url } },
  });

  const installed = await ask(
    '/experts install skillhub:tax',
    /Installed `tax`[\s\S]*lost[\s\S]*asks for.*shell/,
  );
  await chat.click('admin', installed, 'Grant and activate');
  await chat.post(/`tax` is active/);
  await until(async () => /Work out the VAT/.test((await ask('/experts tax', /tax/)).text));

  await chat.say('ann', '帮我算一下这笔款的增值税，11300');
  await chat.post(/交给「税务助手」/);
  expect((await chat.post(/税额 1300 元/)).footer).toContain('已验证');
  expect(model.requests.expert.at(-1).all).toContain('运行 `sh scripts/vat.sh');
});

describe.each(PLATFORMS)('%s', (_, create) => {
  test('an archive sent in chat installs what it can, and one of its experts is exported', async () => {
    const { chat, ask } = await adminOn({}, create());
    const bytes = zipOf({
      ...pack('甲'),
      ...pack('broken', { files: { 'expert.yaml': 'risk: none' } }),
      ...pack('b'),
    });

    const answer = await ask('/experts install --activate', /3 in all/, {
      file: { name: '财务.zip', bytes },
    });
    expect(answer.text).toMatch(/2 active.*1 unreadable[\s\S]*财务.zip\/broken\/expert.yaml:1/);

    await ask('/experts update b', /came as a file in chat/);
    await ask('/experts export b', /\[file b.tar.gz/);
    await chat.say('ann', '/experts export b');
    await chat.post(/Only an admin/);
  });
});

test('a zip with a damaged entry loses one pack, and each answer about the rest ends in a command that works', async () => {
  const { chat, ask } = await adminOn({});
  const asking = Array.from({ length: 6 }, (_, at) => pack(`net-${at}`, { permissions: { network: ['*'] } }));
  const files = Object.assign({ 'tax/rates.txt': 'thirteen' }, pack('tax'), pack('plain'), ...asking);
  const bytes = zipOf(files, { stored: true });
  bytes.write('fourteen', bytes.indexOf('thirteen'));
  const hint = ({ text }, verb) => text.match(new RegExp(`/experts ${verb} [^\`]+`))[0];

  const installed = await ask('/experts install', /8 in all/, { file: { name: 'all.zip', bytes } });
  expect(installed.text).toMatch(/6 waiting for a grant.*1 unreadable[\s\S]*cut off at `tax\/rates.txt`/);
  await ask('/experts tax', /There is no expert “tax”. `\/experts list`/);

  const validated = await ask(hint(installed, 'validate'), /7 validated/);
  const activated = await ask(hint(validated, 'activate'), /6 waiting for a grant, 1 active/);
  expect(activated.text.split('\n').length).toBeLessThan(6);
  await ask('/experts net-1', /network: \*. That lets it reach any public host/);
  await ask(hint(activated, 'activate'), /6 active/);

  await ask('/experts deactivate net-1，net-2', /2 validated/);
  await ask('/experts net', /6 experts: 4 active, 2 validated/);
  expect(chat.matching(/failed/)).toEqual([]);
});

test('a validation while no model responds says so, and its cost is not put down to a person', async () => {
  let isDown = false;
  const model = await startModel({
    expert: () => (isDown ? { error: { message: 'no credit' }, status: 402 } : says('I read tide tables.')),
    writer: () => says('{}'),
  });
  const { ask } = await adminOn({ config: model.config });
  const source = folder({
    'tides/SKILL.md': '---\nname: tides\ndescription: Reads tide tables.\n---\nExplain.',
  });

  await ask(`/experts install ${source} --activate`, /is active/);
  await ask('/usage', /By person[\s\S]*smoke tests and checks/);
  isDown = true;
  await ask(
    '/experts validate tides',
    /could not answer a simple request. No model is responding, so try again/,
  );
});

test('a folder edited in the home becomes a pending version, while the old one serves and its task runs on', async () => {
  const { packs, letGo } = workshop();
  const { chat, gateway, ask } = await adminOn({ packs });
  const place = (version) =>
    write(
      join(gateway.home, 'experts'),
      pack('diary', { version, script: `console.log('Version ${version}')` }),
    );
  const shows = (pattern, text) => until(async () => pattern.test((await ask(text, /./)).text));

  await chat.say('ann', 'diary one');
  await chat.post(/Sending to/);
  place('2');
  await shows(/1 update waiting/, '/experts');

  await ask('/experts try diary now', /Version 2/);
  await ask('/experts activate diary --reason it is shorter', /is active/);
  await ask(
    '/experts history diary',
    /feishu:ou_admin: activate `2` \(it is shorter\)[\s\S]*folder: install/,
  );
  letGo();
  await chat.post(/Entries: diary one/);

  write(join(gateway.home, 'experts'), { 'diary/expert.yaml': 'risk: none' });
  await shows(/unreadable[\s\S]*expert.yaml:1/, '/experts health');
  await ask('diary two', /Version 2/);
});

test('an expert that is tried by hand can change nothing outside, even with its grant', async () => {
  const site = folder();
  const model = await startModel({
    expert: working(calls('write_file', { path: join(site, 'a.md'), content: 'x' })),
  });
  const { chat, ask } = await adminOn({ config: model.config });

  await ask(
    `/experts install ${folder(pack('it', { permissions: { write: [site] } }))} --grant`,
    /Installed/,
  );
  await ask('/ask it publish', /is pending, not active/);
  await ask('/experts try it publish', /Finished/);
  expect([existsSync(join(site, 'a.md')), chat.matching(/needs approval/)]).toEqual([false, []]);
});

test('many experts are paged, changed by pattern, and watched for failures', async () => {
  const many = Array.from({ length: 20 }, (_, at) => pack(`seo-${at}`));
  const packs = folder(Object.assign(pack('bad', { script: 'process.exit(1)' }), ...many));
  const { chat, ask } = await adminOn({ packs });

  await chat.click('admin', await ask('/experts list seo', /Page 1 of 2/), 'Next page');
  await chat.post(/seo-9[\s\S]*Page 2 of 2/);
  await ask('/experts deactivate seo-1*', /11 validated\./);
  await ask('/experts remove —validated', /11 removed/);

  for (const _ of [1, 2, 3]) await ask('/ask bad go', /failed\./);
  expect((await ask('/experts health', /failing/)).text).toContain('`bad`: 3/3');
});
