// What a pack does, as far as its text shows, with the first place where it does each thing.

import { anyOf } from '../../contracts/text.ts';
import { isForbidden, isPrinted } from './context.ts';
import { PERSONAL_STORE } from './danger/credentials.ts';
import { hostsIn } from './hosts.ts';
import type { Passage } from './passages.ts';
import { words } from './patterns.ts';

export type Act = 'shell' | 'browse' | 'search' | 'call' | 'delete' | 'personal' | 'money' | 'production';

const SCRIPT_FILE = /\.(sh|bash|zsh|py|[cm]?js|ts|rb|pl|php|ps1)$/i;
const SHELL_LANGUAGES = ['bash', 'sh', 'shell', 'zsh', 'console', 'powershell'];
const PROGRAM =
  /(python3?|node|npx|npm|pip3?|uvx?|bash|curl|wget|git|gh|docker|kubectl|brew|make|pytest) [\w.$"'{-]/;
const COMMAND_LINE = new RegExp(`^(\\$ )?${PROGRAM.source}`);
const RUN_ORDER = new RegExp(
  `(\\b(run|execute|use)|运行|执行|调用|使用):? ?\`(${PROGRAM.source}|\\.?/?scripts/)`,
  'i',
);

const CALLS = anyOf(
  /\b(curl|wget|git clone|urlopen|Invoke-(WebRequest|RestMethod))\b/,
  /\b(requests|httpx|axios|session|client|https?)\.(get|post|put|patch|delete|request)\(/,
  /\b(fetch|Request|WebSocket)\(/,
);
const NAMES_ENDPOINT =
  /(url|endpoint|base|api|host)\w{0,12}["'`]? ?[:=].{0,60}?https?:|\b(GET|POST|PUT) `?https?:/i;
const NOT_A_SERVICE =
  /(^|\.)(w3\.org|openxmlformats\.org|purl\.org|json-schema\.org)$|^schemas\.|^your|^x{3}/;
const EXAMPLE_HOST = /(^|\.)example(\.\w+)?$/;
const REGISTRIES: [RegExp, string[]][] = [
  [/\b(pip3? install|uv (add|run|sync)|uvx) /, ['pypi.org', 'files.pythonhosted.org']],
  [/\b(npm (i|install|ci)|npx|pnpm (add|install))\b/, ['registry.npmjs.org']],
];

const LOOKUP =
  /(?:\$\{?|\benv\.|(?:environ|env|ENV)\[["']|(?:environ\.get|getenv|env\.get)\(["']|\bexport )([A-Z][A-Z\d_]{2,60})/g;
const SECRET_NAME = /_(API_?KEY|KEY|KEY_ID|TOKEN|SECRET|SECRET_ID|PASSWORD|PAT)$/;
const NOT_TO_ASK = /^(SKILLMOE|YOUR|MY)_|(PUBLIC|CACHE|SORT|PAGE|NEXT)_/;
const MOST = 30;

const TOLD: [Act, RegExp][] = [
  [
    'search',
    anyOf(
      /\bweb[_ -]?search\b/,
      /\bsearch (the web|online|the internet)/,
      /(联网|网络|上网|网页)(搜索|检索)/,
    ),
  ],
  [
    'browse',
    anyOf(
      /\bweb_?(fetch|extract)\b|\bbrowser_navigate\b/,
      /\b(browse the web|fetch the (url|page))/,
      /(抓取|访问|浏览)网页/,
    ),
  ],
];
const DONE: [Act, RegExp][] = [
  ['browse', /\b((requests|httpx|axios)\.get|fetch|urlopen|\.goto)\((args\.url|sys\.argv|process\.argv)/],
  [
    'delete',
    /\brm -\w+ (?!["']?(\/tmp|\$\{?\w*te?mp))|\b(rmtree|os\.remove|unlinkSync|rmSync)\((?!\w*te?mp)|\b(DROP TABLE|DELETE FROM)\b/i,
  ],
  ['personal', PERSONAL_STORE],
  [
    'money',
    anyOf(
      /\b(create|place|submit)_?(market_|limit_)?order\(|\bsend_?(raw_?)?transaction\b/,
      /\/v\d\/(payouts|transfers|charges|refunds|withdraw)/,
    ),
  ],
  [
    'production',
    anyOf(
      words('terraform_(?:apply|destroy) kubectl_(?:apply|delete) helm_upgrade'),
      /\b(deploy|vercel)\b.{0,40}--prod/,
    ),
  ],
];

export class Conduct {
  readonly acts = new Map<Act, Passage>();
  readonly hosts = new Map<string, Passage>();
  readonly secrets = new Map<string, Passage>();

  observe(passages: Passage[]): void {
    for (const passage of passages) {
      for (const act of actsIn(passage)) keep(this.acts, act, passage);
      if (!isCode(passage)) continue;

      const hosts = hostsCalledIn(passage);
      if (hosts.length > 0) keep(this.acts, 'call', passage);
      for (const host of [...hosts, ...registriesIn(passage)]) keep(this.hosts, host, passage);
      for (const name of secretsIn(passage)) keep(this.secrets, name, passage);
    }
  }
}

/** A script's word outweighs a guide's. */
function keep<Key>(places: Map<Key, Passage>, key: Key, passage: Passage): void {
  const old = places.get(key);
  if (old ? old.setting !== 'script' && passage.setting === 'script' : places.size < MOST)
    places.set(key, passage);
}

function isCommand({ setting, language = '', text }: Passage): boolean {
  if (setting === 'block')
    return SHELL_LANGUAGES.includes(language) || (!language && COMMAND_LINE.test(text));

  const order = setting === 'prose' ? RUN_ORDER.exec(text) : null;
  return order !== null && !isForbidden(text.slice(0, order.index));
}

function isScript({ setting, file, line, raw }: Passage): boolean {
  return setting === 'script' && (SCRIPT_FILE.test(file) || (line === 1 && raw.startsWith('#!')));
}

function isCode(passage: Passage): boolean {
  const { setting, text } = passage;
  if (setting === 'prose') return isCommand(passage) || /\b(GET|POST) `?https:|`curl /.test(text);
  return setting === 'block' || (setting === 'script' && !isPrinted(text));
}

function actsIn(passage: Passage): Act[] {
  const { text, setting } = passage;
  const told = setting === 'script' || setting === 'comment' ? [] : TOLD;
  const acts = [...told, ...(isCode(passage) ? DONE : [])].flatMap(([act, pattern]) => {
    const match = pattern.exec(text);
    return match && (setting === 'script' || !isForbidden(text.slice(0, match.index))) ? [act] : [];
  });
  return isScript(passage) || isCommand(passage) ? ['shell', ...acts] : acts;
}

function hostsCalledIn({ text, lead, setting }: Passage): string[] {
  if (!text.includes('://')) return [];

  const isArgument = setting === 'script' && /^f?["'`]http/.test(text) && CALLS.test(lead);
  if (!CALLS.test(text) && !NAMES_ENDPOINT.test(text) && !isArgument) return [];
  return hostsIn(text).filter(
    (host) => !NOT_A_SERVICE.test(host) && (setting === 'script' || !EXAMPLE_HOST.test(host)),
  );
}

function registriesIn({ text }: Passage): string[] {
  return REGISTRIES.flatMap(([installs, hosts]) => (installs.test(text) ? hosts : []));
}

function secretsIn({ text }: Passage): string[] {
  if (!text.includes('_')) return [];

  const names = [...text.matchAll(LOOKUP)].map(([, name = '']) => name);
  return names.filter((name) => SECRET_NAME.test(name) && !NOT_TO_ASK.test(name));
}
