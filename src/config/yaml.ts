// Reads the files that people write, and reports a mistake by file, line and key.

import { isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { messageOf } from '../contracts/text.ts';
import { decodeText } from './decode.ts';

/** A mistake in something that a person wrote. Its message says where, and what to do. */
export class InputError extends Error {}

export function readText(bytes: Uint8Array, file: string): string {
  try {
    return decodeText(bytes).replace(/\r\n?/g, '\n');
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}; save it as UTF-8`);
  }
}

type Path = readonly PropertyKey[];

interface YamlFile {
  /** Every scalar is a string, and a key with no value is left out. */
  value: unknown;
  /** `FILE:LINE` of the key at this path, or of the nearest one above it. */
  locate(path: Path): string;
}

export function readYaml(source: string, file: string, expand = (value: string) => value): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { schema: 'failsafe', lineCounter, prettyErrors: false });
  const at = (offset = 0) => `${file}:${lineCounter.linePos(offset).line}`;

  const [mistake] = document.errors;
  if (mistake) {
    throw new InputError(
      `${at(mistake.pos[0])}: ${mistake.message}. Indent with spaces, and quote a value that holds : # { or [`,
    );
  }

  visit(document, {
    Pair: (_, { value }) => (isBlank(value) ? visit.REMOVE : undefined),
    Scalar: (role, node) => {
      try {
        if (role !== 'key') node.value = expand(String(node.value));
      } catch (error) {
        throw new InputError(`${at(node.range?.[0])}: ${messageOf(error)}`);
      }
    },
  });

  function locate(path: Path): string {
    if (path.length === 0) return file;

    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) ? at(node.range?.[0]) : locate(path.slice(0, -1));
  }

  return { value: document.toJS() || {}, locate };
}

export function isBlank(node: unknown): boolean {
  return node === null || (isScalar(node) && node.type === 'PLAIN' && /^(|~|null)$/.test(String(node.value)));
}

/** Checks a file against its schema, and throws every mistake at once. */
export function conform<T>(schema: z.ZodType<T>, { value, locate }: YamlFile): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;

  const mistakes = result.error.issues.map((issue) => {
    const place =
      issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    return [locate(place), issue.path.join('.'), issue.message].filter(Boolean).join(': ');
  });
  throw new InputError(mistakes.join('\n'));
}
