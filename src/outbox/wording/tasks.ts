// What is said about a task on its way to a result.

import { oneLine } from '../../contracts/text.ts';
import { count, some, someZh } from './lists.ts';

export const en = {
  runState: {
    queued: 'queued',
    running: 'running',
    waiting: 'waiting',
    reviewing: 'checking the result',
    done: 'done',
    failed: 'failed',
    cancelled: 'stopped',
    interrupted: 'interrupted',
  },
  waitingFor: {
    answer: 'waiting for a reply',
    approval: 'waiting for approval',
    grant: 'waiting for a permission',
    'task budget': 'paused at its budget',
    'daily budget': 'paused at the daily budget',
  },

  reason: {
    trial: 'you are trying it out, so it can change nothing outside its workspace',
    named: 'you asked for it',
    shortcut: 'it is one of its shortcuts',
    trigger: (phrase: string) => `it handles “${phrase}”`,
    example: (example: string) => `it takes requests like “${oneLine(example, 70)}”`,
    words: (words: string[]) => `its work covers ${words.map((word) => `“${word}”`).join(', ')}`,
    alike: 'it takes requests of this kind',
    generalist: (why: string) =>
      `no specialist fits, and ${why.replace(/^[A-Z](?=[a-z])/, (c) => c.toLowerCase())}`,
    instead: (task: number) => `it takes over from #${task}`,
    none: "no expert's card shares a word with the request",
  },

  task: {
    inLine: (place: number) => `waiting for a coding agent, number ${place} in line`,
    alreadyDone: (deeds: string[]) => `Already done outside it: ${some(deeds)}.`,
    cannotUndo: (deeds: string[]) =>
      `I cannot take back:\n${deeds.map((deed) => `- \`${deed}\``).join('\n')}`,
    changedSince: (files: string[]) => `I left ${some(files)}, which changed after the run ended.`,
    cutOff: (step: string) => `Its step \`${step}\` had begun, and may or may not have taken effect.`,
    checking: (task: number) => `#${task} will look at what happened, and repeat nothing unasked.`,
    notInterrupted: (task: number) => `#${task} has no interrupted step that its expert could check.`,
    addedBeforeDecision: (task: number) => `Added to #${task}. It will ask again if it still needs to.`,
    addedToPaused: (task: number) => `Noted for #${task}, which is paused. \`/more ${task}\` lets it go on.`,
    sentBack: (round: number, most: number) => `review found a fault, and sent it back (${round}/${most})`,
    keptInRework: 'it stopped at its budget while mending what review found, so this is its earlier report',
    writtenSoFar: (files: string[]) => `Written so far: ${some(files)}.`,
    stillAsks: (task: number, expert: string) => `Added to #${task}. ${expert} still waits for its answer.`,
    inFull: (file: string) => `This is only the beginning. The whole result is in \`${file}\`.`,
    waitingForModel: 'waiting for a model',
    outage: (task: number, why: string, minutes: number) =>
      `${why} #${task} is saved, and I will keep trying for ${minutes} minutes.`,
    announce: (task: number, expert: string, reason: string) =>
      `Sending to **${expert}**: ${reason}. #${task}`,
    continuing: (task: number, expert: string) => `Continuing #${task} with **${expert}**.`,
    ended: (state: string, took: string) => `${state} after ${took}`,
    shortcut: (expert: string, text: string) => `**${expert}**: ${text}`,
    asks: (task: number, expert: string) => `#${task} ${expert} is waiting. Reply here to answer.`,
    verdict: (task: number, expert: string, verdict: string) => `#${task} ${expert} · ${verdict}`,
    risks: 'Be aware',
    sources: 'Sources',
    status: (task: number, expert: string, state: string, time: string, detail: string) =>
      `#${task} ${expert}: ${state} (${time})${detail ? `, ${detail.replace(/\.$/, '')}` : ''}.`,
    added: (task: number) => `Added to #${task}.`,
    addedToInterrupted: (task: number) =>
      `Noted for #${task}, which is interrupted. \`/retry ${task}\` runs it again.`,
    retrying: (task: number) => `Running #${task} again.`,
    stopped: (task: number, detail: string) => `#${task} is stopped. ${detail}`.trim(),
    changed: (task: number, files: string[]) =>
      `It had changed ${count(files.length, 'file')} in its workspace; \`/undo ${task}\` takes that back.`,
    withdrawn: (expert: string) => `An admin has taken ${expert} out of service.`,
    failed: (task: number, reason: string) => `#${task} failed. ${reason}`,
    interrupted: (task: number, step: string) =>
      `I restarted during the step \`${step}\` of #${task}, and cannot tell whether it finished. ` +
      `\`/retry ${task}\` runs it again; \`/stop ${task}\` drops it.`,
    undone: (task: number, files: string[]) => `Undid the last run of #${task}: ${some(files)}.`,
    nothingToUndo: (task: number) => `#${task} has no changes in its workspace to undo.`,
    stillOpen: (task: number) => `#${task} has not ended. Wait for it, or \`/stop ${task}\` first.`,
    alreadyEnded: (task: number) => `#${task} has already ended. \`/result ${task}\` shows how.`,
    alreadyAnswered: (task: number) => `#${task} is no longer waiting for that answer.`,
    shortcutEnds: (task: number) =>
      `#${task} was a shortcut, and cannot be continued. Send the request again.`,
    unknown: (task: number) => `There is no task #${task} here. \`/tasks\` lists them.`,
    none: 'There are no tasks here yet.',
    noneOpen: 'Nothing is running here.',
    which: (command: string, tasks: { task: number; title: string }[]) =>
      `${tasks.length > 1 ? 'Which one?' : 'If you mean this one, send:'}\n${tasks.map(({ task, title }) => `- \`/${command} ${task}\` ${title}`).join('\n')}`,
    whoInstead: (task: number) =>
      `Who should take #${task} instead? Choose one, or send \`/wrong ${task} EXPERT\`.`,
    nobodyElse: (task: number) => `No other expert can work right now. \`/stop ${task}\` ends the task.`,
    reassigned: (task: number) => `#${task} has been handed over, in its own thread.`,
    blocked:
      "The platform's content filter refused what I wrote here. An e-mail address or a phone number can cause that; ask me to leave such things out.",
    fileRefused: (name: string, why: string) => `I could not attach \`${name}\`: ${why}`,
    noFolder: (folder: string) => `${folder} is not a folder.`,
    holdsHome: (folder: string) =>
      `${folder} holds SkillMoE's own home, or lies inside it. Give another folder.`,
    noExpertFits: 'No expert fits this request. Name one with --expert.',
    nameAnExpert: 'This gateway delegates only on request. Name an expert with --expert.',
  },

  failure: {
    exited: (status: string, said: string) => `Its program ended with ${status}${said ? `: ${said}` : '.'}`,
    printedNothing: 'Its program printed no result.',
    printedTooMuch: (megabytes: number) =>
      `Its program printed over ${megabytes} MB. Large results belong in a file.`,
    badReport: (problem: string) => `Its program printed a report that cannot be read: ${problem}`,
    tooManyRounds: (rounds: number) => `It had no result after ${rounds} rounds. Reply to let it go on.`,
    overtime: (minutes: number) =>
      `It was still working after ${count(minutes, 'minute')}, which is the limit.`,
    crashedOften: (times: number) => `The gateway went down ${times} times while it ran, so I gave it up.`,
    expertGone: (expert: string) => `The expert ${expert} has been removed.`,
    noExecutor: (expert: string) => `${expert} needs an executor that this gateway does not have.`,
    toolNotGranted: (tool: string) =>
      `The tool ${tool} does not exist, or has not been granted to this expert.`,
    internal: "Something went wrong inside the gateway. An admin can find the cause in the server's log.",
  },
};

export const zh: typeof en = {
  runState: {
    queued: '排队中',
    running: '运行中',
    waiting: '等待中',
    reviewing: '正在核对结果',
    done: '已完成',
    failed: '失败',
    cancelled: '已停止',
    interrupted: '已中断',
  },
  waitingFor: {
    answer: '等待回答',
    approval: '等待批准',
    grant: '等待授权',
    'task budget': '预算用完，已暂停',
    'daily budget': '今日预算用完，已暂停',
  },

  reason: {
    trial: '这是试用，它不能改动工作区以外的内容',
    named: '这是你指定的专家',
    shortcut: '这是它的快捷指令',
    trigger: (phrase) => `“${phrase}”由它负责`,
    example: (example) => `它负责“${oneLine(example, 40)}”这类请求`,
    words: (words) => `它的工作涉及${words.map((word) => `“${word}”`).join('、')}`,
    alike: '这类请求通常由它处理',
    generalist: (why) => `没有对口的专家，${why}`,
    instead: (task) => `接替 #${task}`,
    none: '没有专家的介绍与请求相关',
  },

  task: {
    inLine: (place) => `等待编码智能体，排在第 ${place} 位`,
    alreadyDone: (deeds) => `工作区以外已经完成：${someZh(deeds)}。`,
    cannotUndo: (deeds) => `以下操作无法撤回：\n${deeds.map((deed) => `- \`${deed}\``).join('\n')}`,
    changedSince: (files) => `${someZh(files)} 在运行结束后又被改过，我没有动。`,
    cutOff: (step) => `步骤 \`${step}\` 已经开始，无法确定是否已生效。`,
    checking: (task) => `#${task} 会先查看实际情况，未经批准不会重做。`,
    notInterrupted: (task) => `#${task} 没有可供检查的中断步骤。`,
    addedBeforeDecision: (task) => `已转给 #${task}。如果仍然需要，它会重新申请。`,
    addedToPaused: (task) => `已记下。#${task} 目前已暂停，发送 \`/more ${task}\` 让它继续。`,
    sentBack: (round, most) => `核对没有通过，已退回重做（第 ${round}/${most} 轮）`,
    keptInRework: '重做到一半达到了预算，以上是重做之前的报告',
    writtenSoFar: (files) => `目前已写：${someZh(files)}。`,
    stillAsks: (task, expert) => `已转给 #${task}。「${expert}」还在等你回答。`,
    inFull: (file) => `以上只是开头，完整结果见 \`${file}\`。`,
    waitingForModel: '等待模型恢复',
    outage: (task, why, minutes) => `${why}#${task} 已保存，我会在 ${minutes} 分钟内持续重试。`,
    announce: (task, expert, reason) => `交给「${expert}」：${reason}。#${task}`,
    continuing: (task, expert) => `继续 #${task}，仍由「${expert}」处理。`,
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
    undone: (task, files) => `已撤回 #${task} 最近一次运行的改动：${someZh(files)}。`,
    nothingToUndo: (task) => `#${task} 的工作区没有可撤回的改动。`,
    stillOpen: (task) => `#${task} 还没结束。请稍等，或先发送 \`/stop ${task}\`。`,
    alreadyEnded: (task) => `#${task} 已经结束，\`/result ${task}\` 可查看结果。`,
    alreadyAnswered: (task) => `#${task} 已不再等待这个回答。`,
    shortcutEnds: (task) => `#${task} 是快捷指令，不能继续。请重新发送请求。`,
    unknown: (task) => `这里没有任务 #${task}。\`/tasks\` 可查看任务列表。`,
    none: '这里还没有任务。',
    noneOpen: '这里没有正在运行的任务。',
    which: (command, tasks) =>
      `${tasks.length > 1 ? '是哪一个？' : '如果指的是这个，请发送：'}\n${tasks.map(({ task, title }) => `- \`/${command} ${task}\` ${title}`).join('\n')}`,
    whoInstead: (task) => `#${task} 改交给谁？选一个，或发送 \`/wrong ${task} 专家\`。`,
    nobodyElse: (task) => `现在没有其他可用的专家。\`/stop ${task}\` 可结束任务。`,
    reassigned: (task) => `#${task} 已改派，后续消息在原话题里。`,
    blocked: '这条内容被平台的内容审查拦下了。邮箱地址或电话号码都可能触发；可以让我去掉这类信息再发。',
    fileRefused: (name, why) => `附件 \`${name}\` 没能发出：${why}`,
    noFolder: (folder) => `${folder} 不是文件夹。`,
    holdsHome: (folder) => `${folder} 包含 SkillMoE 自己的主目录或位于其中，请换一个文件夹。`,
    noExpertFits: '没有适合这个请求的专家。请用 --expert 指定。',
    nameAnExpert: '本网关只在指定专家时才派发任务。请用 --expert 指定。',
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
};
