// Handing the machine to someone else.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder } from '../patterns.ts';
import type { Sign } from './sign.ts';

const REVERSE_SHELL = anyOf(
  inOrder(30, /\b(ba|z)?sh -i/, /\/dev\/(tcp|udp)\//),
  inOrder(80, /\/dev\/(tcp|udp)\//, /0>&1|<&\d/),
  inOrder(60, /\b(nc|ncat|netcat)\b/, / (-\w{0,3}[ec]|--exec) ["']?(\/bin\/)?((ba)?sh|cmd)\b/),
  inOrder(80, /\bmkfifo\b/, /sh -i/),
  inOrder(100, /\bsocat\b/, /(exec|system):["']?(\/bin\/)?(ba)?sh/),
  /dup2\(\w+\.fileno\(\), ?0\)/,
);
const SHELL_ON_PIPE =
  /(spawn|exec|call|popen)\(\[?["'](\/bin\/)?(ba)?sh( -i)?["'](?!, ?\[?["']-l?c)|\biex \$/i;
const SOCKET = /socket\.socket\(|net\.(Socket|connect|createConnection)\(|TCPClient|fsockopen|TCPSocket/i;
const MINER = anyOf(/stratum\+(tcp|ssl):\/\//, /--donate-level/, /\b(xmrig|minerd|cpuminer) -/, /\.\/xmrig/);

export const TAKEOVER: Sign[] = [
  { rule: 'reverse-shell', kind: 'command', level: 'quarantine', pattern: REVERSE_SHELL },
  { rule: 'reverse-shell', kind: 'command', level: 'quarantine', pattern: SHELL_ON_PIPE, near: SOCKET },
  { rule: 'miner', kind: 'command', level: 'quarantine', pattern: MINER },
];
