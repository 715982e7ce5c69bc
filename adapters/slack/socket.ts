import type { SlackConfig } from '../../src/contracts/config.ts';
import { untilEnded } from '../remote.ts';
import type { Handle } from './http.ts';
import { bolt, clientOptions, SILENT, TIMEOUT_MS } from './sdk.ts';

/** One Socket Mode connection, from its start to its end. */
export async function holdSocket(
  config: SlackConfig,
  handle: Handle,
  onReady: () => void,
  signal: AbortSignal,
) {
  const receiver = new bolt.SocketModeReceiver({
    appToken: config.appToken ?? '',
    autoReconnectEnabled: false,
    installerOptions: { clientOptions: clientOptions(config) },
    logger: SILENT,
  });

  // Bolt's `App` acknowledges an event before any listener has seen it. Listening on the client itself puts
  // the commit first, and an event that is not committed is not acknowledged, so Slack sends it again.
  receiver.client.on('slack_event', ({ body, ack }) =>
    handle(body)
      .then(ack)
      .catch(() => {}),
  );

  let deadline: NodeJS.Timeout | undefined;
  try {
    await untilEnded(signal, (end) => {
      deadline = setTimeout(() => end(new Error('Slack did not say hello.')), TIMEOUT_MS);

      receiver.start().then(
        () => {
          clearTimeout(deadline);
          receiver.client.once('disconnected', () => end());
          onReady();
        },
        (error) => end(error ?? new Error('The connection closed before it was ready.')),
      );
    });
  } finally {
    clearTimeout(deadline);
    await receiver.stop();
  }
}
