import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openHome } from '../../src/config/home.ts';
import { loadConfig } from '../../src/config/load.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { folder, ROOT } from '../support/gateway.js';

const load = (files, environment = {}) => loadConfig(openHome(folder(files)), environment);

test('nothing need be configured, and a new home is private', () => {
  const home = openHome(join(folder(), 'new'));

  expect(loadConfig(home, {})).toMatchObject({
    server: { host: '127.0.0.1', port: 8787 },
    access: { policy: 'pairing' },
  });
  expect(statSync(home.root).mode & 0o777).toBe(0o700);
});

test("variables are a whole set-up, and a provider's own are never read", () => {
  const config = load(
    { '.env': 'SKILLMOE_MODEL=deepseek\nSKILLMOE_API_KEY=sk-dummy\n' },
    { SKILLMOE_FEISHU_APP_ID: 'cli_0000000000000001', SKILLMOE_FEISHU_APP_SECRET: 'dummy' },
  );

  expect(config.models.economy).toMatchObject([{ baseUrl: 'https://api.deepseek.com', apiKey: 'sk-dummy' }]);
  expect(config.feishu).toMatchObject({ mode: 'websocket', appSecret: 'dummy' });
  expect(() => load({}, { SKILLMOE_MODEL: 'openai', OPENAI_API_KEY: 'sk-dummy' })).toThrow(
    /needs its key in SKILLMOE_API_KEY/,
  );
});

test.each([
  ['a misspelt key', 'limits:\n  concurentRuns: 2\n', /config.yaml:2: .*did you mean "concurrentRuns"/],
  [
    'a wrong value',
    'delegation: sometimes\n',
    /config.yaml:1: delegation: expected one of: auto, on-request/,
  ],
  ['a missing variable', '\nslack: { botToken: "${TOKEN}" }\n', /config.yaml:2: TOKEN is not set/],
  ['half a platform', 'slack:\n  botToken: xoxb-dummy\n', /needs appToken/],
  ['a tab', 'server:\n\tport: 1\n', /config.yaml:2: .*Indent with spaces/],
  [
    'an open webhook',
    'feishu: { appId: cli_0000000000000001, appSecret: x, mode: webhook }',
    /needs encryptKey/,
  ],
])('%s is named', (_, source, message) => {
  expect(() => load({ 'config.yaml': source })).toThrow(message);
});

test('the example is valid, and it and the manual name every key', () => {
  const example = readFileSync(join(ROOT, 'config/config.example.yaml'), 'utf8');
  const manual = readFileSync(join(ROOT, 'docs/configuration.md'), 'utf8');
  const variables = Object.fromEntries(
    [...example.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [name, 'dummy']),
  );

  expect(load({ 'config.yaml': example }, variables).slack.command).toBe('/moe');
  for (const key of Object.keys(configSchema.shape)) expect(manual).toMatch(new RegExp(`\`${key}[\`.]`));
});

const CLEAN = {
  'config.yaml':
    '# 配置\nserver:\n  port: 9000\nlimits:\n  concurrentRuns: 2\nslack:\n  botToken: ${BOT}\n  appToken: xapp-dummy\n  streaming: true\n',
  '.env': 'BOT=xoxb-dummy\nSKILLMOE_MODEL=deepseek\nSKILLMOE_API_KEY=sk-dummy\n',
};

test.each([
  ['a BOM', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['stray spaces', (text) => text.replaceAll('\n', '  \n').replaceAll('=', ' = ').replaceAll(': ', ' :  ')],
  ['quoted values', (text) => text.replace(/(: |=)(.+)/g, '$1"$2"')],
])('files saved with %s mean what the clean ones mean', (_, save) => {
  const saved = Object.fromEntries(Object.entries(CLEAN).map(([name, text]) => [name, save(text)]));
  expect(load(saved)).toEqual(load(CLEAN));
});

test.each([
  ['a full-width equals sign', 'A=1\nSKILLMOE_MODEL＝deepseek\n', /\.env:2: expected NAME=value/],
  ['a misspelt name', '\nSKILLMOE_MODLE=deepseek\n', /\.env:2: .*did you mean SKILLMOE_MODEL/],
])('%s in .env is named by its line', (_, source, message) => {
  expect(() => load({ '.env': source })).toThrow(message);
});
