import { statSync } from 'node:fs';
import { Hono } from 'hono';
import { z } from 'zod';
import { hasPlatform } from '../../app/adapters.ts';
import type { Home } from '../../config/home.ts';
import { type Contact, readContact } from '../../server/contact.ts';
import { listen } from '../../server/server.ts';
import { tryLock } from '../../store/lock.ts';
import { type Check, fail, ok, type Patient, type Result, warn } from './check.ts';

const PATIENCE_MS = 10_000;

const readiness = z.object({
  platforms: z.record(z.string(), z.object({ connected: z.boolean(), problem: z.string().default('') })),
});

/** Whether a process may be connected to the platforms. The lock tells, since a contact file outlives a crash. */
export function isServed(home: Home): boolean {
  const unlock = tryLock(home.lock);
  unlock?.();
  return !unlock && !readContact(home.contact)?.temporary;
}

/** Whether this home's gateway is connected to the platform. Rejects if one runs and does not say. */
export async function holdsSocket(home: Home, platform: string): Promise<boolean> {
  const contact = isServed(home) && readContact(home.contact);
  return Boolean(contact && (await platformsAt(contact.url))[platform]?.connected);
}

async function platformsAt(url: string) {
  const response = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(PATIENCE_MS) });
  return readiness.parse(await response.json()).platforms;
}

export const checkGateway: Check = async (patient) => {
  const { home, w } = patient;
  if (!isServed(home)) return whileStopped(patient);

  const contact = readContact(home.contact);
  const results = contact && (await whileRunning(contact, patient).catch(() => undefined));
  return results ?? [fail(w.doctor.gateway.silent(home.lock))];
};

async function whileRunning({ url, pid }: Contact, { home, config, w }: Patient): Promise<Result[]> {
  const say = w.doctor.gateway;
  const platforms = await platformsAt(url);

  const { feishu, slack, github } = config;
  const unknown = Object.entries({ feishu, slack, github: github?.mode !== 'off' && github }).filter(
    ([name, configured]) => configured && !platforms[name],
  );

  return [
    ok(say.running(url, pid)),
    ...Object.entries(platforms).map(([name, { connected, problem }]) =>
      connected ? ok(say.connected(name)) : fail(say.disconnected(name, problem)),
    ),
    ...unknown.map(([name]) => fail(say.stale(name))),
    ...(unknown.length === 0 && editedSinceStart(home) ? [warn(say.edited)] : []),
  ];
}

/** A gateway reads its settings once, and writes the contact file as it starts. */
function editedSinceStart(home: Home): boolean {
  const writtenAt = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.max(writtenAt(home.config), writtenAt(home.env)) > writtenAt(home.contact);
}

async function whileStopped({ config, w }: Patient): Promise<Result[]> {
  const say = w.doctor.gateway;
  const server = await listen(new Hono(), config.server).catch(() => undefined);
  await server?.close();

  const order = config.feishu?.mode === 'websocket' ? `\n${say.order}` : '';
  return [
    hasPlatform(config) ? warn(say.unheard + order) : ok(say.stopped),
    ...(server ? [] : [fail(say.portTaken(`${config.server.host}:${config.server.port}`))]),
  ];
}
