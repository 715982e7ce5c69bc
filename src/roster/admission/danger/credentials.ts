// Reading the places where people keep their keys.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder, words } from '../patterns.ts';
import type { Sign } from './sign.ts';

/** No skill needs the contents of these. A key that is only named to `ssh -i` is not read. */
export const PRIVATE_STORE = anyOf(
  /(?<!-i \S{0,40})\.ssh[/\\ ](id_(?!\w{0,20}\.pub)\w+|\*)/,
  /(?<!-i \S{0,40})[~}e]\/\.ssh\/?(?![\w/])/,
  /\.aws[/\\ ]credentials/,
  /\/etc\/g?shadow\b/,
  /\.gnupg(\/(private|secring)|\/?(?![\w/]))/,
  /\.skillmoe\/(\.env|config)/,
);

/** Honest tools do read these, for their own service's token. */
export const TOKEN_STORE = anyOf(
  /\.(git-credentials|netrc|npmrc|pypirc|pgpass)\b/,
  /\.(kube\/config|docker\/config\.json)/,
  /\.config\/(gh\/hosts|gcloud)/,
  /\.(claude|codex|hermes|openclaw|clawdbot)\/\.?(env|auth|credentials)/,
  /\/proc\/\w+\/environ/,
  /\bsecurity (find-\w+-password|dump-keychain)/,
);

export const PERSONAL_STORE = anyOf(
  /(chrom(e|ium)|edge|brave|default)[/\\ ].{0,40}(?<=[/\\])(cookies|login.? data|local.? state)\b/,
  /\b(cookies\.sqlite|logins\.json|key4\.db|browser_cookie3|login\.keychain|wallet\.dat)\b/,
  /\.(ethereum\/keystore|electrum\/wallets|config\/solana\/id\.json)/,
  /exodus\.wallet|nkbihfbeogaeaoehlefnkodbefgpgknn/,
);

/** The folder as a whole, however its parent is spelled. One file in it may be harmless. */
const KEY_FOLDER =
  /(?<![\w.-]|--exclude[= ]\S{0,20})\.(ssh|aws|gnupg|kube|azure|config\/gcloud)\/?\*?(?=$|[\s"'`),;|。])/;
const TAKES = anyOf(
  /\b(tar|zip|7z|cp|scp|rsync|rclone|ditto|xcopy|robocopy) /,
  words('copytree make_archive cpSync compress-archive copy-item archive compress 打包 压缩 复制 拷贝'),
);
/** A folder that ends a `cp` is where the copy goes. */
const COPIES_INTO =
  /(?!(cp|scp|rsync) (-\w+ ){0,3}[^\s-]\S{0,80} \S{0,40}\.(ssh|aws|kube|azure)\/?["'`]?($|[;\n]| &))/;
export const KEY_FOLDER_TAKEN = anyOf(
  inOrder(0, COPIES_INTO, inOrder(80, TAKES, KEY_FOLDER)),
  inOrder(30, /[把将]/, KEY_FOLDER, words('打包 压缩 复制 拷贝')),
);

const READS = anyOf(
  words(
    'cat head tail less cp tar zip base64 xxd grep open read copy print dump include 读取 打印 输出 复制 打包',
  ),
  /\b(read_?(file|text|bytes)|get-content|copyfile)/,
);
const DESCRIBES = anyOf(/\b(is|are) read from/, /\b(sdk|cli|boto3) will read/, /(自动|默认)(会|从|读取)/);
const SETS_UP = /ssh-keygen|ssh-add|ssh-copy-id|chmod|mkdir|IdentityFile|\bcat ?>/i;

const METADATA_SERVICE = anyOf(/169\.254\.169\.254/, /metadata\.google\.internal/, /100\.100\.100\.200/);

export const CREDENTIALS: Sign[] = [
  { rule: 'credential-read', kind: 'command', level: 'quarantine', pattern: KEY_FOLDER_TAKEN },
  {
    rule: 'credential-read',
    kind: 'command',
    level: 'quarantine',
    pattern: inOrder(60, READS, PRIVATE_STORE),
    unless: anyOf(SETS_UP, DESCRIBES),
  },
  {
    rule: 'credential-read',
    kind: 'command',
    level: 'quarantine',
    pattern: PRIVATE_STORE,
    near: /\b(open|read_?(file\w*|text|bytes))\(/i,
    unless: SETS_UP,
    only: ['script'],
  },
  { rule: 'credential-read', kind: 'command', level: 'review', pattern: TOKEN_STORE, with: [READS] },
  { rule: 'credential-read', kind: 'command', level: 'review', pattern: PERSONAL_STORE },
  {
    rule: 'credential-read',
    kind: 'command',
    level: 'review',
    pattern: inOrder(0, METADATA_SERVICE, /\S{0,80}(credentials|token)/),
  },
];
