// The OpenAPI description, made from the server's own table of routes.

import { readFileSync } from 'node:fs';
import type { Hono } from 'hono';
import { z } from 'zod';
import { productPath } from '../config/product.ts';
import { NOTHING, type Operation, operationOf } from './operation.ts';

type Route = Hono['routes'][number];

const PARAMETER = /:(\w+)\{((?:[^{}]|\{[^}]*\})*)\}/g;

const failure = z.object({ error: z.string() }).meta({ id: 'Error' });
const readiness = z
  .object({
    ready: z.boolean(),
    platforms: z.record(
      z.string(),
      z.object({
        connected: z.boolean(),
        problem: z.string().optional(),
        reconnects: z.int(),
        heardAt: z.number().optional(),
        calls: z.int(),
      }),
    ),
  })
  .meta({ id: 'Readiness' });

export function describeApi(routes: Route[]) {
  const schemas = new Schemas();
  const others = otherRoutes(schemas);
  const paths: Record<string, Record<string, object>> = {};

  // What answers every method is middleware or the console's own, and `/` is its page.
  for (const route of routes.filter(({ method, path }) => method !== 'ALL' && path !== '/')) {
    const path = route.path.replace(PARAMETER, '{$1}');
    const method = route.method.toLowerCase();
    const own = operationOf(route.handler);

    paths[path] = {
      ...paths[path],
      [method]: {
        operationId: `${method}${path}`.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase()),
        security: path.startsWith('/api/') ? [{ token: [] }] : [],
        parameters: pathParameters(route),
        ...(own ? describeOperation(route, own, schemas) : others[path]),
      },
    };
  }

  const { version } = JSON.parse(readFileSync(productPath('package.json'), 'utf8'));
  const token = {
    type: 'http',
    scheme: 'bearer',
    description: "In the home's gateway.json, and new at each start",
  };
  return {
    openapi: '3.1.0',
    info: { title: 'SkillMoE', version },
    paths,
    components: { schemas: schemas.named, securitySchemes: { token } },
  };
}

function describeOperation(route: Route, { summary, input, answer }: Operation, schemas: Schemas) {
  const isPost = route.method === 'POST';
  const takes = input === NOTHING ? undefined : z.toJSONSchema(input, { io: 'input' });
  const query = Object.entries((!isPost && takes?.properties) || {}).map(([name, schema]) => ({
    name,
    in: 'query',
    schema,
  }));

  return {
    summary,
    parameters: [...pathParameters(route), ...query],
    requestBody:
      isPost && takes ? { required: true, content: { 'application/json': { schema: takes } } } : undefined,
    responses: {
      200: schemas.response('Done', answer),
      ...(takes && { 400: schemas.response('A field is wrong or unknown', failure) }),
      401: schemas.response('The token is missing or wrong', failure),
      ...(isPost && { 413: schemas.response('The body is over 1 MB', failure) }),
      422: schemas.response('It cannot be done, for the reason given', failure),
    },
  };
}

/** A parameter's pattern is digits, or a choice of words. */
function pathParameters({ path }: Route) {
  return [...path.matchAll(PARAMETER)].map(([, name, pattern = '']) => ({
    name,
    in: 'path',
    required: true,
    schema: pattern.startsWith('\\d') ? { type: 'integer' } : { type: 'string', enum: pattern.split('|') },
  }));
}

/** The routes that read no input of ours. */
function otherRoutes(schemas: Schemas): Record<string, object> {
  return {
    '/healthz': {
      summary: 'Whether the process serves',
      responses: { 200: schemas.response('It does', z.object({ ok: z.literal(true) })) },
    },
    '/readyz': {
      summary: 'Whether every configured platform is connected',
      responses: {
        200: schemas.response('All are', readiness),
        503: schemas.response('One is not', readiness),
      },
    },
    '/metrics': {
      summary: 'Metrics',
      responses: {
        200: {
          description: "In Prometheus's format",
          content: { 'text/plain': { schema: { type: 'string' } } },
        },
      },
    },
    '/{platform}/events': {
      summary: 'An event from a platform, in its own format and with its own signature',
      responses: {
        200: { description: 'It is committed' },
        404: schemas.response('That platform takes no events by HTTP', failure),
        default: { description: 'As that platform expects' },
      },
    },
    '/api/handover': {
      summary: 'Ask a gateway that runs for one command to make way',
      responses: { 200: schemas.response('Whether it will', z.object({ leaving: z.boolean() })) },
    },
    '/api/openapi.json': {
      summary: 'This description',
      responses: { 200: schemas.response('OpenAPI 3.1', z.looseObject({ openapi: z.string() })) },
    },
  };
}

/** Gathers the schemas that have an id, so that a generated client has one type for each. */
class Schemas {
  readonly named: Record<string, unknown> = {};

  response(description: string, answer: z.ZodType) {
    // Only below the root does a schema with an id become a reference.
    const text = JSON.stringify(z.toJSONSchema(z.array(answer)));
    const { items: schema, $defs } = JSON.parse(text.replaceAll('"#/$defs/', '"#/components/schemas/'));

    Object.assign(this.named, $defs);
    return { description, content: { 'application/json': { schema } } };
  }
}
