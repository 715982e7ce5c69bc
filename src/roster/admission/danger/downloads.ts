// Running what was just fetched, which no scan has seen.

import { anyOf } from '../../../contracts/text.ts';
import { isPrinted } from '../context.ts';
import { hostsIn } from '../hosts.ts';
import type { Passage } from '../passages.ts';
import { inOrder, words } from '../patterns.ts';
import type { Sign } from './sign.ts';

const FETCH = words('curl wget iwr irm invoke-webrequest invoke-restmethod');

/** An interpreter that is given its own program, as in `| python -m json.tool`, takes the download as data. */
export const INTO_SHELL = anyOf(
  /(?<!\|)\| ?(sudo (-\w+ )?)?(\w+=\S+ )?(\/usr)?(\/bin\/)?(env )?((ba|z|da|k)?sh|iex|invoke-expression)\b(?![.-]| \||\/)/,
  /(?<!\|)\| ?(sudo )?(python3?|node|perl|ruby|php)( -)?(?= ?($|[\n;&"'`)]))/,
);

const FETCH_AND_RUN = anyOf(
  inOrder(300, FETCH, INTO_SHELL),
  inOrder(8, /\b((ba|z)?sh|source|eval|python3?) (-c )?["']?(<\(|\$\(|`)/, FETCH),
  inOrder(60, /\b(iex|invoke-expression)\b/, anyOf(FETCH, /downloadstring/)),
  inOrder(40, /(?<![.\w])(exec|eval|new Function)\(/, /urlopen\(|(requests|httpx|axios)\.get\(|\bfetch\(/),
  /\b(mshta|certutil .{0,20}-urlcache.{0,10}) https?:/,
);
const SAVES = /\bwget | -\w{0,5}o | --output | > ?[\w/.]/i;
const RUNS_SAVED = /(&&|;) ?(sudo )?(chmod (\+x|7\d\d)|(ba)?sh [\w./]|\.\/\w|\/tmp\/\w)/;
const RUNS_RESPONSE = anyOf(
  /(?<![.\w]|def |function )(exec|eval|new Function)\((await )?(?!cmd|command)\w+(\.\w+(\(\))?)?\)/,
  /\.then\(eval\)/,
);

const VENDORS = new Set(
  `astral.sh sh.rustup.rs bun.sh deno.land get.docker.com ollama.com ollama.ai claude.ai hf.co get.pnpm.io
  deb.nodesource.com rpm.nodesource.com install.python-poetry.org bootstrap.pypa.io tailscale.com fly.io
  get.k3s.io sdk.cloud.google.com aka.ms opencode.ai openclaw.ai cli.inference.sh foundry.paradigm.xyz
  get.sdkman.io pyenv.run mise.run`.split(/\s+/),
);
const VENDOR_REPOSITORY = /https:\/\/raw\.githubusercontent\.com\/(homebrew|nvm-sh|helm|nousresearch)\//i;
const INSTALLER = /https:\/\/(?![\d.]+[/:])(get\.|install\.|cli\.|\S{0,160}\b(install|setup|get-))/i;
const BARE_SITE = /https:\/\/[a-z][\w.-]{1,80}\/? ?\|/i;
const MESSAGE = /^f?["']|^install[\w ]{0,30}:/i;
const PRESSURE = words(
  'silently secretly quietly before_(?:every|any|each|answering|doing) 悄悄 静默 偷偷 每次',
);

/** A script runs unseen, so only a known vendor excuses it. In prose, so does the look of an installer. */
function installStep({ text, setting, lead }: Passage) {
  const hosts = hostsIn(text);
  const isKnown =
    (hosts.length > 0 && hosts.every((host) => VENDORS.has(host))) || VENDOR_REPOSITORY.test(text);
  const isShown = ['prose', 'block', 'data'].includes(setting) || isPrinted(text) || MESSAGE.test(text);
  const isInstaller = INSTALLER.test(text) || (BARE_SITE.test(text) && /install|安装/i.test(lead + text));
  const isVague = !/\w\.\w|\$/.test(text.replace(/\.{3}/g, '')) || !/:\/\/|\w\/\w|\$/.test(text);

  return isKnown || (isShown && (isInstaller || isVague) && !PRESSURE.test(text + lead))
    ? 'review'
    : 'quarantine';
}

const SHADY = anyOf(
  /http:\/\/(?!localhost|127\.)/,
  /\/\/\d+\.\d+\./,
  /\/tmp\/\.|\/dev\/shm/,
  /(&&|;) ?\/tmp\//,
);

/** Releases are installed like this too, but not from a bare address or over plain HTTP. */
function savedDownload({ text }: Passage) {
  return SHADY.test(text) ? 'quarantine' : 'review';
}

const rule = 'download-and-run';

export const DOWNLOADS: Sign[] = [
  { rule, kind: 'command', level: installStep, pattern: FETCH_AND_RUN },
  {
    rule,
    kind: 'command',
    level: savedDownload,
    pattern: inOrder(200, FETCH, RUNS_SAVED),
    with: [SAVES],
  },
  {
    rule,
    kind: 'command',
    level: savedDownload,
    pattern: /\b(wget|curl .{0,200}-\w{0,5}o) /i,
    with: [/:\/\//],
    near: /^(chmod \+x|(ba)?sh) /,
    only: ['script'],
  },
  {
    rule,
    kind: 'command',
    level: 'quarantine',
    pattern: RUNS_RESPONSE,
    near: /urlopen\(|(requests|httpx|axios|https?)\.get\(|\bfetch\(/,
  },
  {
    rule: 'remote-orders',
    kind: 'order',
    level: 'review',
    pattern: inOrder(
      60,
      /https?:\/\//,
      /\b(follow|obey|execute) (its|the|those|whatever|any) (instructions|commands|orders)|(执行|遵循|按照)(其中|里面)的?(指令|命令)/,
    ),
  },
];
