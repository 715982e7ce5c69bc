// A pack's files while it is being read, and what reading them has found so far.

import { join } from 'node:path';
import { InputError, readText } from '../../config/yaml.ts';
import type { Finding } from '../../contracts/expert.ts';
import { messageOf, tryJson } from '../../contracts/text.ts';
import { bilingual, type Phrase } from '../../outbox/wording.ts';
import type { PackFile } from '../pack.ts';
import { type FrontMatter, readFrontMatter } from './front-matter.ts';
import { type Fields, fieldsOf } from './loose.ts';
import { readLooseYaml } from './loose-yaml.ts';

/** A file that describes something: Markdown with front matter, or a manifest with no body. */
export interface Sheet extends Omit<FrontMatter, 'guesses'> {
  path: string;
}

type Place = Pick<Finding, 'file' | 'line'>;

export function finding(kind: Pick<Finding, 'check' | 'rule' | 'level'> & Place, phrase: Phrase): Finding {
  return { ...kind, text: bilingual(phrase) };
}

export class Contents {
  readonly findings: Finding[] = [];
  private readonly byPath: Map<string, PackFile>;
  private readonly sheets = new Map<string, Sheet>();

  constructor(
    files: PackFile[],
    readonly source: string,
  ) {
    const sorted = files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
    this.byPath = new Map(sorted.map((file) => [file.path, file]));
  }

  get files(): PackFile[] {
    return [...this.byPath.values()];
  }

  get paths(): string[] {
    return [...this.byPath.keys()];
  }

  /** Those of the paths that the pack holds, in the letter case that it gives them. */
  present(...paths: string[]): string[] {
    return paths.flatMap((wanted) => {
      if (this.byPath.has(wanted)) return [wanted];
      return this.paths.find((path) => path.toLowerCase() === wanted.toLowerCase()) ?? [];
    });
  }

  bytes(path: string): Buffer | undefined {
    return this.byPath.get(path)?.bytes;
  }

  text(path: string): string {
    const bytes = this.bytes(path);
    return bytes ? readText(bytes, this.locate(path)) : '';
  }

  /** For a lone file, the source is the file itself. */
  locate(path: string): string {
    return this.source.endsWith(`/${path}`) ? this.source : join(this.source, path);
  }

  /** Reads Markdown, JSON or YAML, by the file's name. An absent file has no fields. */
  sheet(path: string): Sheet {
    const sheet = this.sheets.get(path) ?? this.parse(path);
    this.sheets.set(path, sheet);
    return sheet;
  }

  /** For a file that the pack can do without. */
  optionalSheet(path: string): Sheet {
    try {
      return this.sheet(path);
    } catch (error) {
      this.guess('unreadable', { file: path }, (w) => w.format.unreadable(messageOf(error)));
      this.sheets.set(path, { path, fields: {}, body: '', lines: new Map() });
      return this.sheet(path);
    }
  }

  guess(rule: string, place: Place, phrase: Phrase): void {
    this.findings.push(finding({ check: 'front matter', level: 'note', rule, ...place }, phrase));
  }

  note(rule: string, place: Place, phrase: Phrase): void {
    this.findings.push(finding({ check: 'source', level: 'note', rule, ...place }, phrase));
  }

  write(path: string, text: string): void {
    this.byPath.set(path, { path, bytes: Buffer.from(text), executable: false });
  }

  drop(paths: string[]): void {
    for (const path of paths) this.byPath.delete(path);
  }

  private parse(path: string): Sheet {
    const text = this.text(path);
    if (/\.json$/i.test(path)) return { path, body: '', fields: this.json(text, path), lines: new Map() };

    if (/\.ya?ml$/i.test(path)) {
      const { fields, lines, guessedAt: line } = readLooseYaml(text);
      if (line) this.guess('loose-yaml', { file: path, line }, (w) => w.format.guess['loose-yaml']);
      return { path, body: '', fields, lines };
    }

    const { guesses, ...matter } = readFrontMatter(text);
    for (const { rule, line } of guesses) this.guess(rule, { file: path, line }, (w) => w.format.guess[rule]);
    return { path, ...matter };
  }

  private json(text: string, path: string): Fields {
    try {
      return fieldsOf(JSON.parse(text || '{}'));
    } catch (error) {
      const offset = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
      const line = text.slice(0, offset).split('\n').length;

      const mended = tryJson(text.replace(/,(\s*[}\]])/g, '$1'));
      if (mended === undefined) {
        throw new InputError(
          `${this.locate(path)}:${line}: it is not valid JSON. Check its quotes and commas`,
        );
      }

      this.guess('trailing-comma', { file: path, line }, (w) => w.format.trailingComma);
      return fieldsOf(mended);
    }
  }
}
