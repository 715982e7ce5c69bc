import { z } from 'zod';
import type { SlackConfig } from '../../src/contracts/config.ts';
import { messageOf, tryJson } from '../../src/contracts/text.ts';
import { type Line, SILENT_SOCKET, untilEnded } from '../remote.ts';
import type { Handle } from './http.ts';
import { clientOptions, SILENT, socketMode } from './sdk.ts';

const frame = z.union([
  z.object({ type: z.literal('hello'), num_connections: z.number().catch(1) }),
  z.object({ type: z.literal('disconnect'), reason: z.string().catch('') }),
  z.object({ type: z.enum(['events_api', 'slash_commands', 'interactive']), envelope_id: z.string() }),
]);

const FAREWELLS = new Map([
  ['link_disabled', "Socket Mode is switched off. Switch it on in the app's settings."],
  ['too_many_websockets', 'The app has ten sockets open. Stop the other processes that use its token.'],
]);

/** One Socket Mode connection, from its start to its end. It settles only once the socket is closed. */
export async function holdSocket(config: SlackConfig, handle: Handle, line: Line) {
  const { signal, deadlines, log } = line;
  let cause: Error | undefined;

  const client = new (socketMode().SocketModeClient)({
    appToken: config.appToken ?? '',
    autoReconnectEnabled: false,
    clientPingTimeout: deadlines.pongMs,
    clientOptions: clientOptions(config, line.onCall),
    // The SDK tells only its logger of pings and pongs.
    pingPongLoggingEnabled: true,
    logger: {
      ...SILENT,
      debug: (words) => void (/^WebSocket received p[io]ng/.test(words) && line.onFrame()),
      warn(words) {
        if (/^A p[io]ng wasn't received/.test(words)) cause = new Error(SILENT_SOCKET);
      },
    },
  });

  // The SDK drops some bad frames in silence, and others become unhandled rejections, so it gets only good ones.
  const dispatchers = client.listeners('ws_message');
  client.removeAllListeners('ws_message').on('ws_message', (data: unknown, ...rest: unknown[]) => {
    line.onFrame();
    const read = frame.safeParse(typeof data === 'string' ? tryJson(data) : undefined).data;
    if (!read) return log.warn('trouble on the socket: a frame could not be read');

    if (read.type === 'hello') line.onOthers(read.num_connections - 1);
    if (read.type === 'disconnect' && FAREWELLS.has(read.reason))
      cause = new Error(FAREWELLS.get(read.reason));

    for (const dispatch of dispatchers) dispatch(data, ...rest);
  });

  // Bolt's `App` acknowledges an event before any listener has seen it. Listening on the client itself puts
  // the commit first, and an event that is not committed is not acknowledged, so Slack sends it again.
  client.on('slack_event', ({ body, ack }) =>
    handle(body)
      .then(ack)
      .catch((error) => log.warn(`an event was not acknowledged: ${messageOf(error)}`)),
  );

  let deadline: NodeJS.Timeout | undefined;
  try {
    await untilEnded(signal, (end) => {
      deadline = setTimeout(() => end(new Error('Slack did not say hello.')), deadlines.handshakeMs);

      client.start().then(
        () => {
          clearTimeout(deadline);
          client.once('disconnected', () => end(cause));
          line.onReady();
        },
        (error) => end(cause ?? error ?? new Error('The connection closed before it was ready.')),
      );
    });
  } finally {
    clearTimeout(deadline);
    await client.disconnect();
  }
}
