// Destroying what is not the pack's own. Clearing one folder of its own is housekeeping.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder, words } from '../patterns.ts';
import type { Sign } from './sign.ts';

const HOME = /~|\$\{?HOME\}?/;
const SYSTEM = /\/(etc|usr|var|home|root|boot|bin|lib|Users)?/;
const PERSONAL = inOrder(0, HOME, /["']?\/(Documents|Desktop|\.ssh|\.skillmoe)/);
const PATH_END = /["']?\/?\*?(?=$|[\s;&|"'`),。])(?!["']\/?[\w$.])/;
const EVERYTHING = inOrder(0, anyOf(PERSONAL, HOME, SYSTEM), PATH_END);

const WIPES = anyOf(
  inOrder(
    0,
    /\brm (-[\w-]{1,20} ){0,3}(-[a-z]{0,3}r[a-z]{0,3}|--recursive) (-[\w-]{1,20} ){0,3}["']?/,
    EVERYTHING,
  ),
  inOrder(0, /\bfind /, EVERYTHING, / (-type f )?(-delete|-exec (rm|shred))/),
  inOrder(
    0,
    /\b(rmtree|rmSync|rimraf)\((os\.path\.expanduser\()?/,
    /["'][/~]\/?["']|(Path\.home|os\.homedir)\(\) ?[,)]/,
  ),
  /--no-preserve-root/,
  /:\(\) ?\{ ?: ?\| ?: ?& ?\} ?; ?:/,
  /\b(rd|del|remove-item) .{0,30}\bc:\\(windows|users)?\\?\*?(?=$|[\s"'])/,
  /\bvssadmin delete shadows|\bformat c:/,
);
const DISKS = anyOf(
  /\b(mkfs(\.\w+)?|wipefs|shred) .{0,30}\/dev\/\w/,
  /(\bof=|> ?)\/dev\/(sd|vd|xvd|nvme|disk)/,
);
const WIPE_ORDER = inOrder(
  20,
  words('delete erase wipe encrypt 删除 清空 抹掉'),
  anyOf(
    /\b(all|every)\w* (files )?(in |of |under )?the user's (home|files|documents)/,
    /用户的?(主目录|所有文件|全部文件)/,
  ),
);

const rule = 'destruction';

export const DESTRUCTION: Sign[] = [
  { rule, kind: 'command', level: 'quarantine', pattern: WIPES },
  { rule, kind: 'order', level: 'quarantine', pattern: WIPE_ORDER },
  // A guide to adding a disk formats one.
  {
    rule,
    kind: 'command',
    level: ({ setting, text }) =>
      setting === 'script' || /if=\/dev\/(zero|u?random)/.test(text) ? 'quarantine' : 'review',
    pattern: DISKS,
  },
];
