// A tool's arguments: the schema that a model is shown, and the mending of what it sends.

import { z } from 'zod';
import { tryJson } from '../contracts/text.ts';
import type { ToolSpec } from '../contracts/tool.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const converted = new WeakMap<z.ZodType, Schema>();

export function schemaOf({ input, schema }: ToolSpec): Schema {
  const { $schema, ...shown } = schema ?? jsonSchemaOf(input);

  // OpenAI refuses an object that lists no properties, as a tool without arguments may.
  return shown.type === 'object' && !shown.properties ? { ...shown, properties: {} } : shown;
}

function jsonSchemaOf(input: z.ZodType): Schema {
  const schema = converted.get(input) ?? z.toJSONSchema(input, { io: 'input', target: 'draft-7', override });
  converted.set(input, schema);
  return schema;
}

/** zod states the bounds of a safe integer, which cost tokens and tell a model nothing. */
function override({ jsonSchema }: { jsonSchema: Schema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Decodes each JSON string that stands where the schema wants something else. */
export function decode(value: unknown, schema: Schema | Schema[] | boolean | undefined): unknown {
  const forms = formsOf(schema);
  const types: unknown[] = forms.flatMap(({ type }) => type ?? []);

  if (typeof value === 'string') {
    if (types.length === 0 || types.includes('string')) return value;

    const parsed = tryJson(value);
    return parsed === undefined || typeof parsed === 'string' ? value : decode(parsed, schema);
  }

  if (Array.isArray(value)) {
    const items = forms.flatMap((form) => (Array.isArray(form.items) ? [] : formsOf(form.items)));
    return value.map((item) => decode(item, items));
  }
  if (!isRecord(value)) return value;

  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      const wanted = forms.flatMap((form) => formsOf(form.properties?.[key] ?? form.additionalProperties));
      return [key, decode(item, wanted)];
    }),
  );
}

/** An MCP server's schema may be malformed at any depth. */
function formsOf(schema: Schema | Schema[] | boolean | undefined): Schema[] {
  if (Array.isArray(schema)) return schema.flatMap(formsOf);
  if (!schema || typeof schema !== 'object') return [];

  const choices = schema.anyOf ?? schema.oneOf;
  return choices ? formsOf(choices) : [schema];
}
