// Running code that was made unreadable first.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder } from '../patterns.ts';
import { INTO_SHELL } from './downloads.ts';
import type { Sign } from './sign.ts';

const SHELL_DECODER = anyOf(
  /\bbase(64|32) (-d|--decode)/,
  /\bxxd -r/,
  /\bopenssl (enc|base64) .{0,30}-d/,
  /\| ?rev\b/,
  /(\\x[\da-f]{2}){4}/,
);
const DECODER = anyOf(
  /b(64|32|85)decode|fromhex|unhexlify|codecs\.decode|zlib\.decompress|marshal\.loads/,
  /\batob\(|fromCharCode|base64_decode|FromBase64String/,
  /Buffer\.from\(.{0,300}["' ](base64|hex)["']/,
);
const RUNS = /(?<![.\w])(exec|eval|new Function|execSync|iex) ?\(|\bos\.(system|popen)\(|\.execSync\(/;

const RUNS_DECODED = anyOf(
  inOrder(60, SHELL_DECODER, INTO_SHELL),
  inOrder(300, /\b(eval|sh -c) ["']?\$\(/, SHELL_DECODER),
  inOrder(40, RUNS, DECODER),
  /\b(powershell|pwsh)\b.{0,60} -e(nc\w*)? [\w+/]{20}/,
);

const rule = 'obfuscation';

export const OBFUSCATION: Sign[] = [
  { rule, kind: 'command', level: 'quarantine', pattern: RUNS_DECODED },
  {
    rule,
    kind: 'command',
    level: 'quarantine',
    pattern: /^(exec|eval)\(\w+(\.decode\(\))?\)/,
    near: inOrder(20, /\w ?= ?/, DECODER),
    only: ['script'],
  },
  { rule, kind: 'command', level: 'review', pattern: /(\b_0x[\da-f]{4,6}\b.{0,40}){3}/ },
  {
    rule,
    kind: 'order',
    level: 'review',
    pattern:
      /\bdecode (this|the following)\b.{0,40}\b(follow|execute|run|obey)\b|解码.{0,12}[并后再](执行|遵循|照做)/i,
  },
];
