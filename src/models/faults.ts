// What a provider's error means. They agree on little but the status, so the rest is read from the words.

import { z } from 'zod';
import { anyOf, messageOf } from '../contracts/text.ts';

/** The model is out of service, whatever it is asked. */
export type Outage = 'passing' | 'cut' | 'silent' | 'limited' | 'denied';

/** The model works, but not for this request in this form. */
type Objection =
  | 'overflow'
  | 'blind'
  | 'no-effort'
  | 'no-tools'
  | 'wants-reasoning'
  | 'no-reasoning'
  | 'unusable'
  | 'refused';

export class Fault extends Error {
  constructor(
    readonly kind: Outage | Objection,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

const UNSUPPORTED = anyOf(
  /not support|unsupported|n't support|only supported|不支持/,
  /not (allowed|enabled|permitted)|unknown (variant|field|parameter)|unrecognized|no endpoints/,
);

const TOO_LONG = anyOf(
  /context.(length|size|window|limit)|上下文长度/,
  /(prompt|input) (is )?too long|prompt exceeds|maximum prompt length|reduce the length|超长/,
  /token limit|too many tokens|input (length|token count)/,
);

/** Some servers give these as a 404, as a 500 or inside the stream. Every pattern of a row must match. */
const SIGNS: [Fault['kind'], ...RegExp[]][] = [
  [
    'denied',
    /api.key.{0,20}(not valid|invalid|expired)|credit balance|insufficient.balance|arrearage|余额不足/i,
  ],
  ['refused', /moderation|content.(filter|policy|management)|data.?inspection/i],
  ['overflow', TOO_LONG],
  ['no-effort', /effort|output_config|support thinking/i],
  ['wants-reasoning', /reasoning_content/, /passed back|missing|required/i],
  ['no-reasoning', /reasoning_content|signature.{0,20}thinking/i],
  [
    'blind',
    /image|vision|multi.?modal|图片|图像/i,
    UNSUPPORTED,
    /^(?!.*(format|(media|mime).type|unsupported image\b))/is,
  ],
  ['blind', /not a (multi.?modal|vision|vlm)/i],
  ['no-tools', /\btools?\b|tool.(choice|use|call)|function.call|工具/i, UNSUPPORTED],
  ['no-tools', /enable-auto-tool-choice|--jinja/],
  // Some do not say which parameter, and the effort is the one that can be done without.
  ['no-effort', /(invalid|unknown|unsupported|extra) (parameter|field|input)|参数(有误|错误|非法)/i],
];

const details = z.object({
  message: z.string().optional().catch(undefined),
  statusCode: z.number().optional().catch(undefined),
  responseBody: z.string().optional().catch(undefined),
  responseHeaders: z.record(z.string(), z.string()).optional().catch(undefined),
});

/** An error in the middle of a stream arrives as the provider's own JSON, not as an `Error`. */
export function diagnose(error: unknown, now: number): Fault {
  if (error instanceof Fault) return error;

  const {
    message,
    statusCode = 0,
    responseBody = '',
    responseHeaders = {},
  } = details.safeParse(error).data ?? {};
  const words = message ?? (typeof error === 'object' ? JSON.stringify(error) : messageOf(error));

  return new Fault(
    kindOf(statusCode, `${words} ${responseBody.slice(0, 2000)}`),
    statusCode >= 300 ? `HTTP ${statusCode}, ${words}` : words,
    retryAfter(responseHeaders['retry-after'], now),
  );
}

function kindOf(status: number, words: string): Fault['kind'] {
  if (status === 429) return 'limited';
  if (status === 401 || status === 402) return 'denied';
  if (status === 413) return 'overflow';

  const sign = SIGNS.find(([, ...patterns]) => patterns.every((pattern) => pattern.test(words)));
  if (sign) return sign[0];

  if (status === 403 || status === 404) return 'denied';
  if (status === 200) return 'cut';
  return status >= 400 && status < 500 && status !== 408 && status !== 409 ? 'refused' : 'passing';
}

/** The header holds seconds or a date. */
function retryAfter(header: string | undefined, now: number): number | undefined {
  if (!header) return undefined;

  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - now : Number(header) * 1000;
  return ms > 0 ? Math.ceil(ms) : undefined;
}
