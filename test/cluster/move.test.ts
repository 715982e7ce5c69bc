import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, inject, test } from 'vitest';
import { openHome } from '../../src/config/home.ts';
import { backUp } from '../../src/store/backup/backup.ts';
import { restore } from '../../src/store/backup/restore.ts';
import { getBlob, putBlob } from '../../src/store/blobs.ts';
import { MIGRATIONS } from '../../src/store/migrate.ts';
import { openStore } from '../../src/store/store.ts';
import { silent } from '../support/adapter.js';
import { folder, gatewayOn, Installation, write } from '../support/gateway.js';
import { workshop } from '../support/packs.js';
import { createDatabase, PASSWORD, rowsOf } from '../support/postgres.js';
import { quickRooms } from '../support/rooms.js';
import { Slack } from '../support/slack.js';
import { newDatabase, storeOf } from '../support/store.js';
import { until } from '../support/until.js';

const failure = (why) => ({ status: 1, stderr: expect.stringMatching(why) });

function inSqlite(home, text) {
  const database = new Database(join(home, 'skillmoe.db'));
  const statement = database.prepare(text);
  const rows = statement.reader ? statement.all() : statement.run();
  database.close();
  return rows;
}

test('a lived-in SQLite installation moves to PostgreSQL, and goes on there', async () => {
  const chat = new Slack();
  const { packs, letGo } = workshop();
  const gateway = await gatewayOn(chat, { packs, config: { database: undefined } });
  letGo();

  const request = await chat.say('ann', 'diary otters');
  await chat.post(/Entries: diary otters/);
  await chat.say('bob', 'remind me in 20 minutes to stretch');
  await chat.post(/Schedule 1/);
  await chat.say('bob', 'remind me in 90 minutes to eat');
  await chat.post(/Schedule 2/);
  await gateway.api('/tasks', { expert: 'echo', text: 'soon swept away' });
  await until(() => inSqlite(gateway.home, "select id from runs where state = 'done'").length === 2);
  await gateway.stop();

  // The last task has been swept away, a reminder falls due during the move, and a message was never delivered.
  for (const change of [
    'delete from tasks where id = 2',
    `update schedules set next_at = ${Date.now()} where id = 1`,
    "update jobs set due_at = 0 where lane = 'schedule' and subject = 1",
    `update outbox set state = 'pending', key = 'lost', content = replace(content, 'Schedule 2', 'Belated')
      where content like '%Schedule 2%'`,
    "delete from posts where outbox_id = (select id from outbox where key = 'lost')",
    `insert into jobs (lane, subject, key, label, due_at, attempts)
      select 'delivery', id, conversation, '', 0, 0 from outbox where key = 'lost'`,
  ]) {
    inSqlite(gateway.home, change);
  }

  const database = newDatabase();
  appendFileSync(join(gateway.home, 'config.yaml'), `database: ${database}\n`);
  await gateway.start();
  expect(gateway.output).toMatch(/has no tasks.*restore --resume.*backup --sqlite/);
  expect(await gateway.cli(['backup'])).toMatchObject(failure(/Nothing was backed up.*--sqlite/));
  await gateway.stop();

  const { json: backup } = await gateway.cli(['backup', '--sqlite', '--json']);
  const { stdout } = await gateway.cli(['restore', '--resume', backup.file]);
  expect(stdout).toMatch(/into postgres:\/\/test:\*\*\*@.*: 1 task/);
  expect(existsSync(join(gateway.home, 'skillmoe.db'))).toBe(false);

  const { db, queue } = await storeOf({ home: gateway.home, database });
  const later = (await queue.pending(db)).find(({ lane, subject }) => lane === 'schedule' && subject === 2);
  const [{ next_at }] = await db.selectFrom('schedules').select('next_at').where('id', '=', 2).execute();
  expect(Math.abs(Date.now() + later.delayMs - next_at)).toBeLessThan(60_000);

  await gateway.start();
  await chat.post(/Belated/);
  await until(() => chat.matching(/stretch/).length === 2);

  const old = await gateway.api('/tasks/1');
  expect(readFileSync(old.files[0], 'utf8')).toBe('diary otters\n');
  await chat.say('ann', 'and beavers', { replyTo: request });
  await chat.post(/Entries: diary otters \+ and beavers/);
  expect(await gateway.api('/tasks/1')).toMatchObject({ run: 2 });
  expect(await gateway.api('/tasks', { expert: 'echo', text: 'anew' })).toMatchObject({ id: 3 });

  const { scope } = await db.selectFrom('tasks').select('scope').where('id', '=', 1).executeTakeFirst();
  expect((await gateway.cli(['memory', 'search', 'otters', '--scope', scope])).stdout).toMatch(
    /diary otters/,
  );
});

test('a backup of PostgreSQL under load is one instant, and restores into either database', async () => {
  const { packs, letGo } = workshop();
  const { say, db, installation } = await quickRooms({}, packs);
  letGo();
  await say('ann', 'diary first');
  await say('ann', 'remind me in 90 minutes to eat');
  const bytes = randomBytes(8 * 2 ** 20);
  const hash = await putBlob(db, bytes);

  let sent = 0;
  let loading = true;
  const load = (async () => {
    while (loading) await say(`u${++sent}`, `echo ${sent}`);
  })();
  await until(() => sent > 3);

  const sentBefore = sent;
  const { json: backup } = await installation.cli(['backup', folder(), '--json']);
  loading = false;
  await load;
  expect(sent).toBeGreaterThan(sentBefore);
  expect(backup.tasks).toBeGreaterThanOrEqual(sentBefore);

  for (const database of [undefined, createDatabase(inject('postgres'))]) {
    const fresh = new Installation({ database });
    expect(await restore(openHome(fresh.home), backup.file)).toMatchObject({ backedUp: null });

    const { db: copy, queue } = await storeOf(fresh);
    const ids = async (table, column) =>
      new Set((await copy.selectFrom(table).select(column).execute()).map((row) => row[column] ?? 1));

    // A task, its run and its message's mark are written together.
    expect((await ids('tasks', 'id')).size).toBe(backup.tasks);
    expect(await ids('runs', 'task_id')).toEqual(await ids('tasks', 'id'));
    expect(await ids('inbox', 'task_id')).toEqual(await ids('tasks', 'id'));

    expect(bytes.equals(await getBlob(copy, hash))).toBe(true);
    expect(await queue.pending(copy)).toContainEqual(
      expect.objectContaining({ lane: 'schedule', subject: 1 }),
    );
    expect((await fresh.cli(['memory', 'search', 'first', '--scope', 'quick:dm-ann'])).stdout).toMatch(
      /diary first/,
    );
  }

  // Another home can tell that the database is in use.
  const other = new Installation({ database: installation.database });
  await expect(restore(openHome(other.home), backup.file)).rejects.toThrow(/is working on.*127\.0\.0\.1/);
});

test('a restore keeps what the database held, and one that fails changes nothing', async () => {
  const installation = new Installation();
  const { database } = installation;
  const home = openHome(installation.home);
  const exec = async (text) =>
    (await installation.cli(['task', 'exec', '--expert', 'echo', text, '--json'])).json;
  const titles = async () =>
    (await rowsOf(database, 'select title from tasks order by id')).map(({ title }) => title);

  await installation.install(workshop().packs);
  await exec('one');
  const file = join(folder(), 'one.tar.gz');
  await backUp(home, file, { database });
  await exec('two');

  // A home with no configuration gets the backup's, which names a database that is not that home's to replace.
  const bare = openHome(folder());
  await expect(restore(bare, file)).rejects.toThrow(/backup's config.yaml names.*not empty/);
  expect(existsSync(bare.config)).toBe(false);

  await rowsOf(database, 'alter table runs add constraint no check (false) not valid');
  await expect(restore(home, file)).rejects.toThrow(/violates/);
  expect(await titles()).toEqual(['one', 'two']);
  await rowsOf(database, 'alter table runs drop constraint no');

  const { backedUp } = await restore(home, file);
  expect(await titles()).toEqual(['one']);
  expect(await rowsOf(database, 'select worker from tasks union all select id from crew')).toEqual([
    { worker: null },
  ]);
  expect(await exec('three')).toMatchObject({ id: 3 });

  await restore(home, backedUp);
  expect(await titles()).toEqual(['one', 'two']);
});

test('with a configuration that does not load, the right store is backed up, or none', async () => {
  const installation = new Installation();
  await installation.cli(['memory', 'add', 'Deploys are on Tuesdays']);
  const backUpWith = (yaml) => {
    write(installation.home, { 'config.yaml': yaml, '.env': `URL=${installation.database}` });
    return installation.cli(['backup', folder(), '--json']);
  };

  const { json } = await backUpWith(`slack: [\ndatabase: "\${URL}" # shared\nlimts: 1`);
  expect(json).toMatchObject({ notes: 1, store: installation.database.replace(PASSWORD, '***') });

  for (const yaml of [`database: "\${UNSET}"`, `databse: ${installation.database}`]) {
    expect(await backUpWith(yaml)).toMatchObject(failure(/Cannot tell which database/));
  }
});

test('an upgrade backs PostgreSQL up first, and the version before refuses it but takes that backup', async () => {
  const old = new Installation();
  const home = openHome(old.home);
  await old.cli(['memory', 'add', 'Deploys are on Tuesdays']);

  const upgrade = [...MIGRATIONS, (db) => db.deleteFrom('notebook_entries').execute()];
  await (await openStore(home, old.database, silent, upgrade)).close();

  const file = join(home.backups, readdirSync(home.backups)[0]);
  await expect(restore(home, file)).rejects.toThrow(/newer SkillMoE.*new, empty database/);

  write(old.home, { 'config.yaml': `database: ${newDatabase()}` });
  await restore(home, file);
  expect((await old.cli(['memory', 'show'])).stdout).toMatch(/Tuesdays/);
});

test('an evaluation has the roster of a database that it may only read', async () => {
  const installation = new Installation();
  await installation.install(workshop().packs);
  const name = installation.database.split('/').at(-1);
  await rowsOf(installation.database, `alter database ${name} set default_transaction_read_only = on`);

  const cases = join(folder({ 'cases.jsonl': '{"text": "echo this", "expert": "echo"}' }), 'cases.jsonl');
  const { status, stdout } = await installation.cli(['eval', 'routing', cases, '--no-model', '--json']);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).figures).toMatchObject({ cases: 1, top1: 100 });
});

test('doctor names what is wrong with a database, and never its password', async () => {
  const server = inject('postgres');
  const administer = (statement) => rowsOf(`${server}/postgres`, statement);
  const storeRow = async (database) => {
    const { json, stdout } = await new Installation({ database }).cli(['doctor', '--json']);
    expect(stdout).not.toContain(PASSWORD);
    const { status, message } = json.checks.find(({ check }) => check === 'store');
    return `${status}: ${message}`;
  };

  await administer("create database latin encoding 'LATIN1' locale 'C' template template0");
  await administer(`create user guest password '${PASSWORD}'`);
  const asGuest = createDatabase(server).replace('//test:', '//guest:');

  expect(await storeRow(`${server}/absent`)).toMatch(/^fail.*"absent" does not exist/);
  expect(await storeRow(`${server}/latin`)).toMatch(/^fail.*LATIN1.*create database .* encoding 'UTF8'/);

  const refusal = await storeRow(asGuest);
  expect(refusal).toMatch(/^fail.*permission denied.*queue's schema/);
  await administer(refusal.match(/alter database \w+ owner to guest/)[0]);
  expect(await storeRow(asGuest)).toMatch(/^ok.*guest:\*\*\*@.*UTF8/);
});
