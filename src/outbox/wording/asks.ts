// Approvals, grants and questions, and advice that is only advice.

export const en = {
  ask: {
    forward: 'Send to approvers',
    held: (task: number) =>
      `This chat is private, so nobody else has seen this. “/forward ${task}” shows it to those who can decide.`,
    wants: (task: number, expert: string, acts: number) =>
      `#${task} **${expert}** needs approval to do ${acts === 1 ? 'this' : 'these, in order'}:`,
    says: (purpose: string) => `In its own words: “${purpose}”`,
    inFull: (file: string) => `This is only the beginning. Read \`${file}\` before you decide.`,
    needs: (task: number, expert: string, permission: string) =>
      `#${task} **${expert}** has not been granted ${permission}`,
    permission: {
      tools: 'this tool:',
      read: 'reading in this folder:',
      write: 'writing in this folder:',
      network: 'this host:',
      mcp: 'this MCP server:',
      shell: 'a shell.',
    },
    how: {
      approval: (task: number, time: string) =>
        `An approver can also reply “approve ${task}” or “deny ${task}”. It expires in ${time}.`,
      grant: (task: number, time: string) =>
        `An admin can also reply “approve ${task}” or “deny ${task}”. A grant holds for later tasks too. It expires in ${time}.`,
    },
    yours: {
      approval: (time: string) => `You can also reply “approve” or “deny”. It expires in ${time}.`,
      grant: (time: string) =>
        `You can also reply “approve” or “deny”. A grant holds for later tasks too. It expires in ${time}.`,
    },
    sentOn: 'I have sent the approvers this message, and nothing else from this chat.',
    nobody: (task: number) => `Nobody in chat can decide this. On the server: skillmoe task approve ${task}`,
    askedBy: (person: string) => `For a request from ${person}.`,
    approve: 'Approve',
    deny: 'Deny',
    grant: 'Grant and continue',
    without: 'Continue without',
    approvedBy: (name: string, time: string) => `Approved by ${name}, ${time}.`,
    grantedBy: (name: string, time: string) => `Granted by ${name}, ${time}.`,
    deniedBy: (name: string, time: string) => `Denied by ${name}, ${time}.`,
    answered: 'Answered.',
    withdrawn: 'Withdrawn: the task was stopped, or was told more.',
    expired: 'Expired.',
    lapsed: {
      approval: 'Nobody approved its next step in time, so that was not done.',
      grant: 'Nobody granted what it needed in time.',
      answer: 'Its question got no answer in time. Reply here to answer it and go on.',
    },
    settled: (task: number, outcome: string) => `That request of #${task} is closed. ${outcome}`,
    nothingWaits: 'Nothing here is waiting for that approval.',
    notYou: { approval: 'Only an approver can decide this.', grant: 'Only an admin can decide this.' },
    goesOn: (task: number) => `Approved. #${task} goes on in its own thread.`,
    notDone: (task: number) => `Denied. #${task} will not do that.`,
    standing: {
      added: (ids: number[]) =>
        `From now on just that needs no approval, whoever asks. ${ids.map((id) => `\`/standing revoke ${id}\``).join(', ')} takes it back.`,
      covers: (expert: string, pattern: string) => `For \`${expert}\`: \`${pattern}\`.`,
      revoked: (id: string) => `Standing approval ${id} is revoked.`,
      unknown: (id: string) => `There is no standing approval ${id}. \`/standing\` lists them.`,
      none: 'There are no standing approvals.',
    },
  },

  advice: {
    medical: 'This is advice only, and no diagnosis. Check with a doctor before you act on it.',
    legal: 'This is advice only, and no legal opinion. Check with a lawyer before you act on it.',
    other: 'This is advice only. Nothing was done on your behalf.',
  },
};

export const zh: typeof en = {
  ask: {
    forward: '发给审批人',
    held: (task) => `这是私聊，所以还没有别人看到。发送“/forward ${task}”可把它转给有权决定的人。`,
    wants: (task, expert, acts) =>
      `#${task}「${expert}」要${acts === 1 ? '' : '依次'}执行以下操作，需要批准：`,
    says: (purpose) => `它的说明：“${purpose}”`,
    inFull: (file) => `以上只是开头，请先看 \`${file}\` 再决定。`,
    needs: (task, expert, permission) => `#${task}「${expert}」没有${permission}`,
    permission: {
      tools: '这个工具的权限：',
      read: '读取这个目录的权限：',
      write: '写入这个目录的权限：',
      network: '访问这个主机的权限：',
      mcp: '这个 MCP 服务的权限：',
      shell: '执行命令的权限。',
    },
    how: {
      approval: (task, time) => `审批人也可以回复“同意 ${task}”或“拒绝 ${task}”。${time}后过期。`,
      grant: (task, time) =>
        `管理员也可以回复“同意 ${task}”或“拒绝 ${task}”。授权对以后的任务也有效。${time}后过期。`,
    },
    yours: {
      approval: (time) => `也可以回复“同意”或“拒绝”。${time}后过期。`,
      grant: (time) => `也可以回复“同意”或“拒绝”。授权对以后的任务也有效。${time}后过期。`,
    },
    sentOn: '已把这条（不含这里的其他内容）私信给有权决定的人。',
    nobody: (task) => `聊天里没有人有权决定。可在服务器上执行：skillmoe task approve ${task}`,
    askedBy: (person) => `请求来自 ${person}。`,
    approve: '同意',
    deny: '拒绝',
    grant: '授权并继续',
    without: '不授权，继续',
    approvedBy: (name, time) => `${name} 已同意，${time}。`,
    grantedBy: (name, time) => `${name} 已授权，${time}。`,
    deniedBy: (name, time) => `${name} 已拒绝，${time}。`,
    answered: '已回答。',
    withdrawn: '已撤回：任务已停止，或收到了新的要求。',
    expired: '已过期。',
    lapsed: {
      approval: '下一步操作没有及时得到批准，因此没有执行。',
      grant: '所需的权限没有及时得到授权。',
      answer: '它的问题没有及时得到回答。在这里回复即可继续。',
    },
    settled: (task, outcome) => `#${task} 的这项请求已经结束。${outcome}`,
    nothingWaits: '这里没有等待这项批准的任务。',
    notYou: { approval: '只有审批人可以决定。', grant: '只有管理员可以决定。' },
    goesOn: (task) => `已同意。#${task} 会在原话题里继续。`,
    notDone: (task) => `已拒绝。#${task} 不会执行这项操作。`,
    standing: {
      added: (ids) =>
        `今后无论谁发起，这项操作都不再需要批准。用 ${ids.map((id) => `\`/standing revoke ${id}\``).join('、')} 可撤销。`,
      covers: (expert, pattern) => `\`${expert}\` 的 \`${pattern}\`：`,
      revoked: (id) => `已撤销长期批准 ${id}。`,
      unknown: (id) => `没有编号为 ${id} 的长期批准。\`/standing\` 可查看列表。`,
      none: '目前没有长期批准。',
    },
  },

  advice: {
    medical: '以上仅供参考，不是诊断。采取行动前请咨询医生。',
    legal: '以上仅供参考，不构成法律意见。采取行动前请咨询律师。',
    other: '以上仅为建议，没有代你执行任何操作。',
  },
};
