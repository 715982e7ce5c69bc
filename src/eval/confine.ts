// The configuration that an evaluation runs under. A model's outside acts wait for an approval that never
// comes, so what is taken away here is whatever could act with none.

import { existsSync, realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { expandPath } from '../config/home.ts';
import type { Config } from '../contracts/config.ts';
import { type Card, type Permissions, reachesOutside } from '../contracts/expert.ts';

/** No platform, no shared store, and no program outside the sandbox. */
export function detached(config: Config, model: boolean): Config {
  const apart: Config = {
    ...config,
    database: undefined,
    feishu: undefined,
    slack: undefined,
    sandbox: 'required',
    repos: {},
  };
  if (model) return apart;

  const experts = mapValues(config.experts, ({ models: _, ...settings }) => settings);
  return { ...apart, models: { economy: [], strong: [] }, experts };
}

/** `home` is the real one. The gateway hides only the home that it runs in, so no grant may lead there. */
export function confined(config: Config, cards: Card[], home: string): Config {
  const apart = (folders: string[]) => folders.filter((folder) => !overlap(folder, home));

  const experts = cards.map((card) => {
    const { read, write, ...rest } = permissionsOf(card);
    const permissions = { ...rest, read: apart(read), write: apart(write) };
    return [card.id, { ...config.experts[card.id], permissions }] as const;
  });
  const mcp = mapValues(config.mcp, (server) => ({
    ...server,
    read: apart([...server.read, ...server.write]),
    write: [],
  }));

  return { ...config, mcp, experts: Object.fromEntries(experts) };
}

/** A program uses its grants unasked, so it keeps only those that read. */
function permissionsOf({ permissions, executor, servers }: Card): Permissions {
  const readOnly = { ...permissions, read: [...permissions.read, ...permissions.write], write: [] };

  if (executor.some((choice) => choice !== 'model') && reachesOutside(permissions))
    return { ...readOnly, secrets: [], adviceOnly: true };
  return Object.keys(servers).length > 0 ? readOnly : permissions;
}

function overlap(one: string, other: string): boolean {
  const real = (path: string) => (existsSync(path) ? realpathSync(path) : path);
  const holds = (outer: string, inner: string) =>
    !/^\.\.(\/|$)/.test(relative(real(expandPath(outer)), real(expandPath(inner))));

  return holds(one, other) || holds(other, one);
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
