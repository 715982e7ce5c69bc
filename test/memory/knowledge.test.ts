import { describe, expect, test } from 'vitest';
import { loadTable } from '../../src/app/adapters.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { LocalShelf } from '../../src/memory/local-shelf.ts';
import { FeishuDrive } from '../support/feishu-drive.js';
import { folder, gatewayOn, Installation, open } from '../support/gateway.js';
import { startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';
import { storeOf } from '../support/store.js';

const ANN = { scope: 'feishu:oc_team', author: 'feishu:ou_ann' };
const BOB = { scope: 'feishu:oc_other', author: 'feishu:ou_bob' };

async function bitable(settings) {
  const drive = Object.assign(await open(new FeishuDrive()), settings);
  return { drive, shelf: (await loadTable(configSchema.parse(drive.config))).shelf };
}

async function local() {
  const store = await storeOf(new Installation());
  return { shelf: new LocalShelf(store.db) };
}

test.each([
  ['the store', local],
  ['a Bitable', bitable],
])('%s keeps each note once, in its own scope', async (_, create) => {
  const { shelf } = await create();
  const texts = async ({ scope }) => (await shelf.notesOf(scope)).map(({ text }) => text);
  const text = '证书 https://example.com/a 到期';

  await Promise.all([shelf.add(ANN, 'a', text), shelf.add(ANN, 'a', text), shelf.add(BOB, 'b', 'His own')]);
  expect([await texts(ANN), await texts(BOB)]).toEqual([[text], ['His own']]);

  const [{ id, at }] = await shelf.notesOf(ANN.scope);
  expect(at).toBeGreaterThan(0);
  expect([await shelf.update(BOB.scope, id, 'Mine'), await shelf.remove(BOB.scope, id)]).toEqual([
    false,
    false,
  ]);
  expect(await shelf.update(ANN.scope, '../x', 'Mine')).toBe(false);

  expect(await shelf.update(ANN.scope, id, 'Renewed')).toBe(true);
  expect(await texts(ANN)).toEqual(['Renewed']);
  expect(await shelf.remove(ANN.scope, id)).toBe(true);
  expect(await shelf.removeAllBy(BOB.author)).toBe(1);
  expect([await texts(ANN), await texts(BOB)]).toEqual([[], []]);
});

describe('a Bitable', () => {
  test('is read to its last page, from a wiki too, with the rows that were published to every chat', async () => {
    const { drive, shelf } = await bitable({
      tableUrl: 'https://acme.feishu.cn/wiki/wikcnTable000001?table=tblNotes',
    });
    for (let at = 0; at < 1100; at++)
      drive.addRow({ 内容: `Row ${at}`, Scope: ANN.scope, Author: ANN.author });
    const published = drive.addRow({ 内容: 'For all', Scope: '*' });
    drive.addRow({ 内容: 'For nobody' });

    expect(await shelf.notesOf(ANN.scope)).toHaveLength(1101);
    expect(await shelf.remove(ANN.scope, published.record_id)).toBe(false);
    expect(await shelf.removeAllBy(ANN.author)).toBe(1100);
    expect(drive.rows).toHaveLength(2);
  });

  test('gets one row through a lost answer, a rate limit and a write conflict', async () => {
    const { drive, shelf } = await bitable();
    drive.failNext('search rows', 429);
    drive.failNext('create row', 1254291);
    drive.failNext('create row', 'lose');

    await shelf.add(ANN, 'a', 'Once');
    expect(drive.rows.map(({ fields }) => fields)).toEqual([
      { 内容: 'Once', Scope: ANN.scope, Author: ANN.author },
    ]);
  });

  test('is changed through lost answers and faults of its own', async () => {
    const { drive, shelf } = await bitable();
    const { record_id } = drive.addRow({ 内容: 'Old', Scope: ANN.scope });
    drive.failNext('get rows', 1255001);
    drive.failNext('update row', 'lose');
    drive.failNext('delete rows', 'lose');

    expect(await shelf.update(ANN.scope, record_id, 'New')).toBe(true);
    expect(drive.rows[0].fields.内容).toBe('New');
    expect(await shelf.remove(ANN.scope, record_id)).toBe(true);
  });

  test.each([
    [{ hasScopes: false }, 'config/feishu-scopes.json'],
    [{ tableAccess: 'none' }, 'Add document app'],
    [{ tableAccess: 'blind' }, 'advanced permissions'],
    [{ columns: ['Scope', 'Author'] }, 'feishu.bitable.fields'],
  ])('with %j says how to mend it', async (settings, fix) => {
    await expect((await bitable(settings)).shelf.add(ANN, 'a', 'Text')).rejects.toThrow(fix);
  });
});

test("a group's notes go to the table, a DM's only by its owner's choice, and none is lost or costs a model call", async () => {
  const chat = new FeishuDrive();
  const model = await startModel();
  await gatewayOn(chat, { config: model.config });

  const inTable = () => chat.rows.map(({ fields }) => fields.内容);
  const answer = async (text, options) => {
    const after = chat.posts.at(-1);
    await chat.say('ann', text, options);
    return chat.post(/./, { after });
  };
  const group = { in: 'team', mention: true };

  await answer('记一下：发布流程先跑测试', group);
  await answer('记一下：博客证书 3 月 2 日到期');
  expect(inTable()).toEqual(['发布流程先跑测试']);
  expect((await answer('查一下知识库里有没有证书？', group)).text).toContain('没有与');

  const offer = await answer('/notes table');
  expect(offer.text).toContain('能打开该表格的人都能看到');
  await chat.click('ann', offer, '存到多维表格');
  await chat.post(/你的新笔记会存到/);
  await answer('记一下：邮箱证书 5 月到期');

  chat.tableAccess = 'none';
  expect((await answer('记一下：网关证书 6 月到期')).text).toMatch(/已改存在服务器上.*Add document app/);
  chat.tableAccess = 'edit';

  expect(inTable()).toEqual(['发布流程先跑测试', '邮箱证书 5 月到期']);
  expect((await answer('查一下知识库里关于证书的内容')).text).toMatch(
    /3 条[\s\S]*网关[\s\S]*邮箱[\s\S]*博客/,
  );
  expect([model.requests.agent, model.requests.expert]).toEqual([[], []]);

  await answer('/forget me confirm ou_ann');
  expect(inTable()).toEqual([]);
});

test('notes are paged, changed and deleted in plain words', async () => {
  const { say } = await quickRooms();
  for (let at = 1; at <= 12; at++) await say('ann', `note: port number ${at}`);

  expect(await say('ann', 'find notes about port')).toMatch(
    /12 notes\n- port number 12 [\s\S]*`find notes about port page 2`$/,
  );
  expect(await say('ann', 'find notes about port page 2')).toMatch(
    /notes\n- port number 2 .*\n- port number 1 .*\)$/,
  );

  expect(await say('bob', 'delete note 1')).toContain('no note 1');
  await say('ann', 'update note 1: the harbour');
  await say('ann', '删除笔记 2');
  expect(await say('ann', '我的笔记 第 2 页')).toMatch(/11 条笔记\n- the harbour \(笔记 1，[\d-]+\)$/);
});

test('a note is found by the words that matter, however the question is put', async () => {
  const { say } = await quickRooms();
  for (const text of ['记一下吧：博客证书 3 月到期', '记一下，周末去买书', 'take a note: the host is s1'])
    await say('ann', text);

  for (const text of ['查一下知识库里证书', '查一下知识库里有没有关于证书的笔记'])
    expect(await say('ann', text)).toMatch(/1 条笔记\n- 博客证书/);
  expect(await say('ann', 'find notes about the moon')).not.toContain('s1');
  expect(await say('ann', '查一下知识库里有什么')).toContain('3 条笔记');

  await say('ann', 'delete note #2');
  expect(await say('ann', 'list notes page 9')).toMatch(/2 notes\n- the host/);
});

test('linked documents and wiki pages reach the expert, and what cannot be read says what is missing', async () => {
  const chat = new FeishuDrive();
  chat.documents = {
    doxcnPlan0000001: { content: '发布计划 1/2\n周五上线', shared: true },
    doxcnPage0000001: { content: 'Guide\nStep one', shared: true },
    doxcnSecret00001: { content: 'Secret', shared: false },
    doxcnHuge0000001: { content: `Huge\n${'x'.repeat(2 ** 20)}`, shared: true },
  };
  chat.wiki.wikcnPage0000001 = { obj_type: 'docx', obj_token: 'doxcnPage0000001', shared: true };

  const script =
    "for (const name of brief.inputs) console.log(name, fs.readFileSync(name, 'utf8').split('\\n').at(-1));";
  await gatewayOn(chat, {
    packs: folder(pack('reader', { script })),
    config: { limits: { fileMegabytes: 1 } },
  });

  const paths = [
    'docx/doxcnPlan0000001?from=x',
    'wiki/wikcnPage0000001',
    'docx/doxcnSecret00001',
    'sheets/shtcn00000001',
    'docx/doxcnHuge0000001',
  ];
  await chat.say(
    'ann',
    `/ask reader read these ${paths.map((path) => `https://acme.feishu.cn/${path}`).join(' ')}`,
  );

  await chat.post(/发布计划 1.2.txt 周五上线\nGuide.txt Step one(?!\nHuge)/);
  await chat.post(
    /doxcnSecret00001.*not shared with me.*\n.*shtcn00000001.*not this kind.*\n.*doxcnHuge0000001.*1 MB/,
  );
});
