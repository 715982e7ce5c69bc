import { createRequire } from 'node:module';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import type * as Lark from '@larksuiteoapi/node-sdk';
import { z } from 'zod';
import type { FeishuConfig } from '../../src/contracts/config.ts';
import { uploadMs } from '../network.ts';

/** `require` loads it in less than half the time, and with 20 MB less, than `import`. */
export const lark: typeof Lark = createRequire(import.meta.url)('@larksuiteoapi/node-sdk');

const TIMEOUT_MS = 30_000;
const envelope = z.object({ code: z.number(), msg: z.string().default('') });
/** App registration speaks OAuth, where "not scanned yet" is an error that the SDK must see for itself. */
const oauthError = z.object({ error: z.string() });
const isOAuth = (body: unknown) => oauthError.safeParse(body).success;

/** Feishu answered, and said no. */
export class FeishuError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly status = 200,
    readonly retryAfterMs?: number,
  ) {
    super(`${message} (${code})`);
  }
}

lark.defaultHttpInstance.defaults.timeout = TIMEOUT_MS;
lark.defaultHttpInstance.interceptors.request.use((request) => {
  const file: unknown = request.data?.file;
  if (Buffer.isBuffer(file)) request.timeout = uploadMs(file.length);
  return request;
});

// The SDK resolves a refusal that comes with HTTP 200, and its upload methods then drop the code. Here every
// refusal becomes one kind of error before the SDK sees it.
lark.defaultHttpInstance.interceptors.response.use(
  (body) => {
    const { code = 0, msg = '' } = envelope.safeParse(body).data ?? {};
    if (code !== 0 && !isOAuth(body)) throw new FeishuError(code, msg);
    return body;
  },
  async (error) => {
    const { data, status, headers } = error.response ?? {};
    if (!status || (isOAuth(data) && error.config.url.includes('/oauth/'))) throw error;

    // A download's refusal is a stream, as its file would have been.
    const body = data instanceof Readable ? await json(data).catch(() => undefined) : data;
    const { code = status, msg = `HTTP ${status}` } = envelope.safeParse(body).data ?? {};
    throw new FeishuError(code, msg, status, Number(headers['x-ogw-ratelimit-reset']) * 1000 || undefined);
  },
);

const ignore = () => {};

/** The SDK's own log lines hold whole requests, with the app secret. Its errors reach us by other ways. */
export const SILENT = { error: ignore, warn: ignore, info: ignore, debug: ignore, trace: ignore };

export function credentials({ appId, appSecret, domain }: FeishuConfig) {
  const known = { feishu: lark.Domain.Feishu, lark: lark.Domain.Lark };
  return {
    appId,
    appSecret,
    domain: domain === 'feishu' || domain === 'lark' ? known[domain] : domain,
    logger: SILENT,
  };
}
