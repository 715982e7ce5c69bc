import type { EventDispatcher } from '@larksuiteoapi/node-sdk';
import type { FeishuConfig } from '../../src/contracts/config.ts';
import { type Line, SILENT_SOCKET, untilEnded } from '../remote.ts';
import { credentials, lark, SILENT } from './sdk.ts';

/** One long connection, from its start to its end. The SDK acknowledges an event when its handler resolves. */
export async function holdSocket(config: FeishuConfig, events: EventDispatcher, line: Line) {
  const { signal, deadlines, log } = line;
  let client: InstanceType<typeof lark.WSClient> | undefined;
  let ready = false;

  try {
    await untilEnded(signal, (end) => {
      // The SDK tells only its logger of pongs, of bad frames, and of some failures to connect.
      const hear = (parts: unknown) =>
        void (/^receive (pong|message)/.test(wordsOf(parts)) && line.onFrame());
      const logger = {
        ...SILENT,
        trace: hear,
        debug: hear,
        warn: (parts: unknown) =>
          void (wordsOf(parts).startsWith('no pong') && end(new Error(SILENT_SOCKET))),
        error(parts: unknown) {
          if (ready) log.warn(`trouble on the socket: ${wordsOf(parts)}`);
          else end(new Error(wordsOf(parts)));
        },
      };

      client = new lark.WSClient({
        ...credentials(config),
        handshakeTimeoutMs: deadlines.handshakeMs,
        wsConfig: { pingTimeout: deadlines.pongMs / 1000 },
        onReady() {
          ready = true;
          line.onFrame();
          line.onReady();
        },
        onReconnecting: () => end(),
        onError: end,
        logger,
        loggerLevel: lark.LoggerLevel.trace,
      });

      line.onCall();
      client.start({ eventDispatcher: events }).catch(end);
    });
  } finally {
    client?.close({ force: true });
  }
}

/** A log line, without the tag that it begins with. */
function wordsOf(parts: unknown): string {
  return [parts].flat().slice(1).join(' ');
}
