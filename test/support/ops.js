// An expert with host commands, and a service for it to restart: a file that gets one line for each restart.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, gatewayOn } from './gateway.js';
import { says, startModel } from './model.js';
import { pack } from './packs.js';

const SERVICE = `
  cd "$(dirname "$0")"
  case $1 in
    restart) [ "$2" = broken ] && exit 1; echo "$2" >> restarts; [ "$2" != slow ] || sleep 600 ;;
    status) grep -qx "$2" restarts && echo active ;;
  esac`;

export const together = (...replies) => ({ toolCalls: replies.flatMap(({ toolCalls }) => toolCalls) });

/** Makes these calls, one reply each, whenever it is given a request. Then it says "Finished", and admits any failure. */
export function working(...replies) {
  return ({ messages, last }) => {
    const failed = /Not done|unknown|exited with [1-9]/.test(last);
    const since = messages.findLastIndex(({ role }) => role === 'user');
    return (
      replies[messages.slice(since).filter(({ role }) => role === 'assistant').length] ??
      says(failed ? 'Finished, but the restart failed and was not done.' : 'Finished.')
    );
  };
}

export function opsExpert({ permissions, manifest } = {}) {
  const host = folder({ 'service.sh': SERVICE });
  const service = `sh ${host}/service.sh`;
  const hostCommands = [
    { run: `${service} status {name}`, effect: 'read' },
    { run: `${service} restart {name}`, readBack: `${service} status {name}` },
  ];
  const packs = folder(pack('ops', { permissions: { hostCommands, ...permissions }, ...manifest }));

  const log = join(host, 'restarts');
  const restarts = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
  return { packs, service, restarts };
}

export async function withOps(chat, expert, { config, permissions, manifest, ...options } = {}) {
  const { packs, service, restarts } = opsExpert({ permissions, manifest });
  const model = await startModel({ expert: expert(service) });
  const gateway = await gatewayOn(chat, { packs, config: { ...model.config, ...config }, ...options });

  return { gateway, model, restarts, heard: () => model.requests.expert.at(-1).all };
}
