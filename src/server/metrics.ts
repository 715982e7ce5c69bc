// Prometheus metrics. Each scrape counts what the store has gained since the last, so nothing on a message's way pays for
// them. `/metrics` has no token: every label is a word of the product's own, never a person, a chat, an expert or a model.

import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Adapter } from '../contracts/adapter.ts';
import { EXPERT_STATES } from '../contracts/expert.ts';
import { moneyOf } from '../models/usage.ts';
import type { Db } from '../store/schema.ts';
import { OPEN_STATES } from '../tasks/states.ts';

type Update = () => Promise<void>;

const SECONDS = [0.1, 0.5, 1, 5, 15, 60, 300, 900, 3600];

/** Counters begin at `startedAt`, as if they had been kept since then. */
export function createMetrics(db: Db, platforms: Adapter[], startedAt: number): () => Promise<Response> {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });

  const make = makerFor(registry);
  const updates = [
    messages(make, db, startedAt),
    runs(make, db, startedAt),
    spend(make, db, startedAt),
    backlog(make, db),
    connections(make, platforms),
  ];

  async function scrape(): Promise<string> {
    for (const update of updates) await update();
    return registry.metrics();
  }

  // Two scrapes at once would count the same rows twice, so they share one.
  let scraping: Promise<string> | undefined;
  return async () => {
    scraping ??= scrape().finally(() => {
      scraping = undefined;
    });
    return new Response(await scraping, { headers: { 'content-type': registry.contentType } });
  };
}

type Maker = ReturnType<typeof makerFor>;

function makerFor(registry: Registry) {
  const about = (name: string, help: string, labelNames: string[] = []) => ({
    name: `skillmoe_${name}`,
    help,
    labelNames,
    registers: [registry],
  });

  return {
    counter: (...what: Parameters<typeof about>) => new Counter(about(...what)),
    gauge: (...what: Parameters<typeof about>) => new Gauge(about(...what)),
    seconds: (...what: Parameters<typeof about>) => new Histogram({ ...about(...what), buckets: SECONDS }),
  };
}

function messages(make: Maker, db: Db, startedAt: number): Update {
  const received = make.counter('messages_total', 'Messages, commands and clicks received', ['platform']);
  let last = 0;

  return async () => {
    const rows = await db
      .selectFrom('inbox')
      .select(({ fn }) => ['platform', fn.countAll().as('count'), fn.max('id').as('newest')])
      .where('id', '>', last)
      .where('created_at', '>=', startedAt)
      .groupBy('platform')
      .execute();

    for (const { platform, count, newest } of rows) {
      received.inc({ platform }, Number(count));
      last = Math.max(last, newest);
    }
  };
}

function runs(make: Maker, db: Db, startedAt: number): Update {
  const ended = make.counter('runs_total', 'Runs that have ended', ['state', 'verdict', 'routed_by']);
  const waited = make.seconds('run_queued_seconds', "From a run's creation to its start");
  const took = make.seconds('run_duration_seconds', "From a run's start to its end, waits included");
  let since = startedAt;

  return async () => {
    const until = Date.now();
    const rows = await db
      .selectFrom('runs')
      .select(['state', 'verdict', 'routed_by', 'created_at', 'started_at', 'ended_at'])
      .where('ended_at', '>=', since)
      .where('ended_at', '<', until)
      .execute();
    since = until;

    for (const { state, verdict, routed_by, created_at, started_at, ended_at } of rows) {
      ended.inc({ state, verdict: verdict ?? 'none', routed_by });
      if (!started_at || !ended_at) continue;

      waited.observe((started_at - created_at) / 1000);
      took.observe((ended_at - started_at) / 1000);
    }
  };
}

function spend(make: Maker, db: Db, startedAt: number): Update {
  const calls = make.counter('model_calls_total', 'Model calls that were answered', ['purpose']);
  const tokens = make.counter('model_tokens_total', 'Tokens used', ['purpose', 'direction']);
  const cost = make.counter('model_cost_total', 'Spend, in the currency of the prices', ['purpose']);
  let last = 0;

  return async () => {
    const rows = await db
      .selectFrom('usage')
      .select(({ fn }) => [
        'purpose',
        fn.countAll().as('count'),
        fn.sum('input_tokens').as('input'),
        fn.sum('output_tokens').as('output'),
        fn.sum('cost').as('spent'),
        fn.max('id').as('newest'),
      ])
      .where('id', '>', last)
      .where('created_at', '>=', startedAt)
      .groupBy('purpose')
      .execute();

    for (const { purpose, count, input, output, spent, newest } of rows) {
      calls.inc({ purpose }, Number(count));
      tokens.inc({ purpose, direction: 'input' }, Number(input));
      tokens.inc({ purpose, direction: 'output' }, Number(output));
      cost.inc({ purpose }, moneyOf(spent));
      last = Math.max(last, newest);
    }
  };
}

/** A state that nothing is in reads 0, so that an alert on it has a series to look at. */
function backlog(make: Maker, db: Db): Update {
  const gauges = [
    ['runs', OPEN_STATES, make.gauge('runs_open', 'Runs that have not ended', ['state'])],
    ['inbox', ['pending'], make.gauge('messages_unanswered', 'Messages with no answer yet', ['state'])],
    ['outbox', ['pending', 'failed'], make.gauge('messages_undelivered', 'Messages not sent', ['state'])],
    ['experts', EXPERT_STATES, make.gauge('experts', 'Experts on the roster', ['state'])],
  ] as const;

  return async () => {
    for (const [table, states, gauge] of gauges) {
      const rows = await db
        .selectFrom(table)
        .select(({ fn }) => ['state', fn.countAll().as('count')])
        .where('state', 'in', states)
        .groupBy('state')
        .execute();

      for (const state of states)
        gauge.set({ state }, Number(rows.find((row) => row.state === state)?.count ?? 0));
    }
  };
}

function connections(make: Maker, platforms: Adapter[]): Update {
  const up = make.gauge('platform_connected', '1 while the platform is connected', ['platform']);
  const reconnections = make.counter('platform_reconnects_total', 'Connections made again', ['platform']);
  const apiCalls = make.counter('platform_calls_total', "Calls to the platform's API", ['platform']);

  return async () => {
    reconnections.reset();
    apiCalls.reset();

    for (const adapter of platforms) {
      const { connected, reconnects, calls } = adapter.status();
      const labels = { platform: adapter.platform };
      up.set(labels, Number(connected));
      reconnections.inc(labels, reconnects);
      apiCalls.inc(labels, calls);
    }
  };
}
