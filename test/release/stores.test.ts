// stores/ holds a backup and the workspaces beside it, made by each released schema. Every later version must open each of them whole, so none is
// ever changed. After adding a migration, add its store: SKILLMOE_PIN=1 npm run test:long -- stores

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { create, extract } from 'tar';
import { describe, expect, test } from 'vitest';
import { MIGRATIONS } from '../../src/store/migrate.ts';
import { Feishu } from '../support/feishu.js';
import { folder, gatewayOn, Installation, ROOT } from '../support/gateway.js';
import { Slack } from '../support/slack.js';
import { onPostgres, storeOf } from '../support/store.js';
import { everydayUse, SETTINGS, startScriptedModel } from './everyday.js';

const STORES = join(ROOT, 'test/release/stores');
const LATEST = `schema-${MIGRATIONS.length}`;

/** Tables that hold no one's data: they are caches, or a restore sets them anew. */
const MACHINERY = /^(jobs|crew|errands|bookmarks|folder_stamps|embeddings|migrations|sqlite_|passage_index)/;

function unpack(backup, home = folder()) {
  extract({ file: backup, cwd: home, sync: true }, ['skillmoe.db']);
  return home;
}

function read(home, query) {
  const database = new Database(join(home, 'skillmoe.db'), { readonly: true });
  const rows = database.prepare(query).all();
  database.close();
  return rows;
}

const schemaOf = (home) => read(home, 'select name, sql from sqlite_master order by name');

function tablesOf(home) {
  const names = read(home, "select name from sqlite_master where type = 'table'").map(({ name }) => name);
  return names
    .filter((name) => !MACHINERY.test(name))
    .map((name) => [name, read(home, `select * from ${name}`)]);
}

/** The platforms still have the messages of that time, and give new ones other ids. */
function platformsAfter(backup) {
  const [slack, feishu] = [new Slack(), Object.assign(new Feishu(), { count: 1000 })];
  const query = 'select scope, message_id from posts union select scope, message_id from inbox';

  for (const { scope, message_id: id } of read(unpack(backup), query)) {
    const [platform, chat] = scope.split(':');
    const message = { id, chat, text: '', format: 'interactive', at: Date.now(), edits: 0 };

    if (platform === 'slack') slack.posts.push(message);
    else feishu.messages.set(id, message);
  }
  return [slack, feishu];
}

/** Fails where this schema has one already. */
async function pin(backup, home) {
  const place = join(STORES, LATEST);

  mkdirSync(place);
  writeFileSync(join(place, 'backup.tar.gz'), readFileSync(backup));
  await create({ cwd: home, file: join(place, 'workspaces.tar.gz'), gzip: true, portable: true }, ['tasks']);
}

test.skipIf(onPostgres)('everyday use fills a store, and this schema has one pinned', async () => {
  const gateway = await everydayUse();
  const { file } = (await gateway.cli(['backup', folder(), '--json'])).json;

  const empty = tablesOf(unpack(file)).filter(([, rows]) => rows.length === 0);
  expect(empty.map(([name]) => name)).toEqual([]);

  if (process.env.SKILLMOE_PIN) await pin(file, gateway.home);
  expect(readdirSync(STORES)).toContain(LATEST);
});

describe.each(readdirSync(STORES))('%s', (name) => {
  const backup = join(STORES, name, 'backup.tar.gz');
  const workspaces = join(STORES, name, 'workspaces.tar.gz');

  async function upgrade({ home }) {
    await extract({ file: workspaces, cwd: unpack(backup, home) });
  }

  async function restore(installation) {
    expect(await installation.cli(['restore', backup, '--resume'])).toMatchObject({ status: 0 });
    await extract({ file: workspaces, cwd: installation.home });
  }

  test.skipIf(onPostgres)('comes to the same schema as a new store', async () => {
    const [old, fresh] = [new Installation(), new Installation()];
    await upgrade(old);
    await Promise.all([old, fresh].map((each) => storeOf(each)));

    expect(schemaOf(old.home)).toEqual(schemaOf(fresh.home));
  });

  describe.each(Object.entries({ ...(!onPostgres && { upgrade }), restore }))('by %s', (_, prepare) => {
    // A migration that moves data on purpose must say here where each row went.
    test('has every row', async () => {
      const installation = new Installation();
      await prepare(installation);
      const { db } = await storeOf(installation);

      for (const [table, rows] of tablesOf(unpack(backup))) {
        const { rows: now } = await sql`select * from ${sql.table(table)}`.execute(db);
        expect(now, table).toEqual(expect.arrayContaining(rows.map((row) => expect.objectContaining(row))));
      }
    });

    test('shows what it held, and its work goes on', async () => {
      const [slack, feishu] = platformsAfter(backup);
      const model = await startScriptedModel();
      const gateway = await gatewayOn([slack, feishu], { config: { ...SETTINGS, ...model.config }, prepare });

      const { experts } = (await gateway.cli(['expert', 'list', '--json'])).json;
      expect(experts).toEqual(
        expect.arrayContaining([
          expect.objectContaining({ id: 'ledger', state: 'active', version: '1.0.0' }),
          expect.objectContaining({ id: 'suspect', state: 'quarantined' }),
        ]),
      );

      const { text, files } = await gateway.api('/tasks/1');
      expect([text, readFileSync(files[0], 'utf8')]).toEqual(['Ledger 1.0.0: 咖啡 28 元', '咖啡 28 元\n']);

      const exchanges = [
        [feishu, 'ann', '周二', /定在周二/],
        [feishu, 'ann', '/continue 1 午饭 35 元', /Ledger 1.0.0: 午饭 35 元/],
        [feishu, 'ann', '/memory', /喜欢简短的回答/],
        [feishu, 'ann', '/memory search 证书', /3 月 2 日到期/],
        [feishu, 'ann', '/schedules resume 1', /定时任务 1：.*09:00.*交房租.*下次/],
        [slack, 'bob', '/result', /The notice, polished/],
        [slack, 'admin', '/users', /U0GUEST/],
        [slack, 'admin', '/standing', /echo restarted cache/],
        [slack, 'admin', '/approve', /It printed: restarted web/],
      ];
      for (const [chat, person, words, answer] of exchanges) {
        const after = chat.posts.at(-1);
        await chat.say(person, words);
        await chat.post(answer, { after });
      }

      expect(readFileSync((await gateway.api('/tasks/1')).files[0], 'utf8')).toBe('咖啡 28 元\n午饭 35 元\n');

      await slack.say('bob', 'And of Spain?');
      await expect.poll(() => model.requests.agent.at(-1)?.all).toContain('capital of France');
    });
  });
});
