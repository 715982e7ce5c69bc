import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { type Config, configSchema } from '../contracts/config.ts';
import type { Home } from './home.ts';
import { KEYED_VARIABLES, modelFromVariables, readVariables, type Variables } from './variables.ts';
import { conform, InputError, readText, readYaml } from './yaml.ts';

const mapping = z.record(z.string(), z.unknown());

/** The texts of `config.yaml` and `.env`. */
export interface Sources {
  yaml: string;
  env: string;
}

export function readSources(home: Home): Sources {
  const read = (file: string) => (existsSync(file) ? readText(readFileSync(file), file) : '');
  return { yaml: read(home.config), env: read(home.env) };
}

/** Reads `config.yaml` and the variables that override it. Throws an `InputError` for any mistake. */
export function loadConfig(home: Home, environment: Variables): Config {
  return configFrom(readSources(home), home, environment);
}

export function configFrom({ yaml, env }: Sources, home: Home, environment: Variables): Config {
  const variables = readVariables(env, home.env, environment);
  const file = readYaml(yaml, home.config, (value) => expand(value, variables));

  const value = mapping.safeParse(file.value).data;
  if (!value) throw new InputError(`${home.config}: expected keys and values, one "key: value" a line`);

  const overrides = KEYED_VARIABLES.filter(({ name }) => variables[name]?.trim());
  for (const { section, key, name } of overrides) {
    value[section] = { ...mapping.safeParse(value[section]).data, [key]: variables[name] };
  }

  const model = modelFromVariables(variables);
  if (model) value.models = { economy: [model] };

  function locate(path: readonly PropertyKey[]): string {
    if (model && path[0] === 'models') return 'SKILLMOE_BASE_URL';

    // A section that is set up by variables has no line to point at, so name the variable.
    const variable = KEYED_VARIABLES.find(({ section, key }) => section === path[0] && key === path[1]);
    const place = file.locate(path);
    if (variable && (overrides.includes(variable) || place === home.config)) return variable.name;
    return place === home.config && overrides.length > 0
      ? `SKILLMOE_${String(path[0]).toUpperCase()}_*`
      : place;
  }

  return conform(configSchema, { value, locate });
}

export function expand(value: string, variables: Variables): string {
  return value.replace(/\$\{\s*(\w+)\s*\}/g, (_, name: string) => {
    const found = variables[name];
    if (!found)
      throw new Error(`${name} is not set. Set it in the environment, or in the .env beside this file`);
    return found;
  });
}
