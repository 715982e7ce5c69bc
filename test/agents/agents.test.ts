// Real coding agents, in the real sandbox. Only their model is scripted.
// SKILLMOE_AGENTS names other presets to try, which must be on the PATH.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../src/executors/acp/presets.ts';
import { Feishu } from '../support/feishu.js';
import { gatewayOn } from '../support/gateway.js';
import { startModel } from '../support/model.js';
import { BROKEN_SUM, git, repository } from '../support/repository.js';
import { until } from '../support/until.js';
import { AGENTS, KEY, says, startAgentModel } from './model.js';

const FIX = "sed -i 's/a - b/a + b/' sum.js && node sum.test.js";
const PATIENCE_MS = 120_000;

describe.each(process.env.SKILLMOE_AGENTS?.split(',') ?? ['codex', 'claude'])('%s', (name) => {
  const agent = AGENTS[name];

  async function start(settings = {}) {
    const chat = new Feishu();
    const api = repository(BROKEN_SUM);
    const model = await startAgentModel(agent);

    const gateway = await gatewayOn(chat, {
      config: {
        ...(await startModel()).config,
        sandbox: 'required',
        repos: { api: { path: api.path } },
        agents: { [name]: { apiKey: KEY, baseUrl: model.baseUrl, model: agent.models } },
        experts: { coder: { permissions: { network: [] }, ...settings } },
      },
    });

    const post = (pattern) =>
      until(
        () => chat.matching(pattern)[0],
        () => `no post matches ${pattern}:\n${chat.posts.map(({ text }) => text).join('\n')}`,
        PATIENCE_MS,
      );
    return {
      chat,
      api,
      model,
      gateway,
      post,
      inWorkspace: (path) => join(gateway.home, 'tasks/1/workspace', path),
    };
  }

  test('fixes a failing test, publishes it on approval after a restart, and is stopped and undone', async () => {
    const { chat, api, model, gateway, post, inWorkspace } = await start();
    const untouched = git(api.path, 'for-each-ref');

    model.plays(
      agent.shell(`${FIX}; env`),
      agent.gateway('report', { text: 'It subtracted. The tests pass now.' }),
    );
    await chat.say('admin', 'Fix the failing test');
    await post(/#1 Coder · verified[\s\S]*I ran `?npm test/);

    expect(model.heard()).toContain('SKILL_DIR=');
    expect(model.heard()).not.toContain(KEY);
    expect([...model.keys]).toEqual([KEY]);
    expect(model.tools()).not.toContain('EnterWorktree');

    const db = new Database(join(gateway.home, 'skillmoe.db'), { readonly: true });
    expect(db.prepare('select output from ledger').pluck().get()).toContain('SKILL_DIR=');
    db.close();

    model.plays(agent.gateway('git_push', { branch: 'main', message: 'Make sum add' }));
    await chat.say('admin', '/continue 1 Publish it');
    await post(/push [\da-f]{10} to main of api[\s\S]*sum\.js/);
    expect(api.onRemote('show', 'main:sum.js')).toContain('a - b');

    await gateway.stop();
    await gateway.start();
    model.plays(says('I pushed it to main.'));
    await chat.say('admin', '/approve 1');
    await post(/^\S* ?I pushed it to main.\n[\s\S]*verified/);

    expect(api.onRemote('show', 'main:sum.js')).toContain('a + b');
    expect(model.heard()).toMatch(
      /Fix the failing test[\s\S]*SKILL_DIR=[\s\S]*Publish it[\s\S]*main on the remote is at/,
    );

    model.plays(agent.shell('echo more > more.txt; sleep 600'), new Promise(() => {}));
    await chat.say('admin', '/continue 1 One more thing');
    await until(() => existsSync(inWorkspace('more.txt')), undefined, PATIENCE_MS);
    await chat.say('admin', 'stop');
    await post(/is stopped. It had changed 1 file/);
    await chat.say('admin', '/undo 1');
    await post(/Undid the last run of #1: `?more.txt/);

    expect(existsSync(inWorkspace('more.txt'))).toBe(false);
    expect(readFileSync(inWorkspace('sum.js'), 'utf8')).toContain('a + b');
    expect([git(api.path, 'for-each-ref'), git(api.path, 'status', '--porcelain')]).toEqual([untouched, '']);
  });

  test.skipIf(PRESETS[name].neverAsks)(
    'has no shell of its own for a high-risk expert, whose commands wait for approval',
    async () => {
      const { chat, model, post, inWorkspace } = await start({ risk: 'high' });

      model.plays(agent.gateway('shell', { command: FIX }));
      await chat.say('admin', '/ask coder Fix the failing test');
      await post(/needs approval[\s\S]*sed -i/);

      expect(readFileSync(inWorkspace('sum.js'), 'utf8')).toContain('a - b');
      expect(model.tools()).toEqual(expect.arrayContaining([expect.any(String)]));
      expect(model.tools()).not.toContain(agent.shell('').name);

      model.plays(says('It subtracted. The tests pass now.'));
      await chat.say('admin', '/approve 1');
      await post(/#1 Coder · verified/);
    },
  );

  test('is sent back for a false claim, and goes on in the same conversation with the strong model', async () => {
    const { chat, model, post } = await start();

    model.plays(
      agent.shell('echo // mended >> sum.js'),
      says('I mended it, and the tests pass.'),
      agent.shell(FIX),
      says('It subtracted. The tests pass now.'),
    );
    await chat.say('admin', '/ask coder Fix the failing test');
    await post(/#1 Coder · verified/);

    const { economy, strong } = agent.models;
    expect(model.models).toEqual(
      [economy, economy, strong, strong].map((name) => expect.stringContaining(name)),
    );
  });

  test('fails when its model refuses, with the reason if it gives one', async () => {
    const { chat, model, post } = await start({ executor: { acp: name } });

    model.refuses('This account is closed');
    await chat.say('admin', '/ask coder Fix the failing test');
    await post(agent.hidesErrors ? /failed[\s\S]*without a result/ : /failed[\s\S]*This account is closed/);
  });
});
