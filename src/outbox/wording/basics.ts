// Words that every part uses.

import type { Language } from '../../contracts/text.ts';

export const en = {
  language: 'en' as Language,

  quoted: (text: string) => `“${text}”`,

  duration(ms: number): string {
    const seconds = Math.max(1, Math.round(ms / 1000));
    if (seconds < 90) return `${seconds} s`;
    return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
  },

  button: {
    check: 'Check',
    more: (amount: string) => `Add ${amount}`,
    goOn: 'Go on',
    keep: 'Keep what is done',
    stop: 'Stop',
    wrongExpert: 'Wrong expert',
    retry: 'Run again',
    drop: 'Drop',
    addTo: (task: number) => `Add to #${task}`,
    sendTo: (expert: string) => `Send to ${expert}`,
  },
};

export const zh: typeof en = {
  language: 'zh',

  quoted: (text) => `“${text}”`,

  duration(ms) {
    const seconds = Math.max(1, Math.round(ms / 1000));
    if (seconds < 90) return `${seconds} 秒`;
    return seconds < 5400 ? `${Math.round(seconds / 60)} 分钟` : `${(seconds / 3600).toFixed(1)} 小时`;
  },

  button: {
    check: '先检查',
    more: (amount) => `追加 ${amount}`,
    goOn: '继续',
    keep: '保留已完成的部分',
    stop: '停止',
    wrongExpert: '选错专家',
    retry: '重新运行',
    drop: '放弃',
    addTo: (task) => `补充给 #${task}`,
    sendTo: (expert) => `交给「${expert}」`,
  },
};
