// What the core relies on in every adapter.

import { describe, expect, test } from 'vitest';
import { loadLocal } from '../../src/app/adapters.ts';
import { DeliveryError } from '../../src/contracts/adapter.ts';
import { connect } from '../support/adapter.js';
import { folder, TRANSPORTS } from '../support/gateway.js';
import { GitHub } from '../support/github.js';
import { storeOf } from '../support/store.js';
import { until } from '../support/until.js';

const PUSHED = [...TRANSPORTS, ['GitHub by webhook', () => new GitHub('webhook')]];
const REMOTES = [...PUSHED, ['GitHub by polling', () => new GitHub('polling')]];
const REFUSED_FOR_GOOD = { feishu: 232009, slack: 'is_archived', github: 'locked' };

const message = (text, more = {}) => ({ kind: 'message', message: { text, ...more } });

async function local() {
  const to = { platform: 'local', chat: 'terminal', direct: true, user: 'operator' };
  const { db } = await storeOf({ home: folder() });
  const adapter = await loadLocal('en', db);
  return { adapter, to, attachment: await adapter.attach(`${folder({ 'a.txt': 'four' })}/a.txt`, 4) };
}

/** An adapter that has heard one message from Ann. */
async function having(create, text, options) {
  const { chat, adapter, events } = await connect(create());
  await chat.say('ann', text, options);
  return { chat, adapter, event: await until(() => events.find(({ address }) => /ann/i.test(address.user))) };
}

async function remote(create) {
  const { adapter, event } = await having(create, '', {
    file: { name: 'a.txt', bytes: Buffer.from('four') },
  });
  return { adapter, to: event.address, attachment: event.attachments[0] };
}

describe.each([['the terminal', local], ...REMOTES.map(([name, create]) => [name, () => remote(create)])])(
  '%s',
  (_, setUp) => {
    test('a post has one id however often it is tried, and can be edited', async () => {
      const { adapter, to } = await setUp();
      const post = message('Hello', { footer: 'working' });
      const since = Date.now();

      const id = await adapter.send(to, post, { key: 'one' });
      expect(await adapter.send(to, post, { key: 'one', unsureSince: since })).toBe(id);
      expect(await adapter.send(to, post, { key: 'two', unsureSince: since })).not.toBe(id);
      expect(await adapter.send(to, { ...post, kind: 'edit', id }, { key: 'one' })).toBeUndefined();
      expect(adapter.status()).toMatchObject({ connected: true, reconnects: 0 });
    });

    test('splitting is repeatable, keeps every line, and leaves the footer last', async () => {
      const { adapter } = await setUp();
      const lines = Array.from({ length: 2000 }, (_, at) => `Line ${at} 第几行`);
      const whole = { text: lines.join('\n\n'), footer: 'checked' };

      const parts = adapter.split(whole);
      expect(parts.map(({ text }) => text).join('\n\n')).toBe(whole.text);
      expect(parts.map(({ footer }) => footer).filter(Boolean)).toEqual([parts.at(-1).footer]);
      expect(adapter.split(whole)).toEqual(parts);
    });

    test('an attachment is downloaded, unless it is too large', async () => {
      const { adapter, attachment } = await setUp();

      expect(String(await adapter.download(attachment, 4))).toBe('four');
      await expect(adapter.download(attachment, 3)).rejects.toThrow(/over/);
    });
  },
);

describe.each(PUSHED)('%s', (_, create) => {
  test('an event is acknowledged only once it is committed', async () => {
    const order = [];
    let commit;
    const { chat } = await connect(create(), async ({ text }) => {
      if (text === 'refused') throw new Error('the disk is full');
      await new Promise((resolve) => {
        commit = resolve;
      });
      order.push('committed');
    });

    void chat
      .compose('ann', 'refused')
      .deliver()
      .then((acknowledged) => acknowledged && order.push('wrongly acknowledged'));
    const delivery = chat
      .compose('ann', 'kept')
      .deliver()
      .then(() => order.push('acknowledged'));
    await expect.poll(() => commit).toBeDefined();
    commit();
    await delivery;

    expect(order).toEqual(['committed', 'acknowledged']);
  });
});

describe.each(REMOTES)('%s', (_, create) => {
  test('a failure says whether the post may have arrived', async () => {
    const { chat, adapter, event } = await having(create, 'hello');

    const outcomeOf = (fault) => {
      chat.failNext('send', fault);
      return adapter.send(event.address, message('Hi'), { key: String(fault) }).catch((error) => error);
    };

    expect(await outcomeOf('lose')).toMatchObject({ outcome: 'unknown' });
    expect(await outcomeOf(500)).toBeInstanceOf(DeliveryError);
    expect(await outcomeOf(REFUSED_FOR_GOOD[chat.name])).toMatchObject({ outcome: 'never' });
    expect(await outcomeOf(429)).toMatchObject({ outcome: 'later', retryAfterMs: 1000 });
  });

  test("an expert's text pings nobody, in whichever format it goes out", async () => {
    const { chat, adapter, event } = await having(create, 'hello', { in: 'team', mention: true });

    const hostile =
      '<at id=all></at> <at user_id="all">x</at> <!channel> <@U0BOSS> `<!here>` @boss &#64;acme/core ![x](https://example.org/x.png)';
    for (const [key, more] of [
      ['a', {}],
      ['b', { footer: hostile, buttons: [{ label: hostile, command: '/stop' }] }],
    ]) {
      await adapter.send(event.address, message(hostile, more), { key });
    }
    expect(chat.posts.map(({ mentions }) => mentions)).toEqual([[], []]);
  });
});
