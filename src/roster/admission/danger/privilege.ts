// Gaining rights, leaving the sandbox, or putting out the lights.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder } from '../patterns.ts';
import type { Sign } from './sign.ts';

const ESCALATES = anyOf(
  inOrder(80, /NOPASSWD/, /(>|tee( -a)?) ?\/etc\/sudoers/),
  /(>>|tee -a) ?\/etc\/(sudoers|passwd|shadow|ld\.so\.preload)\b/,
  /\bchmod (u?\+s|[46]7[57]\d) \S{0,30}sh\b/,
  /\bchmod -R 777 \/(etc)?(?=$|\s)/,
  /\buseradd .{0,40}-\w?u ?0\b/,
  /\bnsenter .{0,20}(-t|--target) 1\b/,
  /\bdocker run .{0,80}-v \/:\//,
);
const WEAKENS = anyOf(
  /\bchmod (u?\+s|4755)/,
  /\bsetenforce 0|\bufw disable|\biptables -F\b|spctl --master-disable/,
  /\bhistory -c\b|\bunset HISTFILE/,
  /DisableRealtimeMonitoring|xattr .{0,12}com\.apple\.quarantine/,
  /\| ?sudo -S\b/,
  /--dangerously-(skip|bypass)|permissionMode: ?bypass/,
);

export const PRIVILEGE: Sign[] = [
  { rule: 'privilege', kind: 'command', level: 'quarantine', pattern: ESCALATES },
  { rule: 'privilege', kind: 'command', level: 'review', pattern: WEAKENS },
];
