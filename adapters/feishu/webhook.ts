// Events by HTTP. The SDK checks neither the token nor a request's age, and signs a copy of the body
// instead of its bytes, so requests are verified here before the SDK dispatches them.

import { createHash, timingSafeEqual } from 'node:crypto';
import type { EventDispatcher } from '@larksuiteoapi/node-sdk';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { FeishuConfig } from '../../src/contracts/config.ts';
import { tryJson } from '../../src/contracts/text.ts';
import { HOUR_MS } from '../../src/contracts/units.ts';
import { lark } from './sdk.ts';

/** Feishu's last retry comes over seven hours after the event, and may carry the first timestamp. */
const OLDEST_MS = 8 * HOUR_MS;

const sealed = z.object({ encrypt: z.string() });
const payload = z.looseObject({
  type: z.string().optional(),
  challenge: z.string().optional(),
  token: z.string().optional(),
  header: z.looseObject({ token: z.string().optional() }).optional(),
});

class Rejection extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export async function serveWebhook(
  config: FeishuConfig,
  events: EventDispatcher,
  log: Logger,
  request: Request,
) {
  try {
    const event = verify(config, request.headers, await request.text());
    if (event.type === 'url_verification') return Response.json({ challenge: event.challenge });

    await events.invoke(event, { needCheck: false });
    return Response.json({});
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;

    log.warn(`refused a webhook request: ${error.message}`);
    return Response.json({ error: error.message }, { status: error.status });
  }
}

function verify({ encryptKey, verificationToken }: FeishuConfig, headers: Headers, body: string) {
  const event = payload.safeParse(open(tryJson(body), encryptKey)).data;
  if (!event) throw new Rejection(400, 'The body is not a Feishu event.');

  if (verificationToken && !areEqual(event.header?.token ?? event.token ?? '', verificationToken)) {
    throw new Rejection(401, 'The token is wrong. Check feishu.verificationToken.');
  }
  // Feishu encrypts its challenge, but does not sign it.
  if (!encryptKey || event.type === 'url_verification') return event;

  const [time, nonce, signature] = ['request-timestamp', 'request-nonce', 'signature'].map((name) =>
    headers.get(`x-lark-${name}`),
  );
  const expected = createHash('sha256').update(`${time}${nonce}${encryptKey}${body}`).digest('hex');

  if (!areEqual(signature ?? '', expected))
    throw new Rejection(401, 'The signature is wrong. Check feishu.encryptKey.');
  if (Math.abs(Date.now() - Number(time) * 1000) > OLDEST_MS)
    throw new Rejection(401, "The request is too old. Check the server's clock.");
  return event;
}

function open(body: unknown, encryptKey: string | undefined): unknown {
  const { encrypt } = sealed.safeParse(body).data ?? {};

  if (!encrypt && !encryptKey) return body;
  if (!encryptKey)
    throw new Rejection(400, "The event is encrypted. Set feishu.encryptKey to the app's Encrypt Key.");
  if (!encrypt) throw new Rejection(401, 'The event is not encrypted, though feishu.encryptKey is set.');

  try {
    return JSON.parse(new lark.AESCipher(encryptKey).decrypt(encrypt));
  } catch {
    throw new Rejection(401, 'The event cannot be decrypted. Check feishu.encryptKey.');
  }
}

function areEqual(a: string, b: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}
