import { expect, test } from 'vitest';
import { Feishu } from '../support/feishu.js';
import { gatewayOn } from '../support/gateway.js';
import { Slack } from '../support/slack.js';
import { storeOf } from '../support/store.js';
import { expectOneResultEach, FULL, storm, stormPacks } from '../support/storm.js';

const SIZE = FULL ? { requests: 300, blows: 30 } : { requests: 40, blows: 4 };
const RUN_SLOTS = 4;

const WAYS = [
  ['sockets', () => [new Feishu('websocket'), new Slack('socket')]],
  ['HTTP', () => [new Feishu('webhook'), new Slack('http')]],
];

test.each(FULL ? WAYS : WAYS.slice(0, 1))(
  'through a storm over %s, every request has one announcement and one result, in its own thread',
  { timeout: FULL ? 1_200_000 : 240_000 },
  async (_, create) => {
    const platforms = create();
    const gateway = await gatewayOn(platforms, { killable: true, packs: stormPacks(100) });

    const { sent, counts } = await storm(platforms, SIZE, async () => {
      await gateway.stop('SIGKILL');
      await gateway.start({ ready: false });
    });
    const tally = await expectOneResultEach(await storeOf(gateway), sent);

    expect(tally.startedOver).toBe(0);
    expect(tally.givenUp).toBeLessThanOrEqual((RUN_SLOTS * SIZE.blows) / 4);
    if (FULL) console.log({ ...counts, ...tally });
  },
);
