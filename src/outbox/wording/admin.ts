// Who may use the bot, and how it is doing.

import { codes, codesZh, count } from './lists.ts';

export const en = {
  access: {
    wrongCode: 'That pairing code is wrong, used or over an hour old. The gateway prints the current one.',
    paired: 'Paired: you are now an admin. `/users add` admits others, and `/help` lists the rest.',
    refused: (user: string) =>
      `You are not admitted to this bot yet. An admin can admit you with \`/users add ${user}\`. ` +
      'If you run it and it has no admin, send the pairing code that it printed.',
    adminOnly: 'Only an admin can do that.',
    notInPublic: 'That is for an admin, and not for a public place. Use another chat, or `skillmoe chat`.',
    notYours: (task: number) => `Only the person who asked for #${task}, or an admin, can do that.`,
    role: { admin: 'admin', user: 'admitted' },
    nobody: 'Nobody has been admitted.',
    admitted: (subjects: string[]) => `Admitted ${codes(subjects)}.`,
    promoted: (subjects: string[]) => `Now an admin: ${codes(subjects)}.`,
    removed: (subjects: string[]) => `Removed ${codes(subjects)}.`,
    notMember: (subject: string) => `\`${subject}\` is not on the list. \`/users\` shows it.`,
    inConfiguration: (subject: string) =>
      `\`${subject}\` is listed under \`access\` in config.yaml. Remove it there.`,
    notYourself: 'You cannot remove yourself. Ask another admin.',
    notAnId: (word: string) =>
      `“${word}” is not an id. Mention the person, or give an id such as \`slack:U123\`.`,
  },

  health: {
    heard: (age: string) => `last heard ${age} ago`,
    calls: (calls: number) => `${count(calls, 'API call')} this month`,
    connected: (platform: string, reconnects: number) =>
      `${platform}: connected, ${count(reconnects, 'reconnect')}`,
    disconnected: (platform: string, problem: string) => `${platform}: **not connected**. ${problem}`,
    model: (model: string, problem?: string) =>
      `Model ${model}: ${problem ? `**failing**. ${problem}` : 'no known fault'}`,
    noModel: 'No model is configured',
    tasks: (running: number, queued: number, waiting: number) =>
      `Tasks: ${running} running, ${queued} queued, ${waiting} waiting for a person`,
    saved: (messages: number) => `${count(messages, 'message')} saved until a model responds`,
    undelivered: (messages: number) =>
      `${count(messages, 'undelivered message')}${messages > 0 ? '. `/undelivered` lists them, and `/undelivered retry all` tries again' : ''}`,
  },

  undelivered: {
    line: (id: number, chat: string, task: number | null, age: string, retrying: boolean) =>
      `${id}: for \`${chat}\`${task ? `, task #${task}` : ''}, ${age} old, ${retrying ? 'still being tried' : 'given up'}.`,
    noSuch: 'No such message is waiting. `/undelivered` lists those that are.',
    retrying: (messages: number) => `Trying ${count(messages, 'message')} again.`,
    dropped: (messages: number) => `Dropped ${count(messages, 'message')}.`,
  },
};

export const zh: typeof en = {
  access: {
    wrongCode: '配对码不对、已被使用或已超过一小时。请使用网关最新打印的配对码。',
    paired: '配对成功，你现在是管理员。用 `/users add` 添加其他人，`/help` 查看全部命令。',
    refused: (user) =>
      `你还没有使用权限。管理员发送 \`/users add ${user}\` 即可添加你。如果机器人是你部署的且还没有管理员，请发送它启动时打印的配对码。`,
    adminOnly: '只有管理员可以这样做。',
    notInPublic: '这是管理员命令，不能在公开场合使用。请换一个聊天，或使用 `skillmoe chat`。',
    notYours: (task) => `只有 #${task} 的发起人或管理员可以这样做。`,
    role: { admin: '管理员', user: '可使用' },
    nobody: '还没有添加任何人。',
    admitted: (subjects) => `已添加 ${codesZh(subjects)}。`,
    promoted: (subjects) => `${codesZh(subjects)} 现在是管理员。`,
    removed: (subjects) => `已移除 ${codesZh(subjects)}。`,
    notMember: (subject) => `名单里没有 \`${subject}\`。\`/users\` 可查看名单。`,
    inConfiguration: (subject) => `\`${subject}\` 写在 config.yaml 的 \`access\` 里，请在那里删除。`,
    notYourself: '不能移除自己，请找另一位管理员。',
    notAnId: (word) => `“${word}”不是 ID。请 @ 对方，或给出形如 \`feishu:ou_abc\` 的 ID。`,
  },

  health: {
    heard: (age) => `${age}前收到心跳或消息`,
    calls: (calls) => `本月调用 API ${calls} 次`,
    connected: (platform, reconnects) => `${platform}：已连接，重连 ${reconnects} 次`,
    disconnected: (platform, problem) => `${platform}：**未连接**。${problem}`,
    model: (model, problem) => `模型 ${model}：${problem ? `**故障**。${problem}` : '没有已知故障'}`,
    noModel: '未配置模型',
    tasks: (running, queued, waiting) => `任务：${running} 个运行中，${queued} 个排队，${waiting} 个等人处理`,
    saved: (messages) => `${messages} 条消息在等模型恢复`,
    undelivered: (messages) =>
      `${messages} 条消息未送达${messages > 0 ? '。`/undelivered` 查看，`/undelivered retry all` 重试' : ''}`,
  },

  undelivered: {
    line: (id, chat, task, age, retrying) =>
      `${id}：发往 \`${chat}\`${task ? `，任务 #${task}` : ''}，已过 ${age}，${retrying ? '仍在重试' : '已放弃'}。`,
    noSuch: '没有这样的未送达消息。`/undelivered` 可查看列表。',
    retrying: (messages) => `正在重试 ${messages} 条消息。`,
    dropped: (messages) => `已丢弃 ${messages} 条消息。`,
  },
};
