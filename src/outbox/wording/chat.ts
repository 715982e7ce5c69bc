// The conversation, and its commands.

import { codes, codesZh, count, numbers, numbersZh } from './lists.ts';

export const en = {
  chat: {
    freshAndDropped: 'This is a new conversation. I have dropped what I had not yet answered.',
    writing: 'writing…',
    unfinished: 'This answer was not finished.',
    saved: (why: string, minutes: number) =>
      `${why} I have saved your message, and will keep trying for ${minutes} minutes.`,
    gaveUp: (why: string, minutes: number) =>
      `${why} I tried for ${minutes} minutes and have stopped. Please send this again later.`,
    stale: (age: string, expert: string) =>
      `This reached me ${age} late, and it could change things, so I have not started it. If you still want it: \`/ask ${expert}\`.`,
    leftOut: (name: string, why: string) => `I could not fetch \`${name}\`, and went on without it: ${why}`,
    unseen: (names: string[]) =>
      `I could not look at ${codes(names)}. A picture must be a PNG, JPEG, GIF or WebP under 3.75 MB.`,
    unfetched: {
      thread: 'I could not read the earlier messages of this thread.',
      quote: 'I could not read the message that you quoted.',
      forward: 'I could not read the messages that you forwarded.',
    },
    worksNow: 'Hello. No model is configured yet, and this much works without one:',
    sample: (expert: string, samples: string[]) =>
      `${expert}: ${samples.map((text) => `“${text}”`).join(', ')}`,
    seeHelp: '`/help` lists the commands',
    fresh: 'This is a new conversation.',
    turnStopped: 'Stopped.',
    goesOn: (text: string, tasks: number[]) =>
      `${text} Still open: ${numbers(tasks)}. Results will be posted here.`,
    undecided:
      'I could not work out what to do with that, and nothing was started. `/ask EXPERT TEXT` sends it to an expert.',
    replacesSchedule: (id: number) => `It takes the place of schedule ${id}.`,
    pickOne: 'Press a button, or reply with a number or a name.',
    nothingToSend: 'What should I send? Write the request after the command.',
    gotFiles: 'I have the file. Tell me what to do with it.',
    notDownloaded: (name: string, why: string) =>
      `I could not fetch \`${name}\`, so nothing was started: ${why}`,
    unreadable: {
      sticker: 'I cannot see stickers. Please send text.',
      audio: 'I cannot listen to voice messages yet. Please send text.',
      video: 'I cannot watch videos yet. Please send text or a file.',
      other: 'I cannot read that kind of message yet. Please send text or a file.',
    },
  },

  terminal: {
    welcome:
      'SkillMoE. Try: write a health report for this server\n/help lists the commands, and Ctrl-D leaves.',
    console: (link: string) => `Console: ${link}`,
    pairing: (code: string, platforms: string[]) =>
      `Pairing code: ${code}\nSend it to the bot in ${platforms.join(' or ')} within an hour, and you become its admin.`,
  },

  route: {
    dryRun: (scores: string[], verdict: string) =>
      `Dry run: ${scores.join(', ') || 'no candidates'}. ${verdict}`,
    sure: (expert: string, reason: string) => `It would go to **${expert}**: ${reason}.`,
    unsure: 'That is not plain enough to route without asking a model.',
  },

  help: {
    intro:
      'Write what you need. I answer myself, or say which expert takes it. Reply to a task to steer or continue it.',
    commands: {
      help: 'this list',
      tasks: 'the tasks of this chat',
      status: 'where a task stands',
      result: "a task's result again",
      stop: 'stop a task',
      undo: "take back a task's last changes to its files",
      new: 'start a fresh conversation; tasks go on',
      schedules: "this chat's schedules and reminders",
      notes: "where this chat's notes are kept",
      team: 'teams: their plans, and what they have learnt',
      ask: 'give a request to an expert',
      continue: 'add to a task, or continue it',
      retry: 'run a task again',
      wrong: 'hand a task to another expert',
      experts: 'the experts, or one of them',
      route: 'where a request would go, without sending it',
      more: 'let a task that paused at a budget go on',
      keep: 'end a paused task with what it has',
      approve: 'allow what a task is waiting to do',
      deny: 'refuse it',
      forward: 'show an act from this DM to those who can approve it',
      check: 'have an interrupted task look at what happened',
      standing: 'acts that need no approval',
      usage: 'spend by expert, model and person',
      memory: "what I remember here, and a search of this chat's past",
      forget: 'remove all that I hold of you',
      repos: 'the repositories that experts work on',
      users: 'who may use the bot',
      health: 'connections, models and tasks',
      undelivered: 'messages that a platform has not taken',
    },
    rosterAdmin: 'change the roster',
    withSlash: (slash: string) => `Here, write \`${slash} tasks\`. In a thread, write \`!tasks\`.`,
    unknown: (name: string, nearest: string) =>
      `There is no command \`/${name}\`. Did you mean \`/${nearest}\`? \`/help\` lists them.`,
    usage: (usage: string) => `Usage: \`${usage}\``,
  },

  limit: {
    file: (megabytes: number) => `it is over ${megabytes} MB`,
    message: (length: number, most: number) =>
      `That message has ${length} characters, and the limit is ${most}. Please send it as a file.`,
    requests: (most: number) =>
      `You have reached the limit of ${most} requests in an hour, so I am not taking more for now. \`/stop\` and \`/tasks\` still work.`,
    queue: (most: number) =>
      `The queue is full, with ${count(most, 'task')} waiting, so this was not started. Please try again later.`,
  },
};

export const zh: typeof en = {
  chat: {
    freshAndDropped: '已开新对话，之前还没回答的消息已取消。',
    writing: '正在输入…',
    unfinished: '这条回答没有写完。',
    saved: (why, minutes) => `${why}你的消息已保存，我会在 ${minutes} 分钟内持续重试。`,
    gaveUp: (why, minutes) => `${why}重试了 ${minutes} 分钟仍未成功，请稍后重新发送。`,
    stale: (age, expert) =>
      `这条消息晚了 ${age}才送到，而且可能造成改动，所以还没有开始。仍然需要的话：\`/ask ${expert}\`。`,
    leftOut: (name, why) => `没能取到 \`${name}\`，这次没有用到它：${why}`,
    unseen: (names) => `我没能查看 ${codesZh(names)}。图片需为 3.75 MB 以内的 PNG、JPEG、GIF 或 WebP。`,
    unfetched: {
      thread: '我没能读到这个话题里之前的消息。',
      quote: '我没能读到你引用的消息。',
      forward: '我没能读到你转发的消息。',
    },
    worksNow: '你好。还没有配置模型，现在可以做这些：',
    sample: (expert, samples) => `${expert}：${samples.map((text) => `“${text}”`).join('、')}`,
    seeHelp: '`/help` 查看全部命令',
    fresh: '已开新对话。',
    turnStopped: '已停止。',
    goesOn: (text, tasks) => `${text}${numbersZh(tasks)} 还没结束，结果会发回这里。`,
    undecided: '我没能判断该怎么处理，所以没有开始任何任务。可以用 `/ask 专家 内容` 直接交给专家。',
    replacesSchedule: (id) => `它取代了定时任务 ${id}。`,
    pickOne: '点按钮，或回复序号、名称都可以。',
    nothingToSend: '要发送什么？请把内容写在命令后面。',
    gotFiles: '文件收到了。告诉我要怎么处理。',
    notDownloaded: (name, why) => `没能取到 \`${name}\`，所以还没有开始：${why}`,
    unreadable: {
      sticker: '我看不了表情包，麻烦发文字。',
      audio: '我还不能听语音，麻烦发文字。',
      video: '我还不能看视频，麻烦发文字或文件。',
      other: '我还读不了这类消息，麻烦发文字或文件。',
    },
  },

  terminal: {
    welcome: 'SkillMoE。试试：给这台服务器做个巡检报告\n/help 查看命令，Ctrl-D 退出。',
    console: (link) => `控制台：${link}`,
    pairing: (code, platforms) =>
      `配对码：${code}\n一小时内在 ${platforms.join(' 或 ')} 里把它发给机器人，你就会成为管理员。`,
  },

  route: {
    dryRun: (scores, verdict) => `试算：${scores.join('，') || '没有候选专家'}。${verdict}`,
    sure: (expert, reason) => `会交给「${expert}」：${reason}。`,
    unsure: '把握不够，需要由模型来判断。',
  },

  help: {
    intro:
      '直接说你要做什么。我会自己回答，或告诉你交给了哪位专家。回复某个任务的消息，可以补充要求或让它继续。',
    commands: {
      help: '本列表',
      tasks: '这个会话里的任务',
      status: '任务的进展',
      result: '再发一次任务结果',
      stop: '停止任务',
      undo: '撤回任务最近一次对文件的改动',
      new: '开始新对话，任务不受影响',
      schedules: '这个会话里的定时任务和提醒',
      notes: '这个会话的笔记存在哪里',
      team: '团队的计划和积累的经验',
      ask: '把请求交给指定专家',
      continue: '给任务补充要求，或让它继续',
      retry: '重新运行任务',
      wrong: '把任务改交给其他专家',
      experts: '专家列表，或某位专家的介绍',
      route: '试算请求会交给谁，不实际发送',
      more: '让因预算暂停的任务继续',
      keep: '结束暂停的任务，保留已完成的部分',
      approve: '同意任务等待执行的操作',
      deny: '拒绝该操作',
      forward: '把私聊里待批准的操作发给审批人',
      check: '让中断的任务先检查实际情况',
      standing: '无需批准的操作',
      usage: '按专家、模型和人统计的用量',
      memory: '我在这里记住的内容，以及历史搜索',
      forget: '删除我保存的你的全部数据',
      repos: '专家可以使用的仓库',
      users: '谁可以使用机器人',
      health: '连接、模型和任务的状态',
      undelivered: '平台没有收下的消息',
    },
    rosterAdmin: '管理专家',
    withSlash: (slash) => `在这里请写 \`${slash} tasks\`；在消息列里请写 \`!tasks\`。`,
    unknown: (name, nearest) =>
      `没有 \`/${name}\` 这个命令。是想用 \`/${nearest}\` 吗？\`/help\` 可查看全部命令。`,
    usage: (usage) => `用法：\`${usage}\``,
  },

  limit: {
    file: (megabytes) => `文件超过了 ${megabytes} MB 的上限`,
    message: (length, most) => `这条消息有 ${length} 个字符，上限是 ${most}。请改用文件发送。`,
    requests: (most) =>
      `你已达到每小时 ${most} 条请求的上限，暂时不再接收新请求。\`/stop\` 和 \`/tasks\` 仍然可用。`,
    queue: (most) => `队列已满（${most} 个任务在等待），这个请求没有开始。请稍后再试。`,
  },
};
