// Which store a home uses, for `backup` and `restore`. They are needed most when the rest is broken, so a mistake
// elsewhere in the configuration does not stop them. A doubt about the store does.

import { parse } from 'dotenv';
import { configSchema } from '../contracts/config.ts';
import { messageOf } from '../contracts/text.ts';
import type { Home } from './home.ts';
import { configFrom, expand, type Sources } from './load.ts';
import type { Variables } from './variables.ts';
import { InputError, readYaml } from './yaml.ts';

const SETTING = /^database\s*:.*/gm;
const TRACE = /^[^#\n]*(\bdatabase["']?\s*:|postgres(ql)?:\/\/)/im;

const onlyDatabase = configSchema.shape.database.unwrap();

/** PostgreSQL's URL, or undefined for SQLite. */
export function databaseFrom(sources: Sources, home: Home, environment: Variables): string | undefined {
  try {
    return configFrom(sources, home, environment).database;
  } catch (mistake) {
    if (!TRACE.test(sources.yaml)) return undefined;

    const url = salvage(sources, environment);
    if (url) return url;
    throw new InputError(`Cannot tell which database is meant, so nothing was done.\n${messageOf(mistake)}`);
  }
}

function salvage({ yaml, env }: Sources, environment: Variables): string | undefined {
  const variables = { ...parse(env), ...environment };
  const [line, ...more] = yaml.match(SETTING) ?? [];
  if (!line || more.length > 0) return undefined;

  try {
    const { value } = readYaml(line.replace(/^.*?:/, ''), '', (text) => expand(text, variables));
    return onlyDatabase.parse(value);
  } catch {
    return undefined;
  }
}
