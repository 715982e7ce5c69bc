// Everything that the gateway says in Chinese, as Markdown.

import { oneLine } from '../../contracts/text.ts';
import type { en } from './en.ts';

const numbers = (tasks: number[]) => tasks.map((task) => `#${task}`).join('、');
const codes = (names: string[]) => names.map((name) => `\`${name}\``).join('、');
const some = (names: string[]) => `${codes(names.slice(0, 5))}${names.length > 5 ? ' 等' : ''}`;

const addModel = '在服务器上设置 `SKILLMOE_MODEL`（如 `deepseek`）和 `SKILLMOE_API_KEY`，重启后即可使用。';

export const zh: typeof en = {
  language: 'zh',
  quoted: (text) => `“${text}”`,

  duration(ms) {
    const seconds = Math.max(1, Math.round(ms / 1000));
    if (seconds < 90) return `${seconds} 秒`;
    return seconds < 5400 ? `${Math.round(seconds / 60)} 分钟` : `${(seconds / 3600).toFixed(1)} 小时`;
  },

  runState: {
    queued: '排队中',
    running: '运行中',
    waiting: '等待回答',
    reviewing: '正在核对结果',
    done: '已完成',
    failed: '失败',
    cancelled: '已停止',
    interrupted: '已中断',
  },

  verdict: {
    verified: '已验证',
    reviewed: '已由模型审阅',
    partial: '部分确认',
    unchecked: '未核对',
    rejected: '未通过核对',
  },

  expertState: { pending: '待验证', validated: '已验证', active: '已启用', quarantined: '已隔离' },

  button: {
    more: '追加一半预算',
    goOn: '继续',
    keep: '保留已完成的部分',
    stop: '停止',
    wrongExpert: '选错专家',
    retry: '重新运行',
    drop: '放弃',
    addTo: (task) => `补充给 #${task}`,
    sendTo: (expert) => `交给「${expert}」`,
  },

  reason: {
    named: '这是你指定的专家',
    shortcut: '这是它的快捷指令',
    trigger: (phrase) => `“${phrase}”由它负责`,
    example: (example) => `它负责“${oneLine(example, 40)}”这类请求`,
    description: '它的职责与请求相符',
    generalist: (why) => `没有对口的专家，${why}`,
    instead: (task) => `接替 #${task}`,
    none: '没有专家的介绍与请求相关',
  },

  task: {
    addedToPaused: (task) => `已记下。#${task} 目前已暂停，发送 \`/more ${task}\` 让它继续。`,
    sentBack: (round, most) => `核对没有通过，已退回重做（第 ${round}/${most} 轮）`,
    inFull: (file) => `以上只是开头，完整结果见 \`${file}\`。`,
    waitingForModel: '等待模型恢复',
    outage: (task, why, minutes) => `${why}#${task} 已保存，我会在 ${minutes} 分钟内持续重试。`,
    announce: (task, expert, reason) => `交给「${expert}」：${reason}。#${task}`,
    continuing: (task, expert) => `继续 #${task}，仍由「${expert}」处理。`,
    using: (tool, path) => `正在调用 ${tool} ${path}`.trim(),
    ended: (state, took) => `${state}，用时 ${took}`,
    shortcut: (expert, text) => `「${expert}」${text}`,
    asks: (task, expert) => `#${task}「${expert}」在等你回答，直接回复即可。`,
    verdict: (task, expert, verdict) => `#${task} ${expert} · ${verdict}`,
    risks: '请注意',
    sources: '来源',
    status: (task, expert, state, time, detail) =>
      `#${task}「${expert}」${state}（${time}）${detail ? `，${detail.replace(/。$/, '')}` : ''}。`,
    added: (task) => `已转给 #${task}。`,
    addedToInterrupted: (task) => `已记下。#${task} 目前已中断，发送 \`/retry ${task}\` 重新运行。`,
    retrying: (task) => `重新运行 #${task}。`,
    stopped: (task, detail) => `#${task} 已停止。${detail}`,
    changed: (task, files) => `工作区里改了 ${files.length} 个文件，\`/undo ${task}\` 可撤回。`,
    withdrawn: (expert) => `管理员已停用「${expert}」。`,
    failed: (task, reason) => `#${task} 失败了。${reason}`,
    interrupted: (task, step) =>
      `#${task} 执行 \`${step}\` 时我重启了，无法确定这一步是否完成。\`/retry ${task}\` 重新运行，\`/stop ${task}\` 放弃。`,
    undone: (task, files) => `已撤回 #${task} 最近一次运行的改动：${some(files)}。`,
    nothingToUndo: (task) => `#${task} 的工作区没有可撤回的改动。`,
    stillOpen: (task) => `#${task} 还没结束。请稍等，或先发送 \`/stop ${task}\`。`,
    alreadyEnded: (task) => `#${task} 已经结束，\`/result ${task}\` 可查看结果。`,
    alreadyAnswered: (task) => `#${task} 已不再等待这个回答。`,
    shortcutEnds: (task) => `#${task} 是快捷指令，不能继续。请重新发送请求。`,
    unknown: (task) => `这里没有任务 #${task}。\`/tasks\` 可查看任务列表。`,
    none: '这里还没有任务。',
    noneOpen: '这里没有正在运行的任务。',
    which: (command, tasks) =>
      `是哪一个？\n${tasks.map(({ task, title }) => `- \`/${command} ${task}\` ${title}`).join('\n')}`,
    whoInstead: (task) => `#${task} 改交给谁？选一个，或发送 \`/wrong ${task} 专家\`。`,
    nobodyElse: (task) => `现在没有其他可用的专家。\`/stop ${task}\` 可结束任务。`,
    reassigned: (task) => `#${task} 已改派，后续消息在原话题里。`,
    fileRefused: (name, why) => `附件 \`${name}\` 没能发出：${why}`,
    noFolder: (folder) => `${folder} 不是文件夹。`,
    holdsHome: (folder) => `${folder} 包含 SkillMoE 自己的主目录，请换一个文件夹。`,
    noExpertFits: '没有适合这个请求的专家。请用 --expert 指定。',
    nameAnExpert: '本网关只在指定专家时才派发任务。请用 --expert 指定。',
  },

  grounds: {
    failed: '未通过',
    checked: '已核对',
    judged: '模型判断',
    unconfirmed: '未核对',
    line: (label, texts) => `${label}：${texts.join('；')}。`,
    contentUnchecked: '未核对：内容本身。这位专家没有检查项，也没有模型可以审阅。',
  },

  check: {
    reworkFailed: (why) => `重做也失败了（${why.replace(/。$/, '')}）`,
    reviewBroke: '全部内容，因为核对过程在网关内部出错了',
    fileHoldsSecret: (name) => `${name} 含有网关的密钥，没有附上`,
    filesRead: (names) => `已回读 ${names.join('、')}`,
    fileMissing: (name) => `报告提到的 ${name} 不在工作区里`,
    fileEmpty: (name) => `${name} 是空文件`,
    fileOutside: (name) => `${name} 在工作区之外，没有读取`,
    fileTooLarge: (name, megabytes) => `${name} 超过 ${megabytes} MB，没有附上`,
    tooManyFiles: (more) => `另有 ${more} 个文件没有读取，也没有附上`,
    passed: (command) => `${command} 退出码为 0`,
    failed: (command, status, said) => `${command} 退出码为 ${status}${said && `：${said}`}`,
    notInstalled: (program) => `服务器上没有安装 ${program}，或它不可执行`,
    timedOut: (command, minutes) => `${command} 在 ${minutes} 分钟内没有结束`,
    sourcesUnopened: (sources) => `引用的 ${sources} 个来源`,
    answersRequest: '结果完成了所提的要求',
    because: (criterion, reason) => `${criterion}（${reason.replace(/。$/, '')}）`,
    noJudgement: '审阅模型没有给出判断',
    noModel: '没有模型可以判断',
  },

  failure: {
    exited: (status, said) => `程序以 ${status} 退出${said ? `：${said}` : '。'}`,
    printedNothing: '程序没有输出任何结果。',
    printedTooMuch: (megabytes) => `程序输出超过 ${megabytes} MB。较大的结果请写入文件。`,
    badReport: (problem) => `程序输出的报告无法解析：${problem}`,
    tooManyRounds: (rounds) => `进行了 ${rounds} 轮仍没有结果。回复即可让它继续。`,
    overtime: (minutes) => `运行超过了 ${minutes} 分钟的上限。`,
    crashedOften: (times) => `运行期间网关中断了 ${times} 次，已放弃。`,
    expertGone: (expert) => `专家 ${expert} 已被移除。`,
    noExecutor: (expert) => `「${expert}」需要的执行器在本网关上不可用。`,
    toolNotGranted: (tool) => `工具 ${tool} 不存在，或没有授权给这位专家。`,
    internal: '网关内部出错了。管理员可以在服务器日志里查到原因。',
  },

  model: {
    missing: `这需要模型，但目前还没有配置。${addModel}`,
    neededBy: (expert) => `「${expert}」需要模型，但目前还没有配置。${addModel}`,
    forTheRest: `对话和其他专家需要模型。${addModel}`,
    down: (problems) => `模型都没有响应（${problems}）。`,
    refused: (problems) => `模型拒绝了这个请求（${problems}）。`,
    noAnswer: (problems) => `模型没有给出可用的回答（${problems}）。`,
    wrongCalls: (times) => `模型连续 ${times} 次用错工具。回复即可让它再试。`,
    unshown: (names) => `模型没有看到 ${names.join('、')}：图片太大、太多，或格式不支持。`,
    blind: '当前模型看不了图片，所以这里没有参考图片内容。',
    wentQuiet: (steps) => `模型没有给出总结。已完成的步骤：${steps.join('；')}。`,
  },

  sandbox: {
    refused: (fix) =>
      `这位专家要运行程序，需要沙箱。${fix}如果要不加隔离地运行，请在 config.yaml 里设置 \`sandbox: off\`。`,
    notLinux: '沙箱只支持 Linux。',
    notInstalled:
      '请在服务器上安装 bubblewrap：`sudo apt install bubblewrap` 或 `sudo dnf install bubblewrap`。',
    inContainer: (said) =>
      `当前容器不允许创建沙箱（${said}）。请在启动容器时加上 \`--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined\`。`,
    appArmor: (said) =>
      `AppArmor 不允许创建沙箱（${said}）。请执行 \`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\`，或为 bwrap 添加允许 \`userns\` 的配置。`,
    noNamespaces: (said) =>
      `沙箱没能启动（${said}）。请开启用户命名空间：\`sudo sysctl user.max_user_namespaces=10000\`。`,
  },

  budget: {
    tokens: (tokens) => `${tokens.toLocaleString('en')} token`,
    money: (money) => `费用 ${Number(money.toFixed(4))}`,
    reached: {
      task: (limit) => `已达到任务预算（${limit}）。`,
      person: (limit) => `你今天的预算（${limit}）已用完，明天恢复。`,
      day: (limit) => `团队今天的预算（${limit}）已用完，明天恢复。`,
    },
    paused: (task, why) => `#${task} 已暂停，已完成的部分都还在。${why}`,
    notPaused: (task) => `#${task} 并没有因预算而暂停。`,
    kept: (files) => `任务在达到预算时停下，还没有做完，目前写了 ${files} 个文件。`,
  },

  usage: {
    heading: (days) => `最近 ${days} 天的模型用量：`,
    none: (days) => `最近 ${days} 天没有调用过模型。`,
    by: { experts: '按专家', models: '按模型', people: '按人' },
    mainAgent: '主助手',
    spend: (tokens, calls, cost) =>
      `${calls} 次调用，${tokens.toLocaleString('en')} token${cost === null ? '' : `，费用 ${cost.toFixed(2)}`}`,
  },

  chat: {
    freshAndDropped: '已开新对话，之前还没回答的消息已取消。',
    writing: '正在输入…',
    unfinished: '这条回答没有写完。',
    saved: (why, minutes) => `${why}你的消息已保存，我会在 ${minutes} 分钟内持续重试。`,
    gaveUp: (why, minutes) => `${why}重试了 ${minutes} 分钟仍未成功，请稍后重新发送。`,
    stale: (age, expert) =>
      `这条消息晚了 ${age}才送到，而且可能造成改动，所以还没有开始。仍然需要的话：\`/ask ${expert}\`。`,
    leftOut: (name, why) => `没能取到 \`${name}\`，这次没有用到它：${why}`,
    unseen: (names) => `我没能查看 ${codes(names)}。图片需为 3.75 MB 以内的 PNG、JPEG、GIF 或 WebP。`,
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
    goesOn: (text, tasks) => `${text}${numbers(tasks)} 还没结束，结果会发回这里。`,
    undecided: '我没能判断该怎么处理，所以没有开始任何任务。可以用 `/ask 专家 内容` 直接交给专家。',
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
      ask: '把请求交给指定专家',
      continue: '给任务补充要求，或让它继续',
      retry: '重新运行任务',
      wrong: '把任务改交给其他专家',
      experts: '专家列表，或某位专家的介绍',
      route: '试算请求会交给谁，不实际发送',
      more: '让因预算暂停的任务继续',
      keep: '结束暂停的任务，保留已完成的部分',
      usage: '按专家、模型和人统计的用量',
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

  access: {
    wrongCode: '配对码不对、已被使用或已超过一小时。请使用网关最新打印的配对码。',
    paired: '配对成功，你现在是管理员。用 `/users add` 添加其他人，`/help` 查看全部命令。',
    refused: (user) =>
      `你还没有使用权限。管理员发送 \`/users add ${user}\` 即可添加你。如果机器人是你部署的且还没有管理员，请发送它启动时打印的配对码。`,
    adminOnly: '只有管理员可以这样做。',
    notYours: (task) => `只有 #${task} 的发起人或管理员可以这样做。`,
    role: { admin: '管理员', user: '可使用' },
    nobody: '还没有添加任何人。',
    admitted: (subjects) => `已添加 ${codes(subjects)}。`,
    promoted: (subjects) => `${codes(subjects)} 现在是管理员。`,
    removed: (subjects) => `已移除 ${codes(subjects)}。`,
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
    model: (model, problem) => `${model}：${problem ? `**故障**。${problem}` : '没有已知故障'}`,
    noModel: '未配置模型',
    tasks: (running, queued, waiting) => `任务：${running} 个运行中，${queued} 个排队，${waiting} 个等人处理`,
    undelivered: (messages) =>
      `${messages} 条消息未送达${messages > 0 ? '。`/undelivered` 查看，`/undelivered retry all` 重试' : ''}`,
  },

  undelivered: {
    line: (id, chat, task, age, retrying) =>
      `${id}：发往 \`${chat}\`${task ? `，任务 #${task}` : ''}，已过 ${age}，${retrying ? '仍在重试' : '已放弃'}。`,
    retrying: (messages) => `正在重试 ${messages} 条消息。`,
    dropped: (messages) => `已丢弃 ${messages} 条消息。`,
  },

  limit: {
    file: (megabytes) => `文件超过了 ${megabytes} MB 的上限`,
    message: (length, most) => `这条消息有 ${length} 个字符，上限是 ${most}。请改用文件发送。`,
    requests: (most) =>
      `你已达到每小时 ${most} 条请求的上限，暂时不再接收新请求。\`/stop\` 和 \`/tasks\` 仍然可用。`,
    queue: (most) => `队列已满（${most} 个任务在等待），这个请求没有开始。请稍后再试。`,
  },

  roster: {
    summary: (experts, counts) => `共 ${experts} 位专家${experts > 0 ? `：${counts.join('，')}` : ''}。`,
    count: (experts, state) => `${experts} 位${state}`,
    tooMany: '`/experts 名称` 查看某位专家，`/route 内容` 查找适合某个请求的专家。',
    heading: {
      can: '能做：',
      cannot: '不能做：',
      examples: '例如：',
      permissions: '已授权：',
      findings: '检查发现：',
    },
    updateWaiting: (id) => `有新版本在等待，\`activate ${id}\` 即可切换。`,
    unknown: (name, nearest) => `没有叫“${name}”的专家。${nearest ? `是想找 \`${nearest}\` 吗？` : ''}`,
    notActive: (id, state) => `\`${id}\` 没有启用（${state}）。管理员可以启用它。`,
    notForYou: (id) => `你不在 \`${id}\` 的使用者名单里。管理员可以在 config.yaml 里添加。`,
    noSource: (source) => `服务器上没有 ${source} 这个文件或文件夹。`,
    noPack: (source) => `${source} 里没有专家。专家是一个含有 SKILL.md 的文件夹。`,
    unreadable: (problem) => `无法读取：${problem}`,
    installed: (id, version, state) => `已安装 \`${id}\` ${version}（${state}）。`,
    unchanged: (id, version, state) => `\`${id}\` ${version} 没有变化（${state}）。`,
    installedPending: (id, version) =>
      `已安装 \`${id}\` ${version}（待验证）。执行 \`activate ${id}\` 之后才会接任务。`,
    awaitsGrant: (id, version, asks) =>
      `已安装 \`${id}\` ${version}（待验证）。${asks}同意的话：\`activate ${id} --grant\`。`,
    waitsBeside: (id, version, serving) =>
      `\`${id}\` ${version} 待验证；执行 \`activate ${id}\` 之前仍由 ${serving} 提供服务。`,
    needsGrant: (id, asks) => `\`${id}\` 没有启用。${asks}同意的话：\`activate ${id} --grant\`。`,
    cannotPass: (id, findings) => `\`${id}\` 已隔离。${findings}请修正后重新安装。`,
    inQuarantine: (id) => `\`${id}\` 已隔离。\`validate ${id}\` 通过后才能解除。`,
    failedValidation: (id, problem) => `\`${id}\` 没有通过验证：${problem}`,
    smokeFailed: (request, problem) => `冒烟测试“${request}”失败。${problem}`,
    smokeLacks: (expected, said) => `结果应包含“${expected}”，实际是“${said}”。`,
    noPrevious: (id) => `\`${id}\` 没有更早的版本。`,
    bundled: (id) => `\`${id}\` 是 SkillMoE 自带的，随产品一起更新。不想使用可以执行 \`deactivate ${id}\`。`,
    did: {
      validate: (id) => `\`${id}\` 已通过验证。`,
      activate: (id) => `\`${id}\` 已启用。`,
      deactivate: (id) => `\`${id}\` 已停用，进行中的任务会做完。`,
      grant: (id) => `已授予 \`${id}\` 申请的权限。`,
      revoke: (id) => `已收回 \`${id}\` 的权限。`,
      quarantine: (id) => `\`${id}\` 已隔离，不再接任务。`,
      rollback: (id) => `\`${id}\` 已回到上一个版本。`,
      remove: (id) => `\`${id}\` 已移除。`,
    },
    stopped: (tasks) => `已停止 ${numbers(tasks)}，并通知了发起人。`,
    tally: (done, failed) => `${done} 个成功${failed > 0 ? `，${failed} 个失败` : ''}。`,
    nothingToDo: '没有处于这个状态的专家。',
  },

  finding: {
    asks: (permissions) => `它申请了权限 ${permissions}。`,
    runs: (command) => `它会在服务器上运行 \`${command}\`。`,
    missingFile: (path) => `expert.yaml 用到了 \`${path}\`，但包里没有这个文件。`,
    unknownTool: (tool) => `它用到了工具 \`${tool}\`，本网关没有这个工具。`,
    noExamples: '它没有示例，多数请求要靠模型才能分给它。',
  },

  notes: {
    saved: (text) => `已记下：${text}`,
    found: (notes) => `找到 ${notes} 条笔记`,
    noMatch: (text) => `这里没有与“${text}”相关的笔记。`,
    none: '这里还没有笔记。',
  },

  host: {
    disk: (mount, percent, free, total) => `\`${mount}\` 已用 ${percent}%，剩余 ${free}，共 ${total}`,
    memory: (percent, free, total) => `内存已用 ${percent}%，可用 ${free}，共 ${total}`,
    load: (averages, cores, days) => `负载 ${averages}（1、5、15 分钟），${cores} 核，已运行 ${days} 天`,
  },
};
