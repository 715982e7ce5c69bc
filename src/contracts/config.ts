// The schema of `config.yaml`. Every key is optional; docs/configuration.md describes each.

import { z } from 'zod';
import { agents } from './agents.ts';
import { manifestFields, somePermissions } from './expert.ts';
import { amount, argv, choice, count, flag, list, section, text, url } from './fields.ts';
import { canonical, github } from './github.ts';
import { repoSettings } from './repo.ts';
import { LANGUAGES } from './text.ts';

export const subjects = list(
  text
    .regex(/^[a-z]+:\S+$/, 'expected PLATFORM:ID, such as slack:U123 or feishu:ou_abc')
    .transform(canonical),
);

const model = section({
  provider: choice(['openai-compatible', 'anthropic']).default('openai-compatible'),
  baseUrl: url.optional(),
  apiKey: text.optional(),
  model: text,
  vision: flag.optional(),
  price: section({ input: amount, output: amount }).optional(),
})
  .refine(
    (entry) => entry.provider === 'anthropic' || entry.baseUrl,
    'an openai-compatible model needs baseUrl',
  )
  .refine((entry) => entry.provider !== 'anthropic' || entry.apiKey, 'an anthropic model needs apiKey');

const modelGroups = section({ economy: list(model).default([]), strong: list(model).default([]) });

export const server = section({
  host: text.default('127.0.0.1'),
  port: amount.int('expected a whole number').max(65_535, 'is at most 65535').default(8787),
});

const bitable = section({
  url: url.refine(
    (address) => /\/(base|wiki)\/\w+\?(.*&)?table=tbl\w+/.test(address),
    'expected the address of one table, as the browser shows it: https://….feishu.cn/base/…?table=tbl…',
  ),
  fields: section({
    text: text.default('Note'),
    scope: text.default('Scope'),
    author: text.default('Author'),
  }).prefault({}),
});

export const feishu = section({
  appId: text.regex(
    /^cli_[0-9a-f]{16}$/i,
    'expected "cli_" and 16 hex digits, as under Credentials in the app',
  ),
  appSecret: text,
  domain: z.union([choice(['feishu', 'lark']), url], 'expected feishu, lark or a URL').default('feishu'),
  mode: choice(['websocket', 'webhook']).default('websocket'),
  encryptKey: text.optional(),
  verificationToken: text.optional(),
  streaming: flag.default(false),
  bitable: bitable.optional(),
}).refine(
  (app) => app.mode !== 'webhook' || app.encryptKey || app.verificationToken,
  'mode: webhook needs encryptKey or verificationToken, or anyone could post events',
);

export const slack = section({
  botToken: text,
  appToken: text.optional(),
  mode: choice(['socket', 'http']).default('socket'),
  signingSecret: text.optional(),
  command: text.transform((name) => name.replace(/^\/?/, '/')).default('/moe'),
  apiUrl: url.optional(),
  streaming: flag.default(false),
})
  .refine(
    (app) => app.mode !== 'socket' || app.appToken,
    'mode: socket needs appToken, which starts with xapp-',
  )
  .refine((app) => app.mode !== 'http' || app.signingSecret, 'mode: http needs signingSecret');

const expertSettings = section({
  ...manifestFields,
  permissions: somePermissions,
  models: modelGroups,
  users: subjects,
  approvers: subjects,
}).partial();

const search = section({
  provider: choice(['searxng', 'brave', 'keyless']).default('keyless'),
  baseUrl: url.optional(),
  apiKey: text.optional(),
  /** Other addresses for the keyless sources. */
  mirrors: section({ arxiv: url, crossref: url, wikipedia: url }).partial().default({}),
})
  .refine((entry) => entry.provider !== 'searxng' || entry.baseUrl, 'provider: searxng needs baseUrl')
  .refine((entry) => entry.provider !== 'brave' || entry.apiKey, 'provider: brave needs apiKey');

const seconds = amount.positive('must be above 0').max(86_400, 'is at most 86400');

export const mcpServer = section({
  command: argv.optional(),
  env: z.record(text.regex(/^[A-Za-z_]\w*$/, 'expected the name of a variable'), z.string()).default({}),
  read: list(text).default([]),
  write: list(text).default([]),
  network: list(text).default([]),
  // Kept as written: to some servers, /mcp/ and /mcp are different places.
  url: text
    .refine((value) => url.safeParse(value).success, 'expected a URL that starts with http:// or https://')
    .optional(),
  headers: z.record(text, text).default({}),
  startSeconds: seconds.default(30),
  callSeconds: seconds.default(120),
})
  .refine((server) => !server.command !== !server.url, 'expected either command or url')
  .refine((server) => server.url || Object.keys(server.headers).length === 0, 'headers needs url; use env')
  .refine(
    (server) => server.command || Object.keys(server.env).length === 0,
    'env needs command; use headers',
  );

const budget = section({ tokens: count.optional(), money: amount.positive('must be above 0').optional() });

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const configSchema = section({
  server: server.prefault({}),
  database: text
    .regex(/^postgres(ql)?:\/\//, 'expected postgres://USER:PASSWORD@HOST/DATABASE; leave it out for SQLite')
    .optional(),
  timezone: text.refine(isTimeZone, 'expected an IANA time zone, such as Asia/Shanghai').optional(),
  language: choice(LANGUAGES).optional(),
  log: choice(['debug', 'info', 'warn', 'error']).default('info'),
  access: section({
    policy: choice(['pairing', 'allowlist', 'open']).default('pairing'),
    admins: subjects.default([]),
    approvers: subjects.default([]),
    allow: subjects.default([]),
  }).prefault({}),
  feishu: feishu.optional(),
  slack: slack.optional(),
  github: github.optional(),
  models: modelGroups.prefault({}),
  embeddings: section({
    baseUrl: url,
    apiKey: text.optional(),
    model: text,
    price: amount.optional(),
  }).optional(),
  agents: agents.default({}),
  delegation: choice(['auto', 'on-request']).default('auto'),
  sandbox: choice(['required', 'off']).default('required'),
  skillhub: section({ baseUrl: url.default('https://api.skillhub.cn') }).prefault({}),
  search: search.prefault({}),
  mcp: z.record(text, mcpServer).default({}),
  secrets: z
    .record(text.regex(/^[A-Za-z_]\w*$/, 'expected the name of a variable, such as GITHUB_TOKEN'), text)
    .default({}),
  limits: section({
    concurrentRuns: count.default(4),
    concurrentAgents: count.optional(),
    runMinutes: amount.positive('must be above 0').default(60),
    approvalMinutes: amount.positive('must be above 0').default(60),
    questionMinutes: amount.positive('must be above 0').default(1440),
    fileMegabytes: count.default(30),
    messageCharacters: count.default(100_000),
    requestsPerHour: count.default(600),
    queuedRuns: count.default(1000),
    paced: flag.default(true),
  }).prefault({}),
  budgets: section({
    task: budget.default({ tokens: 2_000_000 }),
    person: budget.default({}),
    day: budget.default({}),
  }).prefault({}),
  retentionDays: count.default(90),
  repos: z.record(text, repoSettings).default({}),
  experts: z.record(text, expertSettings).default({}),
});

export type Config = z.infer<typeof configSchema>;
export type FeishuConfig = z.infer<typeof feishu>;
export type BitableConfig = z.infer<typeof bitable>;
export type SlackConfig = z.infer<typeof slack>;
export type ModelConfig = z.infer<typeof model>;
export type SearchConfig = z.infer<typeof search>;
export type McpConfig = z.infer<typeof mcpServer>;
export type ModelGroups = z.infer<typeof modelGroups>;
export type ExpertSettings = z.infer<typeof expertSettings>;
