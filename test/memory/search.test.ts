import { expect, test } from 'vitest';
import { addPassage, search } from '../../src/memory/search.ts';
import { folder } from '../support/gateway.js';
import { newDatabase, storeOf } from '../support/store.js';

const SAID = [
  '我家的猫叫年糕',
  '博客证书 3 月 2 日到期',
  '把K8s集群升级到v1.31',
  '书架上的证件',
  "The staging server's certificates are renewed by Caddy",
  `${'Filler words. '.repeat(100)}The vault code is 7731.`,
];
const FINDS = [
  ['猫', 0],
  ['证书', 1],
  ['证书什么时候到期', 1],
  ['ｋ8Ｓ 集群', 2],
  ['1.31', 2],
  ['what about the CERTIFICATE?', 4],
  ['"caddy" OR (x* NEAR -y) \' \\ {a,b}', 4],
];

test('search finds short Chinese words and mixed text, in one scope', async () => {
  const store = await storeOf({ home: folder(), database: newDatabase() });
  const add = (scope, text) => addPassage(store.db, { scope, author: 'ann' }, { kind: 'said', text });
  const find = async (words) => (await search(store, 'here', words, 5)).map(({ excerpt }) => excerpt);

  for (const text of SAID) await add('here', text);
  await add('elsewhere', '邻居的猫和狗，还有证书');

  for (const [words, at] of FINDS) expect(await find(words), words).toEqual([SAID[at]]);
  expect(await find('vault')).toEqual([expect.stringMatching(/^….{0,80}The vault code is 7731.$/)]);
  expect([await find('狗'), await find('?!')]).toEqual([[], []]);

  // Each of its words has since been said more often than one search looks.
  for (let count = 0; count < 250; count++)
    await Promise.all([add('here', 'staging'), add('here', 'server')]);
  expect((await find('staging server'))[0]).toBe(SAID[4]);

  await store.db.deleteFrom('passages').where('text', '=', SAID[0]).execute();
  expect(await find('猫')).toEqual([]);
});
