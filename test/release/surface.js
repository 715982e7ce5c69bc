// Every name that a user's script, configuration or pack may rest on, read from the product itself. One line each.

import { z } from 'zod';
import { openCore } from '../../src/app/core.ts';
import { buildProgram } from '../../src/cli/program.ts';
import { openHome } from '../../src/config/home.ts';
import { PRESETS } from '../../src/config/presets.ts';
import { KNOWN_VARIABLES } from '../../src/config/variables.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { manifestFields } from '../../src/contracts/expert.ts';
import { reportSchema } from '../../src/contracts/report.ts';
import { silent } from '../support/adapter.js';
import { Feishu } from '../support/feishu.js';
import { gatewayOn } from '../support/gateway.js';
import { printedBy } from './printed.js';

export async function publicSurface() {
  const chat = new Feishu();
  const gateway = await gatewayOn(chat);

  const kinds = {
    cli: commandsOf(buildProgram()),
    chat: await chatCommands(chat),
    route: routesOf(await gateway.api('/openapi.json')),
    metric: matches(await (await fetch(`${gateway.url}/metrics`)).text(), /^# TYPE (skillmoe_\w+ \w+)/gm),
    // An admin's settings for an expert hold every key of expert.yaml, which is listed once.
    config: keysOf(configSchema).filter((key) => !(/^experts\.\*\.(\w+)/.exec(key)?.[1] in manifestFields)),
    'expert.yaml': keysOf(z.object(manifestFields)),
    report: keysOf(reportSchema),
    variable: KNOWN_VARIABLES,
    preset: [...PRESETS.keys()],
    tool: await toolsOf(gateway),
    expert: (await gateway.cli(['expert', 'list', '--json'])).json.experts.map(({ id }) => id),
    ...(await printedBy(gateway)),
    label: await labelsOf(gateway),
  };

  const lines = Object.entries(kinds).flatMap(([kind, names]) => names.map((name) => `${kind} ${name}`));
  return [...new Set(lines)].sort();
}

function matches(text, pattern) {
  return [...text.matchAll(pattern)].map(([, name]) => name);
}

function commandsOf(command, parent = '') {
  const name = `${parent} ${command.name()}`.trim();

  const flags = command.options.flatMap(({ long, short, required, argChoices = [] }) => [
    ...[long, short].filter(Boolean).map((flag) => `${name} ${flag}${required ? ' VALUE' : ''}`),
    ...argChoices.map((choice) => `${name} ${long}=${choice}`),
  ]);
  const operands = command.registeredArguments.flatMap(({ required }, at) => [
    `${name} $${at + 1}`,
    ...(required ? [] : [`${name} $${at + 1} is optional`]),
  ]);

  return [name, ...operands, ...flags, ...command.commands.flatMap((each) => commandsOf(each, name))];
}

async function chatCommands(chat) {
  const ask = async (text) => {
    const after = chat.posts.at(-1);
    await chat.say('admin', text);
    return (await chat.post(/`\//, { after })).text;
  };

  const commands = matches(await ask('/help'), /`(\/[a-z]+)`/g);
  const aboutExperts = await ask('/help experts');
  const names = [
    ...commands,
    ...matches(aboutExperts, /^- `(\/experts [a-z]+)/gm),
    ...matches(aboutExperts, /(--[a-z]+)/g).map((flag) => `/experts ${flag}`),
  ];

  // In a command's usage, what stands for itself is in lower case.
  for (const command of commands) {
    const [usage] = matches(await ask(`/help ${command.slice(1)}`), /`\/[a-z]+([^`]*)`/g);
    names.push(...matches(usage, /(-*[a-z]+)/g).map((word) => `${command} ${word}`));
  }
  return names;
}

async function labelsOf({ url }) {
  const samples = matches(await (await fetch(`${url}/metrics`)).text(), /^(skillmoe_\w+\{.*)\}/gm);
  return samples.flatMap((sample) =>
    matches(sample, /(\w+)="/g).map((label) => `${sample.split('{')[0]} ${label}`),
  );
}

/** Those that a pack may ask for by name. */
async function toolsOf({ home }) {
  const { toolbox, store } = await openCore(openHome(home), configSchema.parse({}), silent);
  await store.close();
  return toolbox.names;
}

function routesOf({ paths, components: { schemas } }) {
  const fields = (label, { content = {} } = {}) =>
    pathsIn(content['application/json']?.schema ?? {}).map((path) => `${label} ${path}`);

  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters, requestBody, responses }]) => {
      const route = `${method.toUpperCase()} ${path}`;
      return [
        route,
        ...parameters
          .flatMap(({ name, schema }) => pathsIn(schema, name))
          .map((name) => `${route} takes ${name}`),
        ...fields(`${route} takes`, requestBody),
        ...fields(`${route} gives`, responses[200]),
      ];
    }),
  );
  return [...operations, ...Object.entries(schemas).flatMap(([name, schema]) => pathsIn(schema, name))];
}

function keysOf(schema) {
  return pathsIn(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }));
}

/** Each key of a JSON schema, and each value that a key may be chosen from. A named schema is only named. */
function pathsIn(schema, path = '') {
  const {
    properties = {},
    additionalProperties: each,
    items,
    anyOf = [],
    oneOf = [],
    allOf = [],
    $ref,
  } = schema;
  const under = (key) => (path ? `${path}.${key}` : key);
  const values = schema.enum ?? ('const' in schema ? [schema.const] : []);

  return [
    ...(path ? [path] : []),
    ...values.map((value) => `${path}=${value}`),
    ...($ref ? [`${path}<${$ref.split('/').at(-1)}>`] : []),
    ...Object.entries(properties).flatMap(([key, inner]) => pathsIn(inner, under(key))),
    ...(each?.type || each?.anyOf ? pathsIn(each, under('*')) : []),
    ...[items ?? [], anyOf, oneOf, allOf].flat().flatMap((inner) => pathsIn(inner, path)),
  ];
}
