// What is said about backups, to the operator and in the chats.

import { count } from './lists.ts';

interface Contents {
  tasks: number;
  experts: number;
  notes: number;
  settings: string[];
}

const numbers = (tasks: number[]) => tasks.map((task) => `#${task}`).join(' ');

export const en = {
  backup: {
    contents: ({ tasks, experts, notes, settings }: Contents) =>
      [count(tasks, 'task'), count(experts, 'expert'), count(notes, 'note'), ...settings].join(', '),
    written: (store: string, contents: string) =>
      `Backed up ${store}: ${contents}. Workspaces are not included. The file is not encrypted: keep it private, and off this disk.`,
    restored: (takenAt: string, store: string, contents: string) =>
      `Restored the backup of ${takenAt} into ${store}: ${contents}.`,
    kept: (name: string) =>
      `This home's ${name} differs from the backup's, and was kept. \`tar -xzOf FILE ${name}\` prints the other.`,
    noEnv: (file: string) =>
      `The backup has no .env. If you kept keys there, put them in ${file} before starting.`,
    unloadable: (mistakes: string) => `The gateway will not start until this is mended:\n${mistakes}`,
    backedUp: (file: string) => `What the database held is in ${file}.`,
    setAside: (folder: string) => `This home's former files and workspaces are in ${folder}.`,
    stopping: (tasks: number[]) =>
      `Open at the time, and perhaps finished since: ${numbers(tasks)}. At the next start each is stopped, and its thread can run it again.`,
    dropping: (messages: number) =>
      `${count(messages, 'message')} had no answer yet. Whoever asked is told to send it again.`,
    resuming: (tasks: number[]) => `These go on at the next start, in new workspaces: ${numbers(tasks)}.`,
    answering: (messages: number) => `${count(messages, 'message')} will be answered at the next start.`,
    sending: (messages: number) =>
      `${count(messages, 'message')} had not been delivered. Each is sent unless its chat already has it.`,
  },

  restored: {
    task: (task: number) =>
      `I was restored from a backup that was taken before it ended, so it may have finished since. If not, \`/retry ${task}\` runs it again.`,
    message:
      'I was restored from a backup that was taken before I had answered this. If you got no answer, please send it again.',
  },
};

export const zh: typeof en = {
  backup: {
    contents: ({ tasks, experts, notes, settings }) =>
      [`${tasks} 个任务`, `${experts} 位专家`, `${notes} 条笔记`, ...settings].join('、'),
    written: (store, contents) =>
      `已备份 ${store}：${contents}。不含工作区。文件未加密：请妥善保管，并另存到别的磁盘。`,
    restored: (takenAt, store, contents) => `已把 ${takenAt} 的备份恢复到 ${store}：${contents}。`,
    kept: (name) =>
      `现有的 ${name} 与备份中的不同，已保留现有的。\`tar -xzOf FILE ${name}\` 可查看备份中的那份。`,
    noEnv: (file) => `备份里没有 .env。如果你原先把密钥存在里面，启动前请把它们写入 ${file}。`,
    unloadable: (mistakes) => `改正下面的问题之后，网关才能启动：\n${mistakes}`,
    backedUp: (file) => `数据库原有的内容已备份到 ${file}。`,
    setAside: (folder) => `主目录里原来的文件和工作区已移到 ${folder}。`,
    stopping: (tasks) =>
      `备份时尚未结束、之后可能已完成的任务：${numbers(tasks)}。下次启动时会停止它们，可在各自的话题里重新运行。`,
    dropping: (messages) => `有 ${messages} 条消息当时还没有回复，会请发送者重发。`,
    resuming: (tasks) => `这些任务会在下次启动时在新的工作区里继续：${numbers(tasks)}。`,
    answering: (messages) => `有 ${messages} 条消息会在下次启动时回复。`,
    sending: (messages) => `有 ${messages} 条消息当时还没有送达，聊天里没有的会补发。`,
  },

  restored: {
    task: (task) =>
      `我刚从备份恢复，备份时它还没有结束，之后可能已经完成。如果没有，\`/retry ${task}\` 可重新运行。`,
    message: '我刚从备份恢复，备份时还没有回复这条消息。如果你没有收到回复，请再发一次。',
  },
};
