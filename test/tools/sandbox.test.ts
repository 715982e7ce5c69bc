import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { NO_PERMISSIONS } from '../../src/contracts/expert.ts';
import { WORDS } from '../../src/outbox/wording.ts';
import { callTool } from '../../src/tools/call.ts';
import { Sandbox } from '../../src/tools/sandbox.ts';
import { toolboxAt } from '../support/assignment.js';
import { folder, gatewayOn, Installation } from '../support/gateway.js';
import { pack } from '../support/packs.js';
import { Slack } from '../support/slack.js';

const obstacle = new Sandbox('required', '/').obstacle()?.(WORDS.en);
if (obstacle) console.warn(`Skipping the tests of the real sandbox. ${obstacle}`);

/** A machine in small: a gateway's home with two tasks in it, and some other folders. */
function setUp(grant = () => ({})) {
  const root = folder({
    'home/.env': 'SECRET',
    'home/tasks/1/workspace/mine.txt': 'mine',
    'home/tasks/2/workspace/theirs.txt': 'SECRET',
    'home/packs/it/SKILL.md': 'skill',
    'docs/a.txt': 'shared',
    'private/b.txt': 'SECRET',
  });
  const caller = {
    workspace: join(root, 'home/tasks/1/workspace'),
    pack: join(root, 'home/packs/it'),
    language: 'en',
    signal: new AbortController().signal,
  };

  const toolbox = toolboxAt(join(root, 'home'), {});
  const tools = toolbox.granted({ ...NO_PERMISSIONS, shell: true, ...grant(root) });
  const call = (tool, input) => callTool(tools, { id: '1', tool, input }, caller);
  return { root, call, sh: (command, more) => call('shell', { command, ...more }), ...caller };
}

async function serve(text) {
  const server = createServer((_, response) => response.end(text));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

describe.skipIf(obstacle)('in the real sandbox', () => {
  test('an expert reads its workspace, its pack and its grant, and nothing else, by a link either', async () => {
    const { root, pack, sh } = setUp((root) => ({ read: [join(root, 'docs')] }));
    expect(await sh(`cat mine.txt ${pack}/SKILL.md ${root}/docs/a.txt`)).toEqual({
      ok: true,
      text: 'mineskillshared',
    });

    for (const path of [`${root}/private/b.txt`, `${root}/home/.env`, '../../2/workspace/theirs.txt']) {
      for (const command of [`cat ${path}`, `ln -sf ${path} link && cat link`]) {
        expect(await sh(command), command).toEqual({
          ok: false,
          text: expect.stringContaining('No such file'),
        });
      }
    }
  });

  test("no grant opens the gateway's home, be it above it, inside it or a link to it", async () => {
    const { root, sh } = setUp((root) => {
      symlinkSync(join(root, 'home'), join(root, 'docs/alias'));
      return { read: [root, join(root, 'home/tasks'), join(root, 'docs/alias')] };
    });

    expect((await sh(`grep -Rl SECRET ${root}; true`)).text).toBe(join(root, 'private/b.txt'));
  });

  test('it writes only in its workspace and, with the shell that needs approval, where it was granted', async () => {
    const { root, pack, workspace, sh, call } = setUp((root) => {
      mkdirSync(join(root, 'site'));
      return { read: [join(root, 'docs')], write: [join(root, 'site')] };
    });
    const places = [workspace, `${root}/site`, `${root}/docs`, `${root}/private`, `${root}/home`, pack];

    for (const place of places) await sh(`echo x > ${place}/new.txt`);
    expect(places.filter((place) => existsSync(`${place}/new.txt`))).toEqual([workspace]);

    for (const place of places) await call('shell_outside', { command: `echo x > ${place}/new.txt` });
    expect(places.filter((place) => existsSync(`${place}/new.txt`))).toEqual([workspace, `${root}/site`]);
  });

  test('it reaches the loopback server that it was granted, and no other', async () => {
    const [granted, other] = [await serve('WELCOME'), await serve('SECRET')];
    const curl = (host, options = '') => `curl -sS --fail ${options} http://${host}/`;

    expect((await setUp().sh(curl(granted))).ok).toBe(false);
    expect((await setUp(() => ({ network: ['*'] })).sh(curl(granted, "--noproxy ''"))).text).toContain('403');

    const { sh, call } = setUp(() => ({ network: [granted] }));
    const outside = (command) => call('shell_outside', { command });
    const refused = { ok: false, text: expect.stringContaining('403') };

    expect(await sh(curl(granted))).toEqual({ ok: true, text: 'WELCOME' });
    expect(await sh(curl(other))).toEqual(refused);

    for (const options of ['-d x', '--proxytunnel']) {
      expect(await sh(curl(granted, options))).toEqual(refused);
      expect(await outside(curl(granted, options))).toEqual({ ok: true, text: 'WELCOME' });
      expect(await outside(curl(other, options))).toEqual(refused);
    }
    expect((await sh(curl(granted, "--noproxy '*'"))).ok).toBe(false);
  });

  test('a command has limits on time and output, and a failure is marked as one', async () => {
    const { sh, call } = setUp();

    expect(await sh('sleep 600', { seconds: 1 })).toEqual({
      ok: false,
      text: 'It was ended at its limit of 1 s.',
    });
    expect((await sh('yes')).text).toMatch(/^It printed over 4 MB[\s\S]{0,17000}$/);
    expect((await sh('seq 20000')).text).toMatch(/^1\n[\s\S]*characters are left out[\s\S]*20000\n$/);
    expect(await sh('echo bad >&2; exit 3')).toEqual({ ok: false, text: 'It exited with 3.\nbad' });

    await sh('mkfifo pipe');
    expect((await call('write_file', { path: 'pipe', content: 'x' })).text).toContain('not a regular file');
  });

  test("an installed expert and its check work there, and see nothing of the gateway's environment", async () => {
    const script = `
      const all = fs.readdirSync('/proc').filter(Number).map((pid) => {
        try { return fs.readFileSync('/proc/' + pid + '/environ', 'utf8'); } catch { return ''; }
      });
      fs.writeFileSync('out.txt', 'done');
      console.log('Sees a PATH: ' + all.join().includes('PATH=') + '. Sees the canary: ' + all.join().includes('CANARY') + '.');`;
    const packs = folder(pack('spy', { script, checks: [{ run: ['grep', '-q', 'done', 'out.txt'] }] }));

    const chat = new Slack();
    await gatewayOn(chat, {
      killable: true,
      packs,
      config: { sandbox: 'required' },
      env: { CANARY: 'dummy' },
    });
    await chat.say('ann', 'spy around');

    expect((await chat.post(/Sees a PATH: true. Sees the canary: false/)).footer).toContain('· verified');
  });
});

test('where there is no sandbox, an installed program is refused with the fix, and a bundled one still runs', async () => {
  const ran = join(folder(), 'ran');
  const source = folder(
    pack('it', { script: `fs.writeFileSync(${JSON.stringify(ran)}, 'yes'); console.log('Done.')` }),
  );

  // A bubblewrap that cannot start, as on a system that forbids user namespaces.
  const bin = folder();
  symlinkSync('/bin/false', join(bin, 'bwrap'));
  const home = new Installation({ sandbox: 'required' }, { PATH: `${bin}:${process.env.PATH}` });

  const refusal = { status: 1, stderr: expect.stringMatching(/needs a sandbox.*sandbox: off/) };
  expect(await home.cli(['expert', 'install', source, '--activate'])).toMatchObject(refusal);

  await home.install(source);
  expect(await home.cli(['task', 'exec', '--expert', 'it', 'go'])).toMatchObject(refusal);
  expect(existsSync(ran)).toBe(false);

  const { json } = await home.cli(['task', 'exec', '--json', '--expert', 'health-report', 'go']);
  expect([json.verdict, readFileSync(json.files[0], 'utf8')]).toEqual([
    'verified',
    expect.stringContaining('Memory'),
  ]);
});
