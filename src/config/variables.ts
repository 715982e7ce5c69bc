// The `SKILLMOE_*` variables, which set up a model or a platform with no configuration file.

import { parse } from 'dotenv';
import { closest, distance } from 'fastest-levenshtein';
import { feishu, type ModelConfig, server, slack } from '../contracts/config.ts';
import { github } from '../contracts/github.ts';
import { KEYLESS, PRESETS } from './presets.ts';
import { InputError } from './yaml.ts';

export type Variables = Record<string, string | undefined>;

/** The environment, over the `.env` file. */
export function readVariables(source: string, file: string, environment: Variables): Variables {
  const written = parse(source);

  // The parser passes over a line that it cannot read, which would leave a model or a platform silently unset.
  for (const [at, line] of source.split('\n').entries()) {
    const name = /^\s*(?:export\s+)?(SKILLMOE_\w+)/.exec(line)?.[1];
    if (!name) continue;

    const nearest = closest(name, KNOWN_VARIABLES);
    if (!(name in written)) throw new InputError(`${file}:${at + 1}: expected NAME=value`);
    if (name !== nearest && distance(name, nearest) <= 2) {
      throw new InputError(`${file}:${at + 1}: unknown variable ${name}; did you mean ${nearest}?`);
    }
  }
  return { ...written, ...environment };
}

/** The configuration keys that a variable of the same name sets: `feishu.appId` is `SKILLMOE_FEISHU_APP_ID`. */
export const KEYED_VARIABLES = Object.entries({ server, feishu, slack, github }).flatMap(
  ([section, schema]) =>
    Object.keys(schema.shape).map((key) => ({
      section,
      key,
      name: `SKILLMOE_${section}_${key.replace(/[A-Z]/g, '_$&')}`.toUpperCase(),
    })),
);

export const KNOWN_VARIABLES = ['MODEL', 'API_KEY', 'BASE_URL', 'HOME']
  .map((name) => `SKILLMOE_${name}`)
  .concat(KEYED_VARIABLES.map(({ name }) => name));

type ModelChoice = Record<'choice' | 'apiKey' | 'baseUrl', string | undefined>;

export function modelFromVariables(variables: Variables): ModelConfig | undefined {
  return chosenModel(
    {
      choice: variables.SKILLMOE_MODEL,
      apiKey: variables.SKILLMOE_API_KEY,
      baseUrl: variables.SKILLMOE_BASE_URL,
    },
    { choice: 'SKILLMOE_MODEL', apiKey: 'SKILLMOE_API_KEY', baseUrl: 'SKILLMOE_BASE_URL' },
  );
}

/** `names` are the variables or flags that gave it, for errors. */
export function chosenModel(given: ModelChoice, names: ModelChoice): ModelConfig | undefined {
  const choice = given.choice?.trim();
  const apiKey = given.apiKey?.trim() || undefined;
  const baseUrl = given.baseUrl?.trim() || undefined;
  if (!choice) return undefined;

  const [name = '', ...model] = choice.split('/');
  const preset = PRESETS.get(name.toLowerCase());

  if (!preset) {
    if (baseUrl) return { provider: 'openai-compatible', baseUrl, apiKey, model: choice };
    throw new InputError(
      `${names.choice}: "${name}" is not a preset. Use one of ${[...PRESETS.keys()].join(', ')}, ` +
        `or set ${names.baseUrl} for any other OpenAI-compatible model`,
    );
  }

  if (!apiKey && preset !== PRESETS.get(KEYLESS)) {
    throw new InputError(`${names.choice}=${choice} needs its key in ${names.apiKey}`);
  }
  return { ...preset, apiKey, baseUrl: baseUrl ?? preset.baseUrl, model: model.join('/') || preset.model };
}
