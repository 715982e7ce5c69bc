// `config.yaml` and `.env` with changes that are not saved yet. What is tested is what the gateway would read.

import { existsSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { parse } from 'dotenv';
import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  visit,
  YAMLMap,
  YAMLSeq,
} from 'yaml';
import type { Home } from '../../config/home.ts';
import { configFrom, readSources } from '../../config/load.ts';
import { KEYED_VARIABLES, type Variables } from '../../config/variables.ts';
import { InputError, isBlank, readYaml } from '../../config/yaml.ts';
import type { Config } from '../../contracts/config.ts';
import { Refusal } from '../../outbox/wording.ts';
import { withCommentedOut, withVariable } from './env-file.ts';

export type Path = (string | number)[];

const NO_SECTION = 'expected keys and values, one "key: value" a line';
const OWNER_ONLY = 0o600;
const WHOLE_VARIABLE = /^\$\{\s*(\w+)\s*\}$/;

export class Draft {
  private readonly document: Document;
  private env: string;

  constructor(
    private readonly home: Home,
    private readonly environment: Variables,
  ) {
    const { yaml, env } = readSources(home);
    // A file that cannot be parsed is reported as it is at a start, and never written over.
    readYaml(yaml, home.config);

    this.env = env;
    this.document = parseDocument(yaml, { schema: 'failsafe' });
    if (isBlank(this.document.contents))
      this.document.contents = inPlaceOf(this.document.contents, new YAMLMap());
    if (!isMap(this.document.contents)) throw new InputError(`${home.config}: ${NO_SECTION}`);

    // Left alone, `key:` would be written back as an empty string, which is a mistake.
    visit(this.document, {
      Scalar(_, node) {
        if (isBlank(node) && node.value === '') node.value = '~';
      },
    });
  }

  /** Throws an `InputError` for any mistake. */
  get config(): Config {
    try {
      return configFrom({ yaml: this.yaml, env: this.env }, this.home, this.environment);
    } catch (error) {
      // The draft's lines are not those of the file that the person will open.
      throw error instanceof InputError
        ? new InputError(error.message.replace(/(?<=\.yaml):\d+/g, ''))
        : error;
    }
  }

  private get yaml(): string {
    return this.document.toString({ lineWidth: 0 });
  }

  /** As it is written, with no variable read. */
  get(path: Path): unknown {
    return this.document.getIn(path);
  }

  set(path: Path, value: string): void {
    const override = this.overrideOf(path);
    if (override) this.setVariable(override, value);
    this.write(path, value);
  }

  /** The value goes to `.env`, under the name that the key reads already, or else under this one. */
  setSecret(path: Path, name: string, value: string): void {
    const inUse = WHOLE_VARIABLE.exec(String(this.get(path)))?.[1];
    const variable = this.overrideOf(path) ?? inUse ?? this.unused(name);

    this.setVariable(variable, value);
    this.write(path, `\${${variable}}`);
  }

  /** Takes a variable out of force. */
  retire(name: string): void {
    if (this.environment[name]) throw new Refusal((w) => w.setup.overridden(name));
    this.env = withCommentedOut(this.env, name);
  }

  /** The list at this path, made if it is missing, is one item without brackets, or is an alias of another. */
  list(path: Path): YAMLSeq {
    const written = this.document.getIn(path, true);
    if (isSeq(written)) return written;

    const list = new YAMLSeq();
    const shared = isAlias(written) && written.resolve(this.document);
    if (isSeq(shared)) list.items = shared.items.map((item) => (isNode(item) ? item.clone() : item));
    else if (written && !isBlank(written)) list.add(written);

    this.write(path, isBlank(written) ? inPlaceOf(written, list) : list);
    return list;
  }

  /** Secrets first, so that the configuration never names one that is missing. */
  save(): void {
    const { config, env } = this.home;
    if (this.env) replace(env, this.env, OWNER_ONLY);
    replace(config, this.yaml, statSync(config, { throwIfNoEntry: false })?.mode ?? OWNER_ONLY);
  }

  private write(path: Path, value: string | YAMLSeq): void {
    for (let depth = 1; depth < path.length; depth++) {
      const parent = path.slice(0, depth);
      const node = this.document.getIn(parent, true);
      if (isCollection(node)) continue;

      if (node && !isBlank(node))
        throw new InputError(`${this.home.config}: ${parent.join('.')}: ${NO_SECTION}`);
      this.document.setIn(parent, inPlaceOf(node, new YAMLMap()));
    }
    this.document.setIn(path, value);
  }

  private setVariable(name: string, value: string): void {
    const outer = this.environment[name];
    if (outer !== undefined && outer.trim() !== value) throw new Refusal((w) => w.setup.overridden(name));

    const edited = withVariable(this.env, name, value);
    if (edited === undefined) throw new Refusal((w) => w.setup.unwritable(name));
    this.env = edited;
  }

  /** The variable that overrides this key, if it is set. */
  private overrideOf([section, key]: Path): string | undefined {
    const name = KEYED_VARIABLES.find(
      (variable) => variable.section === section && variable.key === key,
    )?.name;
    return name && { ...parse(this.env), ...this.environment }[name]?.trim() ? name : undefined;
  }

  /** This name, or one like it that no other key reads. */
  private unused(name: string, number = 1): string {
    const candidate = number === 1 ? name : `${name}_${number}`;
    return new RegExp(`\\$\\{\\s*${candidate}\\s*\\}`).test(this.yaml)
      ? this.unused(name, number + 1)
      : candidate;
  }
}

/** A new section or list takes over the comments of the blank that it replaces. */
function inPlaceOf<Fresh extends YAMLMap | YAMLSeq>(blank: unknown, fresh: Fresh): Fresh {
  if (isScalar(blank)) fresh.commentBefore = [blank.commentBefore, blank.comment].filter(Boolean).join('\n');
  return fresh;
}

/** All at once, so that a crash leaves the old file. A link to the file stays a link. */
function replace(file: string, text: string, mode: number): void {
  const target = existsSync(file) ? realpathSync(file) : file;
  const next = `${target}.${process.pid}.new`;

  writeFileSync(next, text, { mode });
  renameSync(next, target);
}
