// Asks each model as a run would, so that whatever the gateway can work around does not fail here.

import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { ModelConfig } from '../../contracts/config.ts';
import { Embedder } from '../../models/embedder.ts';
import { Entry } from '../../models/entry.ts';
import { Fault } from '../../models/faults.ts';
import type { Prompt } from '../../models/provider.ts';
import type { Words } from '../../outbox/wording.ts';
import { type Check, fail, ok, type Patient, type Result, warn } from './check.ts';

const SILENCE_MS = 45_000;
const SYSTEM = 'This is a test of the connection. Do exactly as you are asked.';
const PING = { name: 'ping', description: 'Confirms the connection.', input: z.object({ word: z.string() }) };

export const checkModels: Check = async ({ config, w }) => {
  const groups = [config.models, ...Object.values(config.experts).flatMap(({ models }) => models ?? [])];
  const all = groups.flatMap(({ economy, strong }) => [...economy, ...strong]);
  const distinct = new Map(all.map((model) => [JSON.stringify(model), model]));

  if (all.length === 0) return [warn(w.doctor.model.none)];
  return Promise.all([...distinct.values()].map((model) => checkModel(model, w)));
};

export const checkEmbeddings: Check = async ({ config: { embeddings, timezone }, core, log, w }) => {
  if (!embeddings || core instanceof Error) return [];

  const embedder = new Embedder(core.store.db, embeddings, timezone, log);
  const vectors = await embedder.embed(
    ['ping'],
    { scope: 'trial', author: 'trial' },
    new AbortController().signal,
  );
  return [
    vectors ? ok(w.doctor.model.embeds(embedder.model)) : fail(w.doctor.model.noEmbeddings(embedder.model)),
  ];
};

/** The one that set-up has just put first. */
export function checkFirstModel({ config, w }: Pick<Patient, 'config' | 'w'>): Promise<Result[]> {
  return Promise.all(config.models.economy.slice(0, 1).map((model) => checkModel(model, w)));
}

async function checkModel(config: ModelConfig, w: Words): Promise<Result> {
  const entry = new Entry(config, { now: Date.now, sleep: (ms) => sleep(ms) });
  const ask = (content: string, tools?: Prompt['tools']) =>
    entry.ask({
      prompt: { system: SYSTEM, messages: [{ role: 'user', content }], tools },
      blind: false,
      alone: false,
      silenceMs: SILENCE_MS,
      signal: new AbortController().signal,
      spent: async () => {},
    });

  const reply = await ask('Reply with the word "ready".');
  const call =
    reply instanceof Fault ? reply : await ask('Call the tool `ping` with the word "ready".', [PING]);
  if (call instanceof Fault) return fail(w.doctor.model[causeOf(call)](config.model, call.message));

  const called = call.calls.some(({ tool }) => tool === PING.name);
  return called ? ok(w.doctor.model.ok(config.model)) : fail(w.doctor.model.noTools(config.model));
}

function causeOf({ kind }: Fault) {
  if (kind === 'denied' || kind === 'limited') return kind;
  return kind === 'passing' || kind === 'cut' || kind === 'silent' ? 'down' : 'unfit';
}
