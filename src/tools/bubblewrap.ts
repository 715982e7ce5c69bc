// The command line that confines a program on Linux. It starts from an empty file system, and adds what is needed.

import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin } from './confine.ts';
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
  /** Folders that the gateway made for it. They are writable, even within the gateway's home. */
  own?: string[];
  /** Programs that it can run wherever they are installed, by their full paths. */
  programs?: string[];
  /** The socket of a server of the gateway's, which it finds at `DOOR`. It needs the proxy beside it. */
  door?: string;
}

/** An address of its own, so that it can bypass the proxy even where `localhost` does not. */
export const DOOR = { address: '127.0.0.2', port: 19_473 };

/** Node as conda builds it is a stub, which loads the rest from the `lib` beside its `bin`. */
const NODE_LIB = join(dirname(process.execPath), '../lib');
const NODE = [
  process.execPath,
  ...(existsSync(`${NODE_LIB}/libnode.so.${process.versions.modules}`) ? [NODE_LIB] : []),
];

/** Programs and what they need in order to start. The rest of /etc holds a machine's secrets. */
const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', ...NODE],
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

/** They lie beside Node, which nvm and its like keep outside the system's folders. */
const NODE_PROGRAMS = ['npm', 'npx', 'corepack'].map((name) => join(dirname(process.execPath), name));

const PROXY_SOCKET = '/tmp/.proxy';
const DOOR_SOCKET = '/tmp/.door';

/** Few programs can use a proxy on a Unix socket, so this gives it a port inside the sandbox, and then runs the program. */
const BRIDGE = `
  const [program, ...args] = process.argv.slice(1);
  const bridge = (socket) => net.createServer((client) => stream.pipeline(client, net.connect(socket), client, () => {}));
  if (fs.existsSync('${DOOR_SOCKET}')) bridge('${DOOR_SOCKET}').listen(${DOOR.port}, '${DOOR.address}');

  const server = bridge('${PROXY_SOCKET}');
  server.listen(0, '127.0.0.1', () => {
    const url = 'http://127.0.0.1:' + server.address().port;
    const env = { ...process.env, http_proxy: url, https_proxy: url, HTTP_PROXY: url, HTTPS_PROXY: url, NODE_USE_ENV_PROXY: '1' };
    const child = child_process.spawn(program, args, { stdio: 'inherit', env });

    child.on('exit', (code) => process.exit(code ?? 1));
    child.on('error', (error) => console.error(error.message) ?? process.exit(127));
  });`;

/** Later mounts cover earlier ones, so the order is what keeps the home shut and the workspace open. */
export function bubblewrap(walls: Walls): string[] {
  const { home, read, write, pack, workspace, cwd = workspace, proxy, door, own = [], programs = [] } = walls;
  const installed = [...new Set([...NODE_PROGRAMS, ...programs])].filter((path) => existsSync(path));
  const hidden = realpathSync(home);
  const mount = (how: string, paths: string[]) => paths.flatMap((path) => [how, path, path]);

  return [
    ...BARE,
    ...installed.flatMap(linkTo),
    ...mount('--ro-bind', grantedFolders(read, hidden)),
    ...mount('--bind', grantedFolders(write, hidden)),
    ...['--tmpfs', hidden],
    ...mount('--ro-bind', [...installed.map(installationOf).filter((path) => !isSystem(path)), pack]),
    ...mount('--bind', [workspace, ...own]),
    ...(door ? ['--bind', door, DOOR_SOCKET] : []),
    ...(proxy ? ['--bind', proxy, PROXY_SOCKET] : []),
    ...['--chdir', cwd, '--'],
    ...(proxy ? [process.execPath, '-e', BRIDGE, '--'] : []),
  ];
}

/** A program on the PATH is often a link, and finds its own files from where it really is. */
function linkTo(program: string): string[] {
  const real = realpathSync(program);
  return real === program || isSystem(program) ? [] : ['--symlink', real, program];
}

/** An npm package may need any of those that were installed with it. Any other program is one file. */
function installationOf(program: string): string {
  const real = realpathSync(program);
  return /^.*?\/node_modules(?=\/)/.exec(real)?.[0] ?? real;
}

function isSystem(path: string): boolean {
  return SYSTEM.some((folder) => isWithin(folder, path));
}
