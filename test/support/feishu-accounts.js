// The loopback host that makes a Feishu app from a scanned code. The SDK speaks to it only by HTTPS.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { folder } from './gateway.js';

/** The first code is declined. The second is pending once, and then gives the app to `owner`. */
export async function startAccounts({ appId, appSecret }, owner) {
  const keys = folder();
  const request =
    'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', request.split(' '), { cwd: keys, stdio: 'ignore' });

  const polls = [
    { error: 'access_denied', code: 1 },
    { error: 'authorization_pending', code: 1 },
    { client_id: appId, client_secret: appSecret, user_info: { open_id: owner, tenant_brand: 'feishu' } },
  ];
  const begun = {
    device_code: 'device',
    verification_uri_complete: 'https://127.0.0.1/scan?user_code=1',
    interval: 0.05,
  };

  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(keys, name)));
  const server = createServer({ key, cert }, async (incoming, outgoing) => {
    const body = new URLSearchParams(await text(incoming)).get('action') === 'begin' ? begun : polls.shift();
    outgoing
      .writeHead(body.error ? 400 : 200, { 'content-type': 'application/json' })
      .end(JSON.stringify(body));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { host: `127.0.0.1:${server.address().port}`, env: { NODE_EXTRA_CA_CERTS: join(keys, 'cert') } };
}
