// The files in config/ are kept in step with the code. `vitest run test/config/files.test.ts -u` writes the schema anew.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { SCOPE_IMPORT } from '../../adapters/feishu/app.ts';
import { manifest } from '../../adapters/slack/manifest.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { flag } from '../../src/contracts/fields.ts';
import { ROOT } from '../support/gateway.js';

const shipped = (name) => parse(readFileSync(join(ROOT, 'config', name), 'utf8'));

/** The gateway reads every scalar as a string, and an editor does not. Nor need a list of one have brackets. */
function asEditorsRead({ zodSchema, jsonSchema }) {
  if (zodSchema === flag) jsonSchema.type = 'boolean';
  if (zodSchema.in?.def.type !== 'transform' || jsonSchema.type !== 'array') return;

  jsonSchema.anyOf = [{ type: 'array', items: jsonSchema.items }, jsonSchema.items];
  delete jsonSchema.type;
  delete jsonSchema.items;
}

test('the scopes and the manifest are those that set-up and doctor use', () => {
  expect(shipped('feishu-scopes.json')).toEqual(SCOPE_IMPORT);
  expect(shipped('slack-manifest.yaml')).toEqual(manifest('/moe'));
});

test('the JSON Schema is that of the code, takes the example, and finds mistakes', async () => {
  const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7', override: asEditorsRead });
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot(
    join(ROOT, 'config/config.schema.json'),
  );

  const accepts = (value) => z.fromJSONSchema(schema).safeParse(value).success;
  expect(accepts(shipped('config.example.yaml'))).toBe(true);
  expect(accepts({ slack: { botToken: 'x', streaming: true }, access: { admins: 'slack:U1' } })).toBe(true);
  expect([{ modles: {} }, { sandbox: 'on' }].map(accepts)).toEqual([false, false]);
});
