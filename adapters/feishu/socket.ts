import type { EventDispatcher } from '@larksuiteoapi/node-sdk';
import type { FeishuConfig } from '../../src/contracts/config.ts';
import { untilEnded } from '../remote.ts';
import { credentials, lark, SILENT } from './sdk.ts';

const HANDSHAKE_MS = 15_000;
const PONG_SECONDS = 10;

/** One long connection, from its start to its end. The SDK acknowledges an event when its handler resolves. */
export async function holdSocket(
  config: FeishuConfig,
  events: EventDispatcher,
  onReady: () => void,
  signal: AbortSignal,
) {
  let client: InstanceType<typeof lark.WSClient> | undefined;
  let ready = false;

  try {
    await untilEnded(signal, (end) => {
      client = new lark.WSClient({
        ...credentials(config),
        handshakeTimeoutMs: HANDSHAKE_MS,
        wsConfig: { pingTimeout: PONG_SECONDS },
        onReady() {
          ready = true;
          onReady();
        },
        onReconnecting: () => end(),
        onError: end,
        // Some failures to connect, a wrong secret among them, are only ever logged.
        logger: {
          ...SILENT,
          error: (parts) => void (ready || end(new Error([parts].flat().slice(1).join(' ')))),
        },
      });
      client.start({ eventDispatcher: events }).catch(end);
    });
  } finally {
    client?.close({ force: true });
  }
}
