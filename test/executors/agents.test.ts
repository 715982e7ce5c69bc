import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { configSchema } from '../../src/contracts/config.ts';
import { Sandbox } from '../../src/tools/sandbox.ts';
import { scriptedAgent } from '../support/agent.js';
import { Feishu } from '../support/feishu.js';
import { folder, gatewayOn, write } from '../support/gateway.js';
import { says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { repository } from '../support/repository.js';
import { storeOf } from '../support/store.js';
import { until } from '../support/until.js';

const noSandbox = new Sandbox('required', '/').obstacle() !== undefined;

/** The expert `dev`, whose agent is `toy`. It can `touch` a file on the host, with approval. */
async function start(turns, { agent, expert, permissions, config, manifest } = {}) {
  const chat = new Feishu();
  const host = folder({ 'touch.sh': 'echo "$1" >> "$(dirname "$0")/touched"' });
  const model = await startModel({ expert: () => says('The model loop answers.') });
  const hostCommands = [`sh ${host}/touch.sh {name}`];

  const gateway = await gatewayOn(chat, {
    packs: folder(pack('dev', { body: 'PERSONA', ...manifest })),
    config: {
      ...model.config,
      agents: { toy: { ...scriptedAgent(...turns), ...agent, env: { HOST: host, ...agent?.env } } },
      experts: {
        dev: { executor: { acp: 'toy' }, permissions: { hostCommands, ...permissions }, ...expert },
      },
      ...config,
    },
  });

  const ended = () => gateway.api('/tasks/1/wait');
  const exec = async () => (await gateway.api('/tasks', { text: 'Do the job', expert: 'dev' })) && ended();
  const touched = () =>
    existsSync(join(host, 'touched')) ? readFileSync(join(host, 'touched'), 'utf8') : '';

  const { db } = await storeOf(gateway);
  const query = async (text) => (await sql.raw(text).execute(db)).rows;

  return { chat, gateway, model, host, exec, ended, touched, query };
}

const touches = ({ call }) => call('host_change', { command: `sh ${process.env.HOST}/touch.sh web` });
const repeats = ({ say, prompts, prompt }) => say(`Turn ${prompts.length}. ${prompt.replaceAll('\n', ' ')}`);
const breaks = () => Promise.reject(new Error('out of cheese'));

describe('an agent', () => {
  test('gets the persona, its tier and the tools that it lacks; what it does is only self-reported', async () => {
    const { exec, query } = await start(
      [
        async ({ did, say, tools, settings, prompt }) => {
          say('Let me look.');
          did({ kind: 'execute', rawInput: { command: 'ls' }, rawOutput: 'a.txt' });
          say(
            JSON.stringify({
              ...settings,
              tools: await tools(),
              briefed: /PERSONA.*Do the job/s.test(prompt),
            }),
          );
        },
      ],
      {
        agent: { model: { economy: 'small', strong: 'large' } },
        permissions: { shell: true },
        expert: { effort: 'minimal' },
      },
    );

    expect(JSON.parse((await exec()).text)).toEqual({
      ...{ model: 'small', effort: 'low', briefed: true },
      tools: ['host_change', 'report', 'ask_user'],
    });
    expect(await query('select tool, output, self_reported from ledger')).toEqual([
      { tool: 'shell', output: 'a.txt', self_reported: 1 },
    ]);
    expect(await query("select model, input_tokens from usage where purpose = 'run'")).toEqual([
      { model: 'small', input_tokens: 100 },
    ]);
  });

  test('in a clone hands in the diff and not each source file, and what a command printed is kept', async () => {
    const edits = ({ fs, did, say }) => {
      fs.mkdirSync('.output', { recursive: true });
      for (const path of ['sum.js', '.output/notes.md']) {
        fs.writeFileSync(path, 'a + b\n');
        did({ kind: 'edit', locations: [{ path }] });
      }

      const run = { toolCallId: 'run', kind: 'execute', rawInput: { command: 'make' } };
      for (const data of ['one ', 'two'])
        did({ ...run, status: 'in_progress', _meta: { terminal_output_delta: { data } } });
      did({ ...run, rawOutput: { exit_code: 0 } });
      say('It subtracted.');
    };
    const repos = { api: { path: repository({ 'sum.js': 'a - b\n' }).path, experts: ['dev'] } };
    const { exec, query } = await start([edits], { permissions: { shell: true }, config: { repos } });

    expect((await exec()).files.map((path) => basename(path))).toEqual(['notes.md', 'changes.diff']);
    expect(await query("select output from ledger where tool = 'shell'")).toEqual([{ output: 'one two' }]);
  });

  test('is given its model where it lists models with their provider', async () => {
    const { exec } = await start([({ say, settings }) => say(settings.model)], {
      agent: { model: 'listed' },
    });
    expect((await exec()).text).toBe('["maker","listed"]');
  });

  test('waits for approval with no process, and after a restart hears the result of the one call', async () => {
    const { chat, gateway, touched } = await start([touches, repeats]);

    await chat.say('admin', '/ask dev Do the job');
    await chat.post(/needs approval[\s\S]*touch.sh web/);
    await gateway.stop();
    await gateway.start();
    expect(touched()).toBe('');

    await chat.say('admin', '/approve 1');
    const { text } = await chat.post(/Turn 2.*host_change.*It was made/);
    expect(text).not.toMatch(/PERSONA|replayed/);
    expect(touched()).toBe('web\n');
  });

  test('asks the thread, and goes on from the record once its conversation is lost', async () => {
    const asks = ({ call, say, prompt }) =>
      prompt.includes('Earlier in this task')
        ? say(`Again: ${/PERSONA.*Do the job.*blue.*Darker/s.test(prompt)}`)
        : call('ask_user', { question: 'Which colour?' });
    const { chat, gateway } = await start([asks, repeats]);

    await chat.say('admin', '/ask dev Do the job');
    await chat.post(/Which colour/);
    await chat.say('admin', 'blue');
    await chat.post(/Turn 2. The person says: blue/);

    rmSync(join(gateway.home, 'tasks/1/executor'), { recursive: true });
    await chat.say('admin', '/continue 1 Darker');
    await chat.post(/could not reload its conversation/);
    await chat.post(/Again: true/);
  });

  test('is interrupted at its next step by what the person adds', async () => {
    const { chat, gateway, ended } = await start([
      ({ fs, did }) =>
        new Promise(() => {
          fs.writeFileSync('begun', '');
          setInterval(() => did({ kind: 'read' }), 50);
        }),
      repeats,
    ]);

    await chat.say('admin', '/ask dev Do the job');
    await until(() => existsSync(join(gateway.home, 'tasks/1/workspace/begun')));
    await chat.say('admin', '/continue 1 In French');

    expect((await ended()).text).toMatch(/^Turn 2. The person says: In French/);
  });

  test("has its requests answered from the expert's permissions, and is told why", async () => {
    const { exec } = await start(
      [
        async ({ fs, may }) => {
          const at = (kind, path) => may({ kind, locations: [{ path }] });
          const answers = [
            await at('edit', 'notes.md'),
            await at('read', `${process.env.SKILL_DIR}/SKILL.md`),
            await may({ kind: 'fetch', rawInput: { url: 'https://example.com/' } }),
            await at('edit', `${process.env.HOST}/touch.sh`),
            await at('read', `${process.env.HOST}/touch.sh`),
            await may({ kind: 'fetch', rawInput: { url: 'https://example.org/' } }),
            await may({ kind: 'execute', title: 'echo mcp__skillmoe__report' }),
          ];
          fs.writeFileSync('answers', answers.join(' '));
        },
        ({ fs, say, prompt }) => say(`${fs.readFileSync('answers')} ${/may not run commands/.test(prompt)}`),
      ],
      { permissions: { network: ['example.com'] } },
    );

    expect((await exec()).text).toBe(`${'allow_once '.repeat(3)}${'reject_once '.repeat(4)}true`);
  });

  test('of a high-risk expert has its command run by the gateway, once approved', async () => {
    const { chat, gateway } = await start(
      [({ may }) => may({ kind: 'execute', rawInput: { command: 'echo ran | tee -a log' } }), repeats],
      { permissions: { shell: true }, expert: { risk: 'high' } },
    );
    const log = join(gateway.home, 'tasks/1/workspace/log');

    await chat.say('admin', '/ask dev Do the job');
    const ask = await chat.post(/needs approval[\s\S]*echo ran/);
    expect(existsSync(log)).toBe(false);

    await chat.click('admin', ask, 'Approve');
    await chat.post(/Turn 2.*It was made.*ran/);
    expect(readFileSync(log, 'utf8')).toBe('ran\n');
  });

  test.each([
    ['runs a command unasked', ({ did }) => new Promise(() => did({ kind: 'execute' })), /without asking/],
    [
      'dies',
      () => console.error('Error: out of memory') ?? process.exit(3),
      /status 3: Error: out of memory/,
    ],
    ['never says anything', () => {}, /kept stopping without a result/],
  ])('that %s fails the run', async (_, turn, reason) => {
    const { exec } = await start([turn]);
    expect(await exec()).toMatchObject({ state: 'failed', text: expect.stringMatching(reason) });
  });

  test('is refused a read-only task where there is no sandbox', async () => {
    const { chat } = await start([repeats], { permissions: { adviceOnly: 'true' } });

    await chat.say('admin', '/ask dev Do the job');
    await chat.post(/may change nothing.*cannot be held to that/);
  });

  test.skipIf(noSandbox)(
    'reaches its model without holding the key, and writes only in its own places',
    async () => {
      const seen = [];
      const api = createServer(({ url, headers }, response) => {
        seen.push([url, headers.authorization]);
        response.end('pong');
      });
      await once(api.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => void api.close());

      const granted = folder({ 'notes.txt': 'readable' });
      const login = join(folder({ 'auth.json': '{"access_token":"dummy-login-token"}' }), 'auth.json');
      const looks = async ({ fs, say }) => {
        const { API, KEY, GRANTED, HOST, HOME } = process.env;
        const reply = await fetch(`${API}/chat`, {
          method: 'POST',
          headers: { authorization: `Bearer ${KEY}` },
        });
        // Some agents ignore `no_proxy`.
        const curl = ['-s', '--noproxy', '', '-d', '', `${API}/chat`];
        const { execFileSync } = process.getBuiltinModule('node:child_process');
        const proxied = [curl, [...curl, '--proxytunnel']].map((args) => execFileSync('curl', args));

        const wrote = await fs.promises.writeFile(`${GRANTED}/new`, '').catch(({ code }) => code);

        const read = [`${GRANTED}/notes.txt`, `${HOME}/auth.json`].map((path) =>
          fs.readFileSync(path, 'utf8'),
        );
        const holds = JSON.stringify(process.env).includes('dummy');
        say([await reply.text(), ...proxied, wrote, ...read, fs.existsSync(HOST), holds].join(' '));
      };

      const { exec } = await start([looks], {
        agent: {
          ...{ login, apiKey: 'sk-dummy-agent-key', baseUrl: `http://127.0.0.1:${api.address().port}/v1` },
          env: { API: '{baseUrl}', KEY: '{apiKey}', GRANTED: granted },
        },
        permissions: { write: [granted], secrets: ['DEPLOY'] },
        config: { sandbox: 'required', secrets: { DEPLOY: 'dummy-deploy-token' } },
      });

      expect((await exec()).text).toBe(
        'pong pong pong EROFS readable {"access_token":"[secret]"} false false',
      );
      expect(seen[0]).toEqual(['/v1/chat', 'Bearer sk-dummy-agent-key']);
    },
  );

  test('cannot lead the next copy of its login out of its home', async () => {
    const login = join(folder({ 'toy/auth.json': '{}' }), 'toy');
    const links = ({ fs, say }) => {
      fs.rmSync(`${process.env.HOME}/toy`, { recursive: true });
      fs.symlinkSync(process.env.HOST, `${process.env.HOME}/toy`);
      say('Linked.');
    };
    const { chat, host } = await start([links], { agent: { login } });

    await chat.say('admin', '/ask dev Do the job');
    await chat.post(/Linked/);
    await chat.say('admin', '/continue 1 Again');
    await chat.post(/toy failed/);
    expect(readdirSync(host)).toEqual(['touch.sh']);
  });
});

test('agents beyond the limit wait in line with their place shown, and hold up no other expert', async () => {
  const hangs = ({ fs }) => new Promise(() => fs.writeFileSync('begun', ''));
  const { chat, gateway } = await start([hangs], { config: { limits: { concurrentAgents: 1 } } });
  const hasBegun = (task) => existsSync(join(gateway.home, `tasks/${task}/workspace/begun`));

  for (const [at, person] of ['ann', 'bob', 'cy'].entries()) {
    await chat.say(person, '/ask dev Do the job');
    await chat.post(new RegExp(`#${at + 1}`));
  }
  await chat.post(/#3[\s\S]*number 2 in line/);
  await until(() => hasBegun(1));

  await chat.say('cy', '/status');
  await chat.post(/queued[\s\S]*number 2 in line/);
  await chat.say('dee', '/ask generalist Say something');
  await chat.post(/The model loop answers/);
  expect([2, 3].map(hasBegun)).toEqual([false, false]);

  await chat.say('ann', '/stop');
  await chat.post(/#3[\s\S]*number 1 in line/);
  await until(() => hasBegun(2));
});

test('a rework that must wait for an agent shows scripts its place, until it begins', async () => {
  const overclaims = async ({ fs, call, prompts: { length: run } }) => {
    fs.writeFileSync(`begun${run}`, '');
    while (!fs.existsSync(`go${run}`)) await new Promise((resolve) => setTimeout(resolve, 20));
    await call('report', { text: 'Finished.', files: ['missing.md'] });
  };
  const { gateway, query } = await start([overclaims], { config: { limits: { concurrentAgents: 1 } } });
  const workspace = (task) => join(gateway.home, `tasks/${task}/workspace`);
  const begins = (task, run) => until(() => existsSync(join(workspace(task), `begun${run}`)));

  for (const text of ['First', 'Second']) await gateway.api('/tasks', { text, expert: 'dev' });
  await begins(1, 1);
  write(workspace(1), { go1: '' });
  await begins(2, 1);
  expect((await gateway.api('/tasks/1')).text).toMatch(/number 1 in line/);

  await gateway.api('/tasks/2/cancel', {});
  await begins(1, 2);
  expect((await query('select progress from runs where reworks = 1'))[0].progress).toMatch(
    /sent it back \(1\/2\)/,
  );
});

test.each([
  ['the model loop, in the ordinary lane', { agents: {} }, 'The model loop answers.', 0],
  ['the first agent that is configured', {}, 'The agent answers.', 3],
])('the bundled coder, gatherer and reviewer use %s', async (_, config, text, inLine) => {
  const { gateway, query } = await start([({ say }) => say('The agent answers.')], { config });

  for (const expert of ['coder', 'gatherer', 'reviewer']) {
    const { id } = await gateway.api('/tasks', { text: 'Explain closures', expert });
    expect(await gateway.api(`/tasks/${id}/wait`)).toMatchObject({ state: 'done', text });
  }
  expect(await query('select id from runs where in_line_since is not null')).toHaveLength(inLine);
});

describe('fallback', () => {
  const expert = { executor: [{ acp: 'toy' }, 'model'] };

  test('the next executor takes over with what the person added, and keeps the task', async () => {
    const stalls = async ({ fs }) => {
      fs.appendFileSync('starts', 'x');
      while (!fs.existsSync('go')) await new Promise((resolve) => setTimeout(resolve, 20));
    };
    const { chat, gateway, model } = await start([stalls, breaks], { expert });
    const workspace = join(gateway.home, 'tasks/1/workspace');

    await chat.say('admin', '/ask dev Do the job');
    await until(() => existsSync(join(workspace, 'starts')));
    await gateway.api('/tasks/1/continue', { text: 'In French' });
    write(workspace, { go: '' });

    await chat.post(/toy cannot do this task. The built-in model loop takes over[\s\S]*out of cheese/);
    const result = await chat.post(/The model loop answers/);
    expect(model.requests.expert[0].all).toContain('In French');

    await chat.say('admin', '/continue 1 Again');
    await chat.post(/The model loop answers/, { after: result });
    expect(chat.matching(/takes over/)).toHaveLength(1);
  });

  test('an answer is handed on with its question', async () => {
    const asks = ({ call }) => call('ask_user', { question: 'Which colour?' });
    const { gateway, model, exec, ended } = await start([asks, breaks], { expert });

    await exec();
    await gateway.api('/tasks/1/continue', { text: 'blue' });
    await ended();

    expect(model.requests.expert[0].all).toMatch(/Do the job.*Which colour\?.*blue/s);
  });

  test('nothing takes over once something outside was changed', async () => {
    const { chat, model, ended, touched } = await start([touches, breaks], { expert });

    await chat.say('admin', '/ask dev Do the job');
    await chat.click('admin', await chat.post(/needs approval/), 'Approve');
    await chat.post(/out of cheese/);

    expect([(await ended()).state, touched(), model.requests.expert]).toEqual(['failed', 'web\n', []]);
  });

  test('one that cannot start is named, auto is passed over in silence, and two commands do not clash', async () => {
    const commands = ['exit 1', 'echo Second'].map((script) => ({ command: ['sh', '-c', script] }));
    const { chat } = await start([], {
      config: { agents: {} },
      expert: { executor: [{ acp: 'auto' }, { acp: ['no-such-agent'] }, ...commands] },
    });

    await chat.say('admin', '/ask dev Do the job');
    await chat.post(/^Second/);
    expect(chat.matching(/takes over/).map(({ text }) => text)).toEqual([
      expect.stringMatching(/no-such-agent.? is not installed/),
      expect.stringMatching(/^sh -c exit 1 cannot/),
    ]);
  });
});

test('validation starts the agent, and a pack that wants one needs review', async () => {
  const broken = { command: ['node', '-e', 'throw new Error("bad install")'] };
  const { gateway } = await start([], { config: { agents: { toy: scriptedAgent(), broken } } });
  const packs = folder({
    ...pack('good', { executor: { acp: 'toy' } }),
    ...pack('bad', { executor: { acp: 'broken' } }),
  });

  const { stdout, stderr } = await gateway.cli(['expert', 'install', packs, '--activate', '--grant']);
  const states = (await gateway.cli(['expert', 'list', '--json'])).json.experts.map(
    ({ id, state }) => `${id} ${state}`,
  );
  const { json } = await gateway.cli(['expert', 'check', packs, '--json']);

  expect(stdout + stderr).toMatch(/broken exited with status 1: Error: bad install/);
  expect(states).toEqual(expect.arrayContaining(['good active', 'bad pending']));
  expect(json.experts.map(({ admission }) => admission)).toEqual(['review', 'review']);
});

test('an agent that is no preset needs a command', () => {
  const { error } = configSchema.safeParse({ agents: { codx: { apiKey: 'x' } } });
  expect(error.issues[0].message).toMatch(/needs command, or preset with one of: codex/);
});
