import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Draft } from '../../src/cli/setup/draft.ts';
import { putAdmin, putModel } from '../../src/cli/setup/edits.ts';
import { install, serviceFor } from '../../src/cli/setup/service.ts';
import { openHome } from '../../src/config/home.ts';
import { loadConfig } from '../../src/config/load.ts';
import { WORDS } from '../../src/outbox/wording.ts';
import { readContact } from '../../src/server/contact.ts';
import { Feishu } from '../support/feishu.js';
import { startAccounts } from '../support/feishu-accounts.js';
import { folder, gatewayOn, Installation, open, write } from '../support/gateway.js';
import { API_KEY } from '../support/model.js';
import { startProvider } from '../support/provider.js';
import { Slack } from '../support/slack.js';
import { down, ENTER, inTerminal } from '../support/terminal.js';

const ABLE = ['ready', { calls: [['ping', '{"word":"ready"}']] }];

/** The terminal is util-linux's `script`. */
const onLinux = test.runIf(process.platform === 'linux');

const read = (...path) => readFileSync(join(...path), 'utf8');
const configOf = ({ home }) => loadConfig(openHome(home), {});

/** Service managers that only note what they are told. */
function fakeManagers(ending = '') {
  const bin = folder();
  for (const name of ['systemctl', 'launchctl'])
    writeFileSync(join(bin, name), `#!/bin/sh\necho "$@" >> ${bin}/calls\n${ending}`, { mode: 0o755 });
  return { bin, calls: () => read(bin, 'calls') };
}

async function passLiveTest(terminal, platform) {
  await terminal.answer(/Test it with a real message/, ENTER);
  await platform.say('ann', (await terminal.see(/ping \d{6}/))[0]);
  await platform.click('ann', await platform.post(/click the button/), 'Test');
  await terminal.see(/a click all arrived/);
}

onLinux(
  'a newcomer is led past a wrong key, a wrong secret and a reserved command to a bot that answers',
  async () => {
    const [feishu, slack] = await Promise.all([new Feishu(), new Slack()].map(open));
    const { appId, appSecret } = feishu.config.feishu;
    const { botToken, appToken, apiUrl } = slack.config.slack;
    const model = await startProvider([{ status: 401, message: 'wrong key' }, ...ABLE]);
    const managers = fakeManagers();

    const installation = new Installation({}, { PATH: `${managers.bin}:${process.env.PATH}` });
    const addresses = [
      '--base-url',
      model.entry.baseUrl,
      '--feishu-domain',
      feishu.url,
      '--slack-api-url',
      apiUrl,
    ];
    const terminal = inTerminal(['setup', ...addresses], installation.env);
    const { answer, see } = terminal;

    for (const key of ['sk-mistyped', API_KEY]) {
      await answer(/Which model provider/, ENTER);
      await answer(/Model/, ENTER);
      await answer(/API key/, key + ENTER);
      if (key !== API_KEY) await answer(/What now/, ENTER);
    }

    await answer(/Connect a chat platform/, ENTER);
    for (const secret of ['mistyped-secret', appSecret]) {
      await answer(/Which app/, down(1));
      await answer(/App ID/, appId + ENTER);
      await answer(/App Secret/, secret + ENTER);
      if (secret !== appSecret) await answer(/What now/, ENTER);
    }
    await see(/Under Events, choose the long connection/);
    expect(feishu.sockets.size).toBe(1);
    await passLiveTest(terminal, feishu);

    await answer(/Connect a chat platform/, down(1));
    await answer(/Slash command/, `status${ENTER}`);
    await see(/Slack reserves/);
    terminal.type(`${'\x7f'.repeat(6)}ask${ENTER}`);
    const [, manifest] = await see(/manifest_json=(\S+)\s/);
    await answer(/Bot token/, botToken + ENTER);
    await answer(/App-level token/, appToken + ENTER);
    await passLiveTest(terminal, slack);

    await answer(/Connect a chat platform/, down(2));
    await answer(/Run the gateway as/, 'y');
    expect(await terminal.status).toBe(0);

    expect(terminal.screen()).toMatch(/deepseek-flash was denied.*credentials were rejected/s);
    expect(JSON.parse(decodeURIComponent(manifest)).features.slash_commands[0].command).toBe('/ask');
    expect(managers.calls()).toMatch(/restart skillmoe/);
    expect(statSync(join(installation.home, '.env')).mode & 0o777).toBe(0o600);
    for (const secret of [API_KEY, appSecret, botToken, appToken]) {
      expect(terminal.screen() + read(installation.home, 'config.yaml')).not.toContain(secret);
    }
    expect(configOf(installation).models.economy).toMatchObject([
      { model: 'deepseek-flash', apiKey: API_KEY },
    ]);

    installation.killable = false;
    await installation.start();
    await feishu.say('ann', '/health');
    await feishu.post(/slack/i);
  },
  120_000,
);

onLinux('a scanned code makes the app and its admin, and Ctrl-C keeps them', async () => {
  const feishu = await open(new Feishu());
  const accounts = await startAccounts(feishu.config.feishu, 'ou_ann');
  const installation = new Installation({}, { ...accounts.env, LANG: 'zh_CN.UTF-8' });
  const terminal = inTerminal(
    ['setup', '--feishu-domain', feishu.url, '--feishu-accounts', accounts.host],
    installation.env,
  );

  await terminal.answer(/使用哪家的模型/, down(9));
  await terminal.answer(/要接入哪个/, ENTER);
  await terminal.answer(/使用哪个应用/, ENTER);
  await terminal.see(/没有创建应用（access_denied）/);
  await terminal.answer(/使用哪个应用/, ENTER);
  const [, addons] = await terminal.see(/addons=([\w-]+).*\s+[█▀▄ ]{40}/);
  await terminal.answer(/现在用一条真实消息/, '\x03');

  expect(await terminal.status).toBe(130);
  expect(String(gunzipSync(Buffer.from(addons, 'base64url')))).toMatch(
    /im:message.*receive_v1.*card\.action\.trigger/,
  );
  expect(configOf(installation)).toMatchObject({ ...feishu.config, access: { admins: ['feishu:ou_ann'] } });
});

test("flags save all or nothing, and keep the user's edits and comments", async () => {
  const slack = await open(new Slack());
  const { botToken, appToken, apiUrl } = slack.config.slack;
  const { baseUrl } = (await startProvider([...ABLE, ...ABLE])).entry;

  const installation = new Installation();
  const before = {
    'config.yaml': `# Our gateway
timezone:
access: # who gets in
models:
  economy:
    - {baseUrl: "${baseUrl}", model: spare, apiKey: "\${MODEL_API_KEY}"}
    # The usual one
    - baseUrl: ${baseUrl}
      model: usual
      apiKey: \${OURS} # rotated monthly
      price: {input: 0.10, output: 2}
experts:
  blog: {version: 1.10}
`,
    '.env': 'MODEL_API_KEY=spare-key\nexport OURS="old key" # from the vault\nSKILLMOE_MODEL=ollama',
  };
  write(installation.home, before);

  const setup = (token) =>
    installation.cli([
      ...[
        'setup',
        '--json',
        '--model',
        'usual',
        '--base-url',
        baseUrl,
        '--api-key',
        'new#key$1',
        '--admin',
        'slack:U1',
      ],
      ...['--slack-bot-token', botToken, '--slack-app-token', token, '--slack-api-url', apiUrl],
    ]);

  expect(await setup('xapp-mistyped')).toMatchObject({ status: 1, json: { ok: false } });
  for (const [name, text] of Object.entries(before)) expect(read(installation.home, name)).toBe(text);

  expect(await setup(appToken)).toMatchObject({ status: 0, json: { ok: true } });
  expect(read(installation.home, '.env')).toBe(`MODEL_API_KEY=spare-key
export OURS='new#key$1' # from the vault
# SKILLMOE_MODEL=ollama
SLACK_BOT_TOKEN=${botToken}
SLACK_APP_TOKEN=${appToken}
`);
  expect(read(installation.home, 'config.yaml')).toMatch(
    /# Our gateway.*# who gets in.*# The usual one.*# rotated monthly/s,
  );
  expect(configOf(installation)).toMatchObject({
    access: { admins: ['slack:U1'] },
    models: {
      economy: [{ model: 'usual', apiKey: 'new#key$1', price: { input: 0.1 } }, { apiKey: 'spare-key' }],
    },
    experts: { blog: { version: '1.10' } },
  });

  expect(await installation.cli(['setup'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('flags'),
  });
});

test('a bad flag is named, and a good one is followed by what to run', async () => {
  const installation = new Installation();

  expect(
    await installation.cli(['setup', '--admin', 'slack:U1', 'bob', '--base-url', 'nowhere']),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(
      /^--base-url nowhere: expected a URL.*\n--admin bob: expected PLATFORM:ID.*\n$/,
    ),
  });
  expect((await installation.cli(['setup', '--admin', 'slack:U1'])).stdout).toMatch(/next .*skillmoe start/);
});

test('the service is refused beside a gateway that was started by hand, and restarts its own', async () => {
  const gateway = await gatewayOn([]);
  const { pid } = readContact(openHome(gateway.home).contact);
  const setupWith = ({ bin }) => {
    const env = { PATH: `${bin}:${process.env.PATH}`, HOME: folder(), SKILLMOE_HOME: gateway.home };
    return new Installation({}, env).cli(['setup', '--service']);
  };

  const idle = fakeManagers('echo MainPID=0');
  expect(await setupWith(idle)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(`FAIL +service .*process ${pid}. Stop that one`),
  });
  expect(idle.calls()).not.toMatch(/enable|restart|bootstrap/);

  expect(await setupWith(fakeManagers(`echo MainPID=${pid}`))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/was started.*next .*skillmoe console/s),
  });
});

test('a draft leaves a shared list alone, and refuses to drop a value or to be overridden', () => {
  const yaml = 'models:\n  strong: &all [{ baseUrl: "http://127.0.0.1:9", model: old }]\n  economy: *all\n';
  const home = openHome(folder({ 'config.yaml': yaml }));
  const model = { provider: 'openai-compatible', baseUrl: 'http://127.0.0.1:9', model: 'new' };

  const draft = new Draft(home, {});
  putModel(draft, model);
  expect(draft.config.models).toMatchObject({
    economy: [model, { model: 'old' }],
    strong: [{ model: 'old' }],
  });
  expect(() => putModel(new Draft(home, { SKILLMOE_MODEL: 'ollama' }), model)).toThrow(
    /SKILLMOE_MODEL is set/,
  );

  write(home.root, { 'config.yaml': 'access: open' });
  expect(() => putAdmin(new Draft(home, {}), 'slack:U1')).toThrow(/access: expected keys and values/);
});

test.for([
  [
    'linux',
    /^Environment="SKILLMOE_HOME=.*\/R&D \\"100%%\\"" "PATH=/m,
    /daemon-reload\n.*enable.*\n--user restart skillmoe/,
  ],
  ['darwin', /<string>.*\/R&#38;D "100%"<\/string>/, /bootout.*\nbootstrap gui\/\d+ .*skillmoe\.plist/],
])(
  'the service on %s quotes its paths, keeps an edit, and says why it did not start',
  ([system, line, calls]) => {
    const managers = fakeManagers();
    vi.stubEnv('HOME', folder()).stubEnv('XDG_CONFIG_HOME', '').stubEnv('PATH', managers.bin);
    onTestFinished(() => void vi.unstubAllEnvs());

    const home = openHome(join(folder(), 'R&D "100%"'));
    const service = serviceFor(system, home);
    expect(service.file.startsWith(process.env.HOME) && !existsSync(service.file)).toBe(true);

    expect(install(service, home, WORDS.en).status).toBe('ok');
    expect(read(service.file)).toMatch(line);
    expect(managers.calls()).toMatch(calls);

    writeFileSync(service.file, 'edited');
    vi.stubEnv('PATH', fakeManagers('echo no bus >&2; exit 1').bin);
    expect(install(service, home, WORDS.en)).toEqual({
      status: 'fail',
      message: expect.stringContaining('(no bus)'),
    });
    expect(read(service.file)).toBe('edited');
  },
);
