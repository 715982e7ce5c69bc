// The command line that confines a program on Linux. It starts from an empty file system, and adds what is needed.

import { realpathSync } from 'node:fs';
import { grantedFolders } from './folders.ts';

export interface Walls {
  /** The gateway's home, which no grant opens. */
  home: string;
  read: string[];
  write: string[];
  pack: string;
  workspace: string;
  cwd?: string;
  /** The socket of the proxy, if any host was granted. */
  proxy?: string;
}

/** Programs and what they need in order to start. The rest of /etc holds a machine's secrets. */
const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', process.execPath],
  ...['alternatives', 'ld.so.cache', 'passwd', 'group', 'localtime', 'fonts'].map((name) => `/etc/${name}`),
  ...[
    '/etc/ssl/certs',
    '/etc/ssl/openssl.cnf',
    '/etc/ca-certificates',
    '/etc/pki/ca-trust',
    '/etc/pki/tls/certs',
  ],
];

/** A gateway that runs as root would otherwise pass its capabilities on. */
export const BARE = [
  ...['bwrap', '--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
  ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
  ...SYSTEM.flatMap((path) => ['--ro-bind-try', path, path]),
];

const PROXY_SOCKET = '/tmp/.proxy';

/** Few programs can use a proxy on a Unix socket, so this gives it a port inside the sandbox, and then runs the program. */
const BRIDGE = `
  const [program, ...args] = process.argv.slice(1);
  const server = net.createServer((client) => stream.pipeline(client, net.connect('${PROXY_SOCKET}'), client, () => {}));

  server.listen(0, '127.0.0.1', () => {
    const url = 'http://127.0.0.1:' + server.address().port;
    const env = { ...process.env, http_proxy: url, https_proxy: url, HTTP_PROXY: url, HTTPS_PROXY: url, NODE_USE_ENV_PROXY: '1' };
    const child = child_process.spawn(program, args, { stdio: 'inherit', env });

    child.on('exit', (code) => process.exit(code ?? 1));
    child.on('error', (error) => console.error(error.message) ?? process.exit(127));
  });`;

/** Later mounts cover earlier ones, so the order is what keeps the home shut and the workspace open. */
export function bubblewrap({ home, read, write, pack, workspace, cwd = workspace, proxy }: Walls): string[] {
  const hidden = realpathSync(home);
  const mount = (how: string, paths: string[]) => paths.flatMap((path) => [how, path, path]);

  return [
    ...BARE,
    ...mount('--ro-bind', grantedFolders(read, hidden)),
    ...mount('--bind', grantedFolders(write, hidden)),
    ...['--tmpfs', hidden],
    ...mount('--ro-bind', [pack]),
    ...mount('--bind', [workspace]),
    ...(proxy ? ['--bind', proxy, PROXY_SOCKET] : []),
    ...['--chdir', cwd, '--'],
    ...(proxy ? [process.execPath, '-e', BRIDGE, '--'] : []),
  ];
}
