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
    unopened: (names: string[]) =>
      `I did not open ${codes(names)} for this answer. Say what to do with it, and an expert will read it.`,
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
    nothingArranged: 'Nothing was set or changed just now. `/schedules` lists what is.',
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
    unopened: (names) => `这条回答没有打开 ${codesZh(names)}。告诉我要用它做什么，我会交给专家去读。`,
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
    nothingArranged: '刚才没有新建或改动任何安排。已有的可以用 `/schedules` 查看。',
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

  limit: {
    file: (megabytes) => `文件超过了 ${megabytes} MB 的上限`,
    message: (length, most) => `这条消息有 ${length} 个字符，上限是 ${most}。请改用文件发送。`,
    requests: (most) =>
      `你已达到每小时 ${most} 条请求的上限，暂时不再接收新请求。\`/stop\` 和 \`/tasks\` 仍然可用。`,
    queue: (most) => `队列已满（${most} 个任务在等待），这个请求没有开始。请稍后再试。`,
  },
};
