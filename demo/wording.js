// What the demo's narrator and its two made-up users say. The bot's words are the product's own.

const en = {
  banner: [
    'SkillMoE demo: a simulation',
    'The gateway is the real one. Feishu and Slack are loopback stand-ins, and their users are scripted.',
    'There is no model: the experts are three small programs in demo/experts, run without the sandbox.',
  ],
  feishu: 'Feishu',
  slack: 'Slack',
  bot: 'bot',
  member: 'member',
  admin: 'admin',
  thread: (letter) => `thread ${letter}`,

  parallel: 'Two threads at once, and the bot still answers',
  byRegion: 'Total the sales by region',
  byProduct: 'Total the sales by product',
  bothRun: 'The demo holds both experts in mid-work. A command does not wait for them.',
  letGo: 'The experts are let go.',

  followUp: 'A follow-up continues the task, with its files',
  byMonth: 'Now by month',

  approval: 'An act outside the workspace waits for approval',
  publish: 'Publish a notice: the office is closed on Friday',
  approve: 'Approve',
  clicks: (label) => `(clicks ${label})`,
  board: (text) =>
    text ? `The notice board, a file, now reads: ${text}` : 'The notice board, a file, is empty.',

  falseClaim: 'A false claim is caught',
  bug: 'This expert has a bug: it drops the last order, and says that it exported them all.',
  exportOrders: 'Export these orders to JSON',

  crash: 'One result after kill -9',
  killed: (pid) => `kill -9 ${pid}: the gateway dies while the expert works.`,
  restarted: (pid) =>
    `It starts again as process ${pid}, and Feishu delivers the same request a second time.`,
  tally: (announcements, results) => `In that thread: ${announcements} announcement, ${results} result.`,

  end: (seconds) =>
    `The simulation took ${seconds} s, and its files are removed. To chat yourself: npm start`,
};

const zh = {
  banner: [
    'SkillMoE 演示：这是一次模拟',
    '网关是真实的。飞书和 Slack 是本机上的模拟服务，其中的用户由脚本扮演。',
    '没有使用模型：专家是 demo/experts 里的三个小程序，不经沙箱运行。',
  ],
  feishu: '飞书',
  slack: 'Slack',
  bot: '机器人',
  member: '成员',
  admin: '管理员',
  thread: (letter) => `话题 ${letter}`,

  parallel: '两个话题同时进行，机器人照常应答',
  byRegion: '按地区汇总销售额',
  byProduct: '按产品汇总销售额',
  bothRun: '演示让两位专家停在半途。命令不用等它们。',
  letGo: '让专家继续。',

  followUp: '追问会接着原任务做，文件还在',
  byMonth: '再按月份看看',

  approval: '工作区之外的操作要先审批',
  publish: '发布公告：周五办公室不开放',
  approve: '同意',
  clicks: (label) => `（点击“${label}”）`,
  board: (text) => (text ? `公告栏（一个文件）现在写着：${text}` : '公告栏（一个文件）还是空的。'),

  falseClaim: '不实的汇报会被查出来',
  bug: '这位专家有个缺陷：漏掉最后一笔订单，却说全部导出了。',
  exportOrders: '把这些订单导出为 JSON',

  crash: 'kill -9 之后，结果只有一份',
  killed: (pid) => `kill -9 ${pid}：专家还在工作，网关被强行终止。`,
  restarted: (pid) => `网关重新启动（进程 ${pid}），飞书又把同一条请求投递了一次。`,
  tally: (announcements, results) => `该话题里共有：${announcements} 条派单通知，${results} 份结果。`,

  end: (seconds) => `模拟用时 ${seconds} 秒，产生的文件已删除。想自己聊聊：npm start`,
};

const { LC_ALL, LANG } = process.env;

export const language = (LC_ALL || LANG)?.startsWith('zh') ? 'zh' : 'en';
export const w = { en, zh }[language];
