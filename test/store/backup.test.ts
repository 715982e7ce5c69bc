import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { openHome } from '../../src/config/home.ts';
import { backUp } from '../../src/store/backup/backup.ts';
import { restore } from '../../src/store/backup/restore.ts';
import { MIGRATIONS } from '../../src/store/migrate.ts';
import { openSqlite } from '../../src/store/sqlite/store.ts';
import { openStore } from '../../src/store/store.ts';
import { silent } from '../support/adapter.js';
import { folder, gatewayOn, Installation, write } from '../support/gateway.js';
import { workshop } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

const modeOf = (file) => statSync(file).mode & 0o777;
const tar = (...args) => execFileSync('tar', args, { encoding: 'utf8' });

function query(home, text) {
  const database = new Database(join(home, 'skillmoe.db'));
  const statement = database.prepare(text);
  const rows = statement.reader ? statement.all() : statement.run();
  database.close();
  return rows;
}

test('a backup taken under load restores on a new machine with every task, expert and note', async () => {
  const { packs, letGo } = workshop();
  const { say, send, db, installation } = await quickRooms({}, packs);
  write(installation.home, { '.env': 'KEY=dummy-key\n' });
  letGo();
  await say('ann', 'diary first');
  await say('ann', '/memory add I like green tea');

  let sent = 0;
  let loading = true;
  const load = (async () => {
    while (loading)
      await Promise.all([say(`u${++sent}`, `echo ${sent}`), send(`v${sent}`, `记一下第 ${sent} 条`)]);
  })();
  await until(() => sent > 3);

  const everything = async (table) => db.selectFrom(table).selectAll().execute();
  const tables = ['tasks', 'experts', 'packs', 'pack_files', 'notes', 'notebook_entries', 'files', 'blobs'];
  const before = await Promise.all(tables.map(everything));
  const sentBefore = sent;
  const { json: backup } = await installation.cli(['backup', folder(), '--json']);
  loading = false;
  await load;
  expect(sent).toBeGreaterThan(sentBefore);
  expect(modeOf(backup.file)).toBe(0o600);
  expect(tar('-tzf', backup.file)).toBe('manifest.json\nskillmoe.db\nconfig.yaml\n.env\n');

  const fresh = new Installation();
  const home = join(fresh.home, 'new');
  fresh.env.SKILLMOE_HOME = home;
  expect((await fresh.cli(['restore', backup.file, '--json'])).json).toMatchObject({
    kept: [],
    setAside: null,
  });

  const identity = ({ id, hash, path, title, text, state }) => ({ id, hash, path, title, text, state });
  for (const [at, table] of tables.entries()) {
    expect(before[at].length, table).toBeGreaterThan(0);
    expect(query(home, `select * from ${table}`).map(identity)).toEqual(
      expect.arrayContaining(before[at].map(identity)),
    );
  }
  // One moment: a task, its run, its announcement and its message's mark are written together.
  expect(query(home, "select id from tasks except select task_id from inbox where state = 'done'")).toEqual(
    [],
  );
  expect(query(home, 'select id from tasks except select task_id from runs')).toEqual([]);
  expect(query(home, 'pragma foreign_key_check')).toEqual([]);
  expect(readFileSync(join(home, '.env'), 'utf8')).toBe('KEY=dummy-key\n');
  expect(['.env', 'config.yaml', 'skillmoe.db'].map((name) => modeOf(join(home, name)))).toEqual([
    0o600, 0o600, 0o600,
  ]);

  // Delivered files are in the store. The workspace is not, so a follow-up begins in a new one, which has them.
  const { json: first } = await fresh.cli(['task', 'result', '1', '--json']);
  expect(readFileSync(first.files[0], 'utf8')).toBe('diary first\n');
  expect((await fresh.cli(['task', 'continue', '1', 'second', '--json'])).json.text).toBe(
    'Entries: diary first + second',
  );
  expect((await fresh.cli(['memory', 'search', 'first', '--scope', 'quick:dm-ann'])).stdout).toMatch(
    /diary first/,
  );

  write(installation.home, { 'config.yaml': `search: { provider: brave, apiKey: "\${KEY}" }` });
  const bare = await installation.cli(['backup', '--no-env']);
  expect(tar('-tzf', bare.stdout.trim())).not.toMatch(/\.env/);

  fresh.env.SKILLMOE_HOME = join(fresh.home, 'keyless');
  expect(await fresh.cli(['restore', bare.stdout.trim()])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/has no \.env.*keyless\/\.env.*KEY is not set/s),
  });
}, 180_000);

test('what was in flight at the snapshot is not done twice, and what the home had is kept', async () => {
  const chat = new Slack();
  const { packs, letGo, starts } = workshop();
  const gateway = await gatewayOn(chat, { packs });
  const request = await chat.say('ann', 'diary once');
  await until(() => starts().length === 1);
  await chat.post(/Sending to/);
  await chat.say('bob', '/tasks');
  await chat.post(/no tasks here/);
  await until(() => query(gateway.home, "select id from outbox where state = 'pending'").length === 0);

  // As if the snapshot had come just before bob's message was answered, and just before ann's announcement was sent.
  const { json: backup } = await gateway.cli(['backup', '--json']);
  const edited = folder();
  tar('-xzf', backup.file, '-C', edited);
  query(edited, "update inbox set state = 'pending' where command = 'tasks'");
  query(edited, "update outbox set state = 'pending' where purpose = 'announcement'");
  query(edited, 'delete from posts');
  query(
    edited,
    "insert into jobs (lane, subject, label, due_at, attempts) select 'delivery', id, '', 0, 0 from outbox",
  );
  const file = join(folder(), 'earlier.tar.gz');
  tar('-czf', file, '-C', edited, 'manifest.json', 'skillmoe.db', 'config.yaml');

  letGo();
  await chat.post(/Entries: diary once/);
  await chat.say('bob', 'echo later');
  await chat.post(/Echo/);
  expect(await gateway.cli(['restore', file])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/is running/),
  });

  await gateway.stop();
  const config = `${readFileSync(join(gateway.home, 'config.yaml'), 'utf8')}# edited since\n`;
  write(gateway.home, { 'config.yaml': config });
  const { stdout } = await gateway.cli(['restore', file]);
  expect(stdout).toMatch(
    /config.yaml differs.*perhaps finished since: #1\..*1 message had no answer.*1 message had not been/s,
  );
  expect(readFileSync(join(gateway.home, 'config.yaml'), 'utf8')).toBe(config);

  const [, former] = stdout.match(/workspaces are in (.+)\./);
  expect(query(former, 'select id from tasks')).toHaveLength(2);
  expect(existsSync(join(former, 'tasks/1/workspace/diary.txt'))).toBe(true);

  await gateway.start();
  await chat.post(/#1 is stopped. I was restored/);
  await chat.post(/please send it again/);
  expect(starts()).toHaveLength(1);
  expect(chat.matching(/Sending to.*#1/)).toHaveLength(1);

  await chat.say('ann', '/retry 1', { replyTo: request });
  await until(() => starts().length === 2);
  expect(await gateway.api('/tasks', { expert: 'echo', text: 'anew' })).toMatchObject({ id: 3 });
});

test('with --resume, a task that was waiting for its turn goes on', async () => {
  const [old, fresh] = [new Installation(), new Installation()];
  await old.install(workshop().packs);
  await old.cli(['task', 'exec', '--no-wait', '--expert', 'echo', 'moved']);
  const file = join(folder(), 'move.tar.gz');
  await backUp(openHome(old.home), file);

  expect((await fresh.cli(['restore', '--resume', file])).stdout).toMatch(/These go on.*#1/);
  expect((await fresh.cli(['task', 'wait', '1', '--json'])).json.text).toBe('Echo: moved');
});

test('a damaged or newer file changes nothing, and a good one replaces a wrecked store', async () => {
  const home = openHome(folder());
  const good = join(folder(), 'good.tar.gz');
  await expect(backUp(home, good)).rejects.toThrow(/no store/);
  await (await openSqlite(home.database, silent)).close();
  const manifest = await backUp(home, good);
  await expect(backUp(home, good)).rejects.toThrow(/already exists/);

  const bytes = readFileSync(good);
  const flipped = (at) => bytes.map((byte, index) => (index === at ? ~byte : byte));
  const repacked = (files) => {
    const parts = folder();
    tar('-xzf', good, '-C', parts);
    write(parts, files);
    return execFileSync('tar', ['-czf', '-', '-C', parts, 'manifest.json', 'skillmoe.db']);
  };
  const claiming = (more) => repacked({ 'manifest.json': JSON.stringify({ ...manifest, ...more }) });

  writeFileSync(home.database, 'wrecked');
  const bad = join(folder(), 'bad.tar.gz');
  for (const [content, why] of [
    ['', /damaged/],
    ['some text', /damaged/],
    [bytes.subarray(0, bytes.length >> 1), /damaged/],
    [bytes.subarray(0, -1), /damaged/],
    ...[20, bytes.length >> 1, bytes.length - 6].map((at) => [flipped(at), /damaged/]),
    [repacked({ 'skillmoe.db': 'not a database' }), /damaged/],
    [repacked({ 'skillmoe.db': '' }), /damaged/],
    [repacked({ 'manifest.json': '{' }), /no manifest/],
    [claiming({ format: 2, takenAt: undefined }), /newer SkillMoE/],
    [claiming({ schema: MIGRATIONS.length + 1 }), /newer SkillMoE/],
  ]) {
    writeFileSync(bad, content);
    await expect(restore(home, bad)).rejects.toThrow(why);
    expect(readFileSync(home.database, 'utf8')).toBe('wrecked');
    expect(readdirSync(home.root).filter((name) => /stage|backups/.test(name))).toEqual([]);
  }

  await expect(backUp(home, `${good}.2`)).rejects.toThrow(/Cannot take a snapshot/);
  const { setAside } = await restore(home, good);
  expect(readFileSync(join(setAside, 'skillmoe.db'), 'utf8')).toBe('wrecked');
  expect(query(home.root, 'select * from migrations')).toHaveLength(MIGRATIONS.length);
});

test('an upgrade backs up first, and the version before it refuses the store but takes that backup', async () => {
  const old = new Installation();
  const home = openHome(old.home);
  await old.cli(['memory', 'add', 'Deploys are on Tuesdays']);
  expect(existsSync(home.backups)).toBe(false);

  const upgrade = [...MIGRATIONS, (db) => db.deleteFrom('notebook_entries').execute()];
  writeFileSync(home.backups, 'in the way');
  await expect(openStore(home, undefined, silent, upgrade)).rejects.toThrow(/backups/);
  expect(query(home.root, 'select * from notebook_entries')).toHaveLength(1);

  rmSync(home.backups);
  await (await openStore(home, undefined, silent, upgrade)).close();
  expect(await old.cli(['memory', 'show'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/newer SkillMoE.*restore/),
  });

  await restore(home, join(home.backups, readdirSync(home.backups)[0]));
  expect((await old.cli(['memory', 'show'])).stdout).toMatch(/Tuesdays/);
});
