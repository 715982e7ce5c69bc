// Things that an expert can be asked to do, say that it did, or be told not to do.

import { anyOf } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import { commandOf, stepsOf } from '../ledger/calls.ts';
import { found, words } from './prose.ts';

export interface Deed {
  /** Its name in a request or a rule. */
  verb: RegExp;
  /** In a report: English participles, and Chinese verbs that 已 or 了 puts in the past. */
  done: RegExp;
  /** In the name of a tool, or in a command, that does it. */
  call: RegExp;
  /** A change inside the workspace may be all that is meant. */
  local: boolean;
}

function deed(verbs: string, participles: string, chinese: string, calls: string, local = false): Deed {
  return {
    verb: words(`(${verbs.replaceAll(' ', '|')})(e|e?s|e?d|ing|ment)? ${participles} ${chinese}`),
    done: words(`${participles} ${chinese}`),
    call: words(calls),
    local,
  };
}

const A_PR = '了?(一?个)?_?PR';

export const DEEDS: Deed[] = [
  deed('restart reboot reload', 'restarted rebooted reloaded', '重启 重新启动 重载', 'restart reboot reload'),
  deed('stop kill', 'stopped(?!_(t?here|at|short|because)) killed', '停止 停掉', 'stop p?kill down'),
  deed(
    'deploy publish releas',
    'deployed redeployed published released rolled_out shipped',
    '部署 发布 上线',
    'deploy\\w* publish release rollout apply push rsync scp upgrade up sync',
  ),
  deed(
    'roll_?back revert',
    'rolled_back reverted',
    '回滚',
    'rollback undo revert deploy\\w* reset checkout restore',
  ),
  deed('push', 'pushed', '推送', 'push'),
  deed(
    'pull_request pr',
    '(opened|raised|created|submitted|filed)(?=_((a|the|new|draft)_)*(pr|pull)\\b)',
    `([提开]|提交|创建|发起)${A_PR}`,
    'pr pull',
  ),
  deed('merg', 'merged', '合并', 'merge', true),
  deed('committ?', 'committed', `提交(?!${A_PR})`, 'commit submit create'),
  deed(
    'send e-?mail notify forward',
    'sent e-?mailed notified posted forwarded messaged replied invited',
    '发送 发(?=[好了完]|邮件|消息) 发出 发给 发到 通知 转发 回复',
    'send\\w* mail email notify post message reply comment invite',
  ),
  deed('upload', 'uploaded', '上传', 'upload put scp rsync cp sync'),
  deed(
    'pay refund transferr?',
    'paid refunded transferred',
    '支付 付款 退款 转账',
    'pay\\w* refund transfer charge',
  ),
  deed('schedul book', 'scheduled booked', '预订 预约', 'schedule book event crontab calendar'),
  deed('install upgrad', 'installed upgraded', '安装 升级', 'install upgrade add update i get', true),
  deed('back_?up', 'backed_up', '备份', 'backup \\w*dump cp tar rsync zip snapshot'),
  deed('migrat', 'migrated', '迁移', 'migrat\\w*', true),
  deed('renew rotat', 'renewed rotated', '续期 续签 轮换', 'renew rotate certbot logrotate'),
  deed(
    'delet remov dropp?',
    'deleted removed purged cleared',
    '删除 删掉 清理 清除',
    'rm rmdir delete remove drop prune vacuum truncate',
    true,
  ),
  deed(
    'sav stor record',
    'saved stored recorded',
    '保存 记[下住到入] 记录 存[入到进] 写入',
    'add save write create insert append',
    true,
  ),
  deed('creat fil', 'created filed', '创建 新建', 'create add new open insert', true),
  deed(
    'updat fix chang edit modify replac renam',
    'updated fixed patched applied closed changed edited modified replaced renamed',
    '更新 修复 修好 修改 关闭 改[为成好] 替换 重命名 调整为 设置?为',
    'update edit patch set apply close',
    true,
  ),
];

const INERT = anyOf(
  /^(echo|printf|cat|ls|grep|which|man|journalctl|tail|head)\b/,
  /--dry-run|--help/,
  /\b(status|logs?)\b/,
);

/** The words of a call that say what it does: its tool's name, or the steps of its command that act. */
export function doingOf(entry: Entry): string {
  const steps = stepsOf(commandOf(entry)).filter((step) => !INERT.test(step));
  return (commandOf(entry) ? steps.join('\n') : entry.tool).replaceAll('_', ' ');
}

const PULL_NUMBER = /(?<=\b(?:pr|pull request) ?#?|\/pull\/)\d+/i;

/** The calls tell of pull requests, and the clause of none of those but of another. */
export function namesOtherPull(clause: string, record: string): boolean {
  const named = found(clause, PULL_NUMBER);
  const known = found(record, PULL_NUMBER);
  return named.length > 0 && known.length > 0 && !named.some((number) => known.includes(number));
}

export function does(entry: Entry, { call }: Deed): boolean {
  return entry.effect !== 'read' && call.test(doingOf(entry));
}
