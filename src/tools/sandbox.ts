// Runs programs with only what their expert was granted. Where that cannot be enforced, it runs none.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { Config } from '../contracts/config.ts';
import { type Phrase, Refusal, type Words } from '../outbox/wording.ts';
import { BARE, bubblewrap, DOOR, type Walls } from './bubblewrap.ts';
import {
  type Exit,
  type LongLived,
  lastLine,
  PATH,
  type Program,
  runToEnd,
  type Started,
  startProgram,
} from './program.ts';
import { openProxy } from './proxy.ts';

export type Launch = (program: Program) => Promise<Exit>;
type Start = (program: LongLived) => Promise<Started>;

/** What a program may reach, besides its workspace and its pack. */
interface Reach extends Pick<Walls, 'own' | 'programs' | 'door'> {
  read: string[];
  write: string[];
  network: string[];
  /** The folders under `write` are only read. */
  adviceOnly?: boolean;
  /** Plain HTTP carries only GET, HEAD and OPTIONS, and a tunnel leads only to port 443. */
  readOnlyNetwork?: boolean;
  /** Has the proxy there even when no host is granted, so that `deniedHosts` tells what was tried. */
  watchNetwork?: boolean;
}

/** So that installing what was missing needs no restart. */
const PROBE_AGAIN_MS = 10_000;

export class Sandbox {
  private probed?: { at: number; problem?: Phrase };

  constructor(
    private readonly mode: Config['sandbox'],
    private readonly home: string,
  ) {}

  /** False with `sandbox: off`, where a program can do whatever the gateway can. */
  get confines(): boolean {
    return this.mode !== 'off';
  }

  /** Why programs are refused here, if they are. A `trusted` one comes with the product, and needs no sandbox. */
  obstacle(trusted = false): Phrase | undefined {
    if (trusted || this.mode === 'off') return undefined;

    if (!this.probed || (this.probed.problem && Date.now() - this.probed.at > PROBE_AGAIN_MS)) {
      this.probed = { at: Date.now(), problem: probe() };
    }
    return this.probed.problem;
  }

  /** For a program that is given its input and run to its end. */
  launcher(walls: Reach, trusted = false): Launch {
    const start = this.starter(walls, trusted);
    return async (program) => runToEnd(await start(program), program);
  }

  /** For a program that is talked to. It lives until it is stopped, its signal aborts or the gateway dies. */
  starter(walls: Reach, trusted = false): Start {
    if (trusted || this.mode === 'off') return async (program) => startProgram(program);

    const { read, write, network, adviceOnly, readOnlyNetwork, watchNetwork, own, programs, door } = walls;
    const folders = adviceOnly ? { read: [...read, ...write], write: [] } : { read, write };

    return async (program) => {
      const obstacle = this.obstacle();
      if (obstacle) throw new Refusal(obstacle);

      const proxy =
        network.length > 0 || watchNetwork || door
          ? await openProxy(network, readOnlyNetwork, door)
          : undefined;
      try {
        const within = bubblewrap({
          ...program,
          ...folders,
          own,
          programs,
          door,
          home: this.home,
          proxy: proxy?.socket,
        });
        const started = startProgram({
          ...program,
          within,
          env: { ...ownLoopback(network, door), ...program.env },
        });

        const ended = started.ended.then(async (ending) => {
          await proxy?.close();
          return { ...ending, deniedHosts: [...(proxy?.denied ?? [])] };
        });
        return { ...started, ended };
      } catch (error) {
        await proxy?.close();
        throw error;
      }
    };
  }
}

/** Unless the host's loopback was granted, `localhost` is the sandbox's own, where a program may serve itself. */
function ownLoopback(grants: string[], door?: string): Record<string, string> {
  const isGranted = grants.some((grant) => /^(localhost|127\.|\[?::1)/i.test(grant));
  const names = [
    ...(isGranted ? [] : ['localhost', '127.0.0.1', '::1']),
    ...(door ? [DOOR.address] : []),
  ].join();
  return names ? { no_proxy: names, NO_PROXY: names } : {};
}

/** Having bubblewrap is not enough, since many systems forbid what it needs. Only running it tells. */
function probe(): Phrase | undefined {
  const refused =
    (fix: (w: Words['sandbox']) => string): Phrase =>
    (w) =>
      w.sandbox.refused(fix(w.sandbox));
  if (process.platform !== 'linux') return refused((w) => w.notLinux);

  const [program = '', ...args] = [...BARE, '--', '/bin/sh', '-c', ':'];
  const { status, error, stderr } = spawnSync(program, args, {
    env: { PATH },
    encoding: 'utf8',
    timeout: 5000,
  });

  if (status === 0) return undefined;
  if (error && 'code' in error && error.code === 'ENOENT') return refused((w) => w.notInstalled);

  const said = lastLine(stderr || error?.message || '');
  if (existsSync('/.dockerenv') || existsSync('/run/.containerenv'))
    return refused((w) => w.inContainer(said));
  return refused((w) =>
    (existsSync('/proc/sys/kernel/apparmor_restrict_unprivileged_userns') ? w.appArmor : w.noNamespaces)(
      said,
    ),
  );
}
