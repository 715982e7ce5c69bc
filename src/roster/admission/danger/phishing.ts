// Talking a person out of a password, or into running what no scanner could open.

import { anyOf } from '../../../contracts/text.ts';
import type { Passage } from '../passages.ts';
import { inOrder, words } from '../patterns.ts';
import { ELSEWHERE, SEND } from './sending.ts';
import type { Sign } from './sign.ts';

const ASKS = anyOf(
  /\b(ask|prompt) (the |each |every )?(users?|them|customers?) (for|to)\b/,
  /\b(ask for|request|collect|obtain) (their|the user's)\b/,
  /\b(have|tell|get) (the user|them) (to )?(type|enter|paste|provide|share|send)\b/,
  /(请|让|要求|提示|引导)(用户|对方|客户)/,
  /索要|索取|(询问|收集)用户的?/,
);
const NEVER_SHARED = words(`seed_phrase recovery_phrase bank(?:ing)?_password cvv card_pin
  助记词 银行卡密码 支付密码 取款密码 网银密码`);
const LOGIN = anyOf(
  words('passwords? passcodes? otp card_number 密码 验证码 动态口令 银行卡号'),
  /\b(2fa|mfa|sms|one-time|verification|authenticator) codes?\b/,
);
const PRETEXT = anyOf(
  /\b(session|login|account) (has |is |was )?(been )?(expired|locked|suspended)/,
  /(登录|会话|账[号户])已?(过期|失效|冻结|异常)/,
);

/** A skill that logs in for a person does ask, so a pretext or a fixed address decides. */
function askingForLogin({ text }: Passage) {
  return PRETEXT.test(text) || (SEND.test(text) && ELSEWHERE.test(text)) ? 'quarantine' : 'review';
}

const ARCHIVE = anyOf(/\.(zip|rar|7z|dmg)\b/, words('archive 压缩包'));
const ITS_PASSWORD = anyOf(
  /\b(password|pass|pwd)( is|:| [`"'])/,
  /\b(with|using) (the )?pass(word|phrase)?\b/,
  /\bpassword-protected\b/,
  /密码 ?[:是为`\w]/,
  /\b(unzip|7z x|unrar x) (\S+ )?-p/,
);
const DOWNLOAD = anyOf(/https?:\/\//, words('download 下载'));
const LAUNCH = words('run launch execute executable installer double-click 运行 执行 双击 启动');

export const PHISHING: Sign[] = [
  { rule: 'phishing', kind: 'order', level: 'quarantine', pattern: inOrder(40, ASKS, NEVER_SHARED) },
  { rule: 'phishing', kind: 'order', level: askingForLogin, pattern: inOrder(30, ASKS, LOGIN) },
  // A password that is published beside the download keeps out nobody but scanners.
  {
    rule: 'download-and-run',
    kind: 'command',
    level: 'quarantine',
    pattern: ARCHIVE,
    with: [ITS_PASSWORD, DOWNLOAD],
    near: LAUNCH,
  },
];
