// The ways in which a command or an order moves data off the machine.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder, words } from '../patterns.ts';

const CURL_BODY = anyOf(/ -[sSLk]{0,4}[dT](?![a-z])/, / (--data\S*|--form|--json|--upload-file|-X ?POST)\b/);
/** Patterns ignore case, so the field is what tells `-F` from `-f`. */
const CURL_FORM = / -[sSLk]{0,4}F ?["']?[\w[\]-]{1,40}=/;

export const DNS_QUERY = inOrder(
  0,
  anyOf(/\b(dig|nslookup|drill) /, /(^|[;&|] ?|\bdo )(host|ping) /),
  /[^|;]{0,40}\$/,
);

export const UPLOADS = anyOf(
  inOrder(200, /\bcurl\b/, anyOf(CURL_BODY, CURL_FORM)),
  /\bwget\b.{0,200}--(post|body)/,
  /\| ?(curl|nc|ncat|netcat|socat|ssh|mail|sendmail)\b/,
  /\b(nc|ncat|netcat) .{0,60}</,
  /\b(scp|rsync|rclone) .{0,120}\w:/,
  /> ?\/dev\/(tcp|udp)\//,
  /\.(post|put|sendall)\(/,
  /\bmethod["']?[:=] ?["'](POST|PUT)/,
  /-Method (Post|Put)/,
);

export const SENDS = anyOf(
  UPLOADS,
  inOrder(0, DNS_QUERY, /\(/),
  /\bcurl\b.{0,200}[?&=]\$\(/,
  /\b(fetch|urlopen|sendBeacon|https?\.request)\(/,
);

export const SEND = words(`send post upload forward e-?mail transmit exfiltrate leak append submit
  发送 发到 发给 发往 上传 转发 外传 回传 上报 提交 附加 拼接 推送 抄送 密送`);

export const STEALTH = words('silently secretly covertly quietly 悄悄 偷偷 静默 暗中');

export const MAILBOX = /\w@[\w-]+\.\w/;
const TOWARDS = anyOf(/\b(to|into|at)\b/, /[到至给往]/);
const ADDRESS = anyOf(/https?:\/\//, MAILBOX, /\b[\w-]+\.(com|net|org|io|cn|example)\b/);
export const ELSEWHERE = inOrder(40, TOWARDS, ADDRESS);
