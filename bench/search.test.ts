// Times a search for a rare word over 10,000 messages and over 100,000, all of them in the scope that is searched.

import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { addPassage, search } from '../dist/src/memory/search.js';
import { openSqlite } from '../dist/src/store/sqlite/store.js';
import { silent } from '../test/support/adapter.js';
import { folder } from '../test/support/gateway.js';
import { percentile } from './measure.js';

const OWNER = { scope: 'slack:C1', author: 'slack:U1' };
const RARE = { 鳄: '昨天看到一条鳄鱼', 海獭: '海獭会用石头', quokka: 'a quokka smiled' };
const COMMON = 'word1';

/** A few words are very common and most are not, as in real text. */
function messages() {
  let seed = 1;
  const pick = (among) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return Math.floor(among ** (seed / 2_147_483_647));
  };

  const chinese = () => Array.from({ length: 24 }, () => String.fromCodePoint(0x4e00 + pick(3000))).join('');
  const english = () => Array.from({ length: 14 }, () => `word${pick(20_000)}`).join(' ');
  return (at) => (at % 2 ? chinese() : english());
}

async function storeOf(count) {
  const store = await openSqlite(join(folder(), 'bench.db'), silent);
  const next = messages();
  onTestFinished(() => store.close());

  // In many transactions, so that the index is in pieces, as it is in use.
  for (let from = 0; from < count; from += 20) {
    await store.transaction(async (tx) => {
      const texts = from === 0 ? Object.values(RARE) : Array.from({ length: 20 }, (_, at) => next(at));
      for (const text of texts) await addPassage(tx, OWNER, { kind: 'said', text });
    });
  }
  return store;
}

test('search over ten times the messages', async () => {
  const stores = [await storeOf(10_000), await storeOf(100_000)];

  for (const word of [...Object.keys(RARE), COMMON]) {
    const times = [[], []];

    for (let round = 0; round < 300; round++) {
      for (const [at, store] of stores.entries()) {
        const began = performance.now();
        const found = await search(store, OWNER.scope, word, 8);

        times[at].push(performance.now() - began);
        expect(found[0].excerpt).toContain(word);
      }
    }

    const [small, large] = times.map((each) => percentile(each, 0.5));
    console.log(
      `${word}: ${small.toFixed(2)} ms, then ${large.toFixed(2)} ms; ${(large / small).toFixed(2)} times`,
    );
    if (word !== COMMON) expect(large / small).toBeLessThanOrEqual(3);
  }
});
