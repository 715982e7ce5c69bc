/** @import { Reading } from './readings.js' */

export const FILE = 'health-report.md';

const en = {
  title: 'Health report',
  columns: ['Reading', 'Value', 'Status'],
  labels: {
    cores: 'Cores',
    load: 'Load, 5 minutes',
    memoryTotal: 'Memory, total',
    memoryUsed: 'Memory, used',
    diskTotal: 'Disk size',
    diskUsed: 'Disk used',
    uptime: 'Uptime',
  },
  days: ' days',
  levels: { fine: 'fine', attention: 'needs attention', critical: 'critical' },
  allFine: '**This server is healthy.**',
  notFine: '**This server needs attention.**',
  advice: {
    load: 'Work is queueing for the processors. `top` shows what is busy.',
    memoryUsed:
      'Memory is short. Look at the largest processes, and at `journalctl -k` for any that were killed.',
    diskUsed: 'A disk is filling up. `du -xh --max-depth=2 MOUNT | sort -h | tail` shows where.',
  },
  adviceTitle: 'What to do',
  processes: 'Largest processes',
  processNote: 'A snapshot, which review does not measure again.',
  processColumns: ['Process', 'PID', 'Memory'],
  confirmed: 'measured the host again, and all COUNT readings in the report agree',
  missing: 'is missing from the report',
  differs: 'is WRITTEN in the report, but measures MEASURED',
};

/** @type {typeof en} */
const zh = {
  title: '巡检报告',
  columns: ['项目', '数值', '状态'],
  labels: {
    cores: 'CPU 核数',
    load: '5 分钟负载',
    memoryTotal: '内存总量',
    memoryUsed: '内存已用',
    diskTotal: '磁盘容量',
    diskUsed: '磁盘已用',
    uptime: '已运行',
  },
  days: ' 天',
  levels: { fine: '正常', attention: '需要关注', critical: '严重' },
  allFine: '**这台服务器状态正常。**',
  notFine: '**这台服务器有需要关注的项目。**',
  advice: {
    load: 'CPU 上有任务在排队，可以用 `top` 查看是谁在忙。',
    memoryUsed: '内存紧张。请查看占用最多的进程，并用 `journalctl -k` 确认有没有进程被杀掉。',
    diskUsed: '磁盘快满了，可以用 `du -xh --max-depth=2 挂载点 | sort -h | tail` 找出大目录。',
  },
  adviceTitle: '建议',
  processes: '内存占用最多的进程',
  processNote: '这是瞬时数据，核对时不会复测。',
  processColumns: ['进程', 'PID', '内存'],
  confirmed: '重新测量了主机，报告中的 COUNT 项数据全部吻合',
  missing: '在报告里缺失',
  differs: '在报告里是 WRITTEN，实测为 MEASURED',
};

/** @type {(language: string) => typeof en} */
export const wordsFor = (language) => (language === 'zh' ? zh : en);

/** @type {(reading: Reading, w: typeof en) => string} */
export function labelOf({ kind, mount }, w) {
  return mount ? `${w.labels[kind]} \`${mount.replace(/[|`]/g, '?')}\`` : w.labels[kind];
}

/** @type {(reading: Reading, w: typeof en) => string} */
export function figureOf({ kind, value }, w) {
  const unit =
    kind === 'uptime' ? w.days : kind.endsWith('Total') ? ' GiB' : kind.endsWith('Used') ? '%' : '';
  return `${value}${unit}`;
}
