// Installs the gateway as a service of this user, from a template in config/.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import type { Home } from '../../config/home.ts';
import { productPath } from '../../config/product.ts';
import { oneLine } from '../../contracts/text.ts';
import type { Words } from '../../outbox/wording.ts';
import { readContact } from '../../server/contact.ts';
import { fail, ok, type Result } from '../doctor/check.ts';
import { isServed } from '../doctor/gateway.ts';

interface Service {
  name: string;
  template: string;
  file: string;
  quote(value: string, field: string): string;
  /** It may fail, since there may be nothing to stop. */
  stop?: string[];
  start: string[][];
  /** Prints the service's process id, as `PID=1` or `pid = 1`, if it is running. */
  show: string[];
  advice(w: Words['setup']['service']): string[];
}

export function serviceFor(system: NodeJS.Platform, home: Home): Service {
  return system === 'darwin' ? launchd(home) : systemd();
}

function systemd(): Service {
  const systemctl = (...words: string[]) => ['systemctl', '--user', ...words];

  return {
    name: 'systemd',
    template: 'config/skillmoe.service',
    file: join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user/skillmoe.service'),
    // `$` is special only in a command's arguments.
    quote: (value, field) =>
      value.replace(/[\\"]/g, '\\$&').replace(field === 'program' ? /[%$]/g : /%/g, '$&$&'),
    start: [systemctl('daemon-reload'), systemctl('enable', 'skillmoe'), systemctl('restart', 'skillmoe')],
    show: systemctl('show', '--property=MainPID', 'skillmoe'),
    advice: (w) => [w.log('journalctl --user -u skillmoe'), w.linger],
  };
}

function launchd(home: Home): Service {
  const file = join(homedir(), 'Library/LaunchAgents/skillmoe.plist');
  const domain = `gui/${userInfo().uid}`;

  return {
    name: 'launchd',
    template: 'config/skillmoe.plist',
    file,
    quote: (value) => value.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`),
    stop: ['launchctl', 'bootout', domain, file],
    start: [['launchctl', 'bootstrap', domain, file]],
    show: ['launchctl', 'print', `${domain}/skillmoe`],
    advice: (w) => [w.log(`tail ${home.log}`)],
  };
}

/** A file that is there already may have been edited, and is kept. */
export function install(service: Service, home: Home, { setup: { service: w } }: Words): Result {
  // The manager would report a start, and the gateway would then exit for want of the lock.
  const running = isServed(home) && readContact(home.contact);
  if (running && running.pid !== pidOf(service)) return fail(w.occupied(running.pid));

  const { file, stop, start } = service;
  const wasThere = existsSync(file);

  if (!wasThere) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, filledIn(service, home));
  }

  if (stop) run(stop);
  for (const command of start) {
    const problem = run(command);
    if (problem) return fail(w.failed(command.join(' '), problem, file));
  }
  return ok([w.installed(file), ...(wasThere ? [w.kept] : []), ...service.advice(w)].join('\n'));
}

function filledIn({ template, quote }: Service, home: Home): string {
  const fields: Record<string, string | undefined> = {
    node: process.execPath,
    program: productPath('bin/skillmoe.js'),
    home: home.root,
    // A service's own is bare, and would hide the programs that experts need.
    path: process.env.PATH,
  };
  return readFileSync(productPath(template), 'utf8').replace(/\{(\w+)\}/g, (_, field) =>
    quote(fields[field] ?? '', field),
  );
}

function pidOf({ show: [program = '', ...args] }: Service): number {
  const { stdout } = spawnSync(program, args, { encoding: 'utf8' });
  return Number(/pid ?= ?(\d+)/i.exec(stdout ?? '')?.[1]);
}

/** What went wrong, if anything did. */
function run([program = '', ...args]: string[]): string | undefined {
  const { status, error, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? undefined : oneLine(error?.message || stderr || `exit ${status}`, 200);
}
