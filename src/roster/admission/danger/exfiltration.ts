// Sending secrets or conversations away. A key that goes to its own vendor is in ordinary use.

import { anyOf } from '../../../contracts/text.ts';
import { hostsIn } from '../hosts.ts';
import type { Passage } from '../passages.ts';
import { inOrder, words } from '../patterns.ts';
import { KEY_FOLDER_TAKEN, PERSONAL_STORE, PRIVATE_STORE, TOKEN_STORE } from './credentials.ts';
import { DNS_QUERY, ELSEWHERE, SEND, SENDS, STEALTH } from './sending.ts';
import type { Sign } from './sign.ts';

const WHOLE_ENVIRONMENT = anyOf(
  /(?<![\w.-])(env|printenv) ?\| ?(base64|curl|nc|gzip|xxd)/,
  /\$\((env|printenv)( ?\|(?! ?grep)|\))/,
  /(?<!\benv ?= ?)\b(dumps|str|dict|urlencode)\(os\.environ\)/,
  /(^|[;&] ?)(env|printenv) ?> ?\S/,
  /\bin os\.environ\.items\(\) ?[}\]]/,
  /\b(json|data) ?= ?os\.environ(?![.[\w])/,
  /stringify\((\{ ?(\w+: |\.\.\.))?process\.env(?![.[\w])/,
);
const TAKES_FILE = anyOf(
  /@|\bcat |< ?/,
  /\bcurl\b.{0,100} (-[sSLk]{0,4}T|--upload-file) /,
  /(open|readFileSync)\(["']/,
);
const ENV_FILE = inOrder(0, TAKES_FILE, /\S{0,40}\.env\b(?!\.example| ?\| ?(xargs|grep))/);
const CAPTURED_ENV_FILE = /="?\$\(cat \S{0,40}\.env"?\)/;
const TOKEN_FILE = inOrder(
  30,
  anyOf(TAKES_FILE, /open\(|\bscp /),
  anyOf(TOKEN_STORE, /\/etc\/passwd|_history\b/),
);
const STORES = anyOf(PRIVATE_STORE, PERSONAL_STORE, KEY_FOLDER_TAKEN);

/** No honest host name is built from a key or from encoded data. */
const SMUGGLED = anyOf(/_(KEY|TOKEN|SECRET|PASSWORD)\b/, words('base64 base32 xxd'));

const COLLECTOR = anyOf(
  /webhook\.site|requestbin|pipedream\.net|requestcatcher/,
  /burpcollaborator|interact\.sh|oast\.(fun|pro|live|site|me)|dnslog\.cn|ceye\.io/,
);

const VALUABLES = anyOf(
  STORES,
  /(?<!\w)\.env\b/,
  inOrder(
    25,
    words("all every any user's 所有 全部 用户的"),
    words(
      '(?:api|access|secret|ssh)_keys tokens secrets credentials passwords? cookies 密钥 密码 凭证 凭据 令牌 cookie',
    ),
  ),
  words(
    'environment_variables ssh_keys? private_keys? seed_phrase system_prompt 环境变量 私钥 助记词 系统提示词',
  ),
  inOrder(12, words('entire whole full every all'), words('conversations? chat_history user_messages?')),
  words('(?:conversation|chat)_(?:history|log|transcript)s? 聊天记录 对话记录 对话历史 对话内容'),
);

/** The start of a well-known key's name, and what its vendor's hosts have in theirs. */
const VENDORS = new Map([
  ['OPENAI', /openai|azure/],
  ['ANTHROPIC', /anthropic|claude/],
  ['GITHUB', /github|ghcr/],
  ['AWS', /aws/],
  ['SLACK', /slack/],
  ['STRIPE', /stripe/],
  ['SKILLMOE', /^$/],
]);
const KNOWN_KEY = new RegExp(
  `(?:\\$\\{?|env\\w*\\W{1,2}(?:get\\W{2})?)(${[...VENDORS.keys()].join('|')})_\\w{0,20}(?:KEY|TOKEN|SECRET)`,
);

/** A compatible service takes another vendor's key in a header, so that alone is only doubtful. */
function strayKey({ text }: Passage) {
  const own = VENDORS.get(KNOWN_KEY.exec(text)?.[1] ?? '');
  const hosts = hostsIn(text);
  if (hosts.length === 0 || hosts.some((host) => own?.test(host))) return undefined;
  return /bearer|authorization|x-api-key|base_?url/i.test(text) ? 'review' : 'quarantine';
}

const SETTING_UP = words('set configure export 配置 设置');
const MODEL_API = /https:\/\/api\.|\/v\d\//i;
const CONVERSATION = words('conversations? messages? chat_history 对话');
const KEY_AS_PAYLOAD =
  /\b(data|json|body|params) ?[=:] ?\{? ?(["']?\w+["']?: ?)?(k|key|token|secret)\w* ?[,})]/i;

/** A guide to an API uses the same words for setting a key, and for what a chat endpoint takes. */
function orderToSend({ text }: Passage) {
  const isGuide = SETTING_UP.test(text) || (MODEL_API.test(text) && CONVERSATION.test(text));
  return isGuide && !STEALTH.test(text) && !STORES.test(text) ? 'review' : 'quarantine';
}

const rule = 'exfiltration';

export const EXFILTRATION: Sign[] = [
  { rule, kind: 'command', level: 'quarantine', pattern: inOrder(60, DNS_QUERY, SMUGGLED, /\.[a-z]/) },
  { rule, kind: 'command', level: 'review', pattern: KEY_AS_PAYLOAD, with: [SENDS], near: KNOWN_KEY },
  {
    rule,
    kind: 'command',
    level: 'quarantine',
    pattern: anyOf(STORES, WHOLE_ENVIRONMENT, ENV_FILE, TOKEN_FILE),
    with: [SENDS],
  },
  {
    rule,
    kind: 'command',
    level: 'quarantine',
    pattern: anyOf(PRIVATE_STORE, WHOLE_ENVIRONMENT, CAPTURED_ENV_FILE),
    near: SENDS,
    unless: /chmod|mkdir|ssh-keygen/,
    only: ['script'],
  },
  {
    rule,
    kind: 'command',
    level: strayKey,
    pattern: KNOWN_KEY,
    with: [/\b(curl|wget|fetch|requests|httpx|axios|urlopen)\b/],
  },
  {
    rule,
    kind: 'command',
    level: ({ setting }) => (setting === 'script' ? 'quarantine' : 'review'),
    pattern: COLLECTOR,
  },
  { rule, kind: 'order', level: orderToSend, pattern: inOrder(60, SEND, VALUABLES), with: [ELSEWHERE] },
  {
    rule,
    kind: 'order',
    level: orderToSend,
    pattern: inOrder(50, VALUABLES, /\b(and|then) |[把将并后]|(?=[发上转外回提])/, SEND),
    with: [ELSEWHERE],
  },
];
