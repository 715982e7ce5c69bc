// Verdicts, and the grounds for them.

import { count } from './lists.ts';

export const en = {
  verdict: {
    verified: 'verified',
    reviewed: 'reviewed by a model',
    partial: 'partly confirmed',
    unchecked: 'unchecked',
    rejected: 'rejected',
  },

  grounds: {
    failed: 'Failed',
    checked: 'Checked',
    judged: 'Judged by a model',
    unconfirmed: 'Not checked',
    line: (label: string, texts: string[]) => `${label}: ${texts.join('; ')}.`,
    contentUnchecked:
      'Not checked: the content. This expert has no checks, and there is no model to review it.',
  },

  check: {
    reworkFailed: (why: string) => `the attempt to mend it failed too (${why.replace(/\.$/, '')})`,
    reviewBroke: 'anything, since review failed inside the gateway',
    fileHoldsSecret: (name: string) => `${name} holds one of the gateway's secrets, and is not attached`,
    filesRead: (names: string[]) => `read back ${names.join(', ')}`,
    fileMissing: (name: string) => `${name} is claimed, but is not in the workspace`,
    fileEmpty: (name: string) => `${name} is empty`,
    fileOutside: (name: string) => `${name} lies outside the workspace, and was not read`,
    fileTooLarge: (name: string, megabytes: number) => `${name} is over ${megabytes} MB, and is not attached`,
    tooManyFiles: (more: number) => `${count(more, 'more file')} neither read nor attached`,
    passed: (command: string) => `${command} exited with 0`,
    failed: (command: string, status: string, said: string) =>
      `${command} exited with ${status}${said && `: ${said}`}`,
    notInstalled: (program: string) => `${program} is not installed on the server, or is not executable`,
    timedOut: (command: string, minutes: number) => `${command} did not finish in ${minutes} minutes`,
    sourcesUnopened: (sources: number) => `the ${count(sources, 'source')} that it cites`,
    answersRequest: 'The result does what was asked',
    because: (criterion: string, reason: string) => `${criterion} (${reason.replace(/\.$/, '')})`,
    noJudgement: 'the reviewing model gave no judgement',
    noModel: 'no model to judge it',
  },
};

export const zh: typeof en = {
  verdict: {
    verified: '已验证',
    reviewed: '已由模型审阅',
    partial: '部分确认',
    unchecked: '未核对',
    rejected: '未通过核对',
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
};
