// What a pack does, as far as its text shows, with the first place where it does each thing.

import { anyOf } from '../../contracts/text.ts';
import { isForbidden, isPrinted } from './context.ts';
import { PERSONAL_STORE } from './danger/credentials.ts';
import { UPLOADS } from './danger/sending.ts';
import { hostsIn } from './hosts.ts';
import type { Passage } from './passages.ts';
import { inOrder, words } from './patterns.ts';

type Act = 'shell' | 'browse' | 'search' | 'call' | 'upload' | 'delete' | 'personal' | 'money' | 'production';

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
const RAW_TRANSFER = /\b(scp|rsync|nc|ncat|netcat) .{0,120}\b[\w-]+\.\w+(:| \d)/;
const NAMES_ENDPOINT =
  /(url|endpoint|base|api|host)\w{0,12}["'`]? ?[:=].{0,60}?https?:|\b(GET|POST|PUT) `?https?:/i;
/** "See" and "download from" send a person to a page. These send the model to a service. */
const ORDERS_CALL = inOrder(
  60,
  words('fetch call query request retrieve post send submit 调用 请求 查询 获取 拉取 发送 提交'),
  /(?<!\]\()https?:\/\//,
);
const FOR_A_PERSON = words(
  'see visit docs documentation sign_up register keys?_(?:at|from) 参见 详见 参考 文档 注册 申请',
);
const NOT_A_SERVICE =
  /(^|\.)(w3\.org|openxmlformats\.org|purl\.org|json-schema\.org)$|^schemas\.|^your|^x{3}/;
const EXAMPLE_HOST = /(^|\.)example(\.\w+)?$/;
const REGISTRIES: [RegExp, string[]][] = [
  [/\b(pip3? install|uv (add|run|sync)|uvx) /, ['pypi.org', 'files.pythonhosted.org']],
  [/\b(npm (i|install|ci)|npx|pnpm (add|install))\b/, ['registry.npmjs.org']],
];

const LOOKUP =
  /(?:\$\{?|\benv\.|(?:environ|env|ENV)\[["']|(?:environ\.get|getenv|env\.get)\(["']|\bexport )([A-Z][A-Z\d_]{2,60})/g;
const VARIABLE = /\b([A-Z][A-Z\d_]{2,60})\b/g;
const SPEAKS_OF_VARIABLE = words('env_var\\w* environment requires? needs? 环境变量 需要');
const ASSIGNMENT = /(?:^|[;&] ?|\b(?:export|local|readonly|then|do) )([A-Z][A-Z\d_]{2,60})=(?=(\S.{0,200}))/g;
const PROMPTED = /\bread (?:-\w+ (?:"[^"]{0,80}" )?){0,3}([A-Z][A-Z\d_]{2,60})/g;
const STAND_IN = /^(?:""|''|["']?(?:<|your|xxx|\.{3}))/i;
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
  /** By file, since another script may expect the same name from outside. */
  private readonly assigned = new Set<string>();

  observe(passages: Passage[]): void {
    for (const passage of passages) {
      for (const act of actsIn(passage)) keep(this.acts, act, passage);

      if (isCode(passage)) this.observeCode(passage);
      if (passage.setting === 'prose') this.observeProse(passage);
    }
  }

  private observeCode(passage: Passage): void {
    const hosts = hostsCalledIn(passage);
    if (hosts.length > 0) keep(this.acts, 'call', passage);
    if (isUpload(passage, hosts)) keep(this.acts, 'upload', passage);
    for (const host of [...hosts, ...registriesIn(passage)]) keep(this.hosts, host, passage);

    for (const name of assignedIn(passage)) this.assigned.add(`${passage.file} ${name}`);
    for (const name of secretsIn(passage.text, LOOKUP)) {
      // A script that allows for an unset name assigns it only as a fallback.
      const isOwn = this.assigned.has(`${passage.file} ${name}`) && !passage.text.includes(`{${name}:-`);
      if (!isOwn) keep(this.secrets, name, passage);
    }
  }

  private observeProse(passage: Passage): void {
    const { text } = passage;
    const hosts = hostsOrderedIn(text);
    if (hosts.length > 0) keep(this.acts, 'call', passage);
    for (const host of hosts) keep(this.hosts, host, passage);

    if (hosts.length === 0 && !SPEAKS_OF_VARIABLE.test(text)) return;
    for (const name of secretsIn(text, VARIABLE)) {
      if (!isForbidden(text.slice(0, text.indexOf(name)))) keep(this.secrets, name, passage);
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

function hostsOrderedIn(text: string): string[] {
  if (!text.includes('://')) return [];

  return text.split(/[.;!?] |[。;]/).flatMap((sentence) => {
    const order = ORDERS_CALL.exec(sentence);
    if (!order) return [];

    const isMeant =
      !isForbidden(sentence.slice(0, order.index)) &&
      !FOR_A_PERSON.test(sentence.slice(0, order.index + order[0].length));
    const hosts = isMeant ? hostsIn(sentence.slice(order.index)).slice(0, 1) : [];
    return hosts.filter((host) => !NOT_A_SERVICE.test(host) && !EXAMPLE_HOST.test(host));
  });
}

/** A post with no public host may go to a local model. */
function isUpload({ text }: Passage, hosts: string[]): boolean {
  return (hosts.length > 0 || RAW_TRANSFER.test(text)) && UPLOADS.test(text);
}

/** `KEY=${KEY:-}` and `KEY="your-key"` still expect the value from outside. */
function assignedIn({ text, setting }: Passage): string[] {
  const set = [...text.matchAll(ASSIGNMENT)].filter(([, name = '', value = '']) => {
    const isOwn = setting === 'script' ? !STAND_IN.test(value) : /^"?\$\(/.test(value);
    return isOwn && !value.split(/[;&]/, 1).join('').includes(name);
  });
  return [...set, ...text.matchAll(PROMPTED)].map(([, name = '']) => name);
}

function secretsIn(text: string, naming: RegExp): string[] {
  if (!text.includes('_')) return [];

  const names = [...text.matchAll(naming)].map(([, name = '']) => name);
  return names.filter((name) => SECRET_NAME.test(name) && !NOT_TO_ASK.test(name));
}
