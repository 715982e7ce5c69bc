// Experts, their states, and what admission finds.

import { count, numbers, numbersZh } from './lists.ts';

export const en = {
  expertState: { pending: 'pending', validated: 'validated', active: 'active', quarantined: 'quarantined' },

  roster: {
    summary: (experts: number, counts: string[]) =>
      `${count(experts, 'expert')}${experts > 0 ? `: ${counts.join(', ')}` : ''}.`,
    count: (experts: number, state: string) => `${experts} ${state}`,
    tooMany: '`/experts NAME` shows one, and `/route TEXT` finds those that fit a request.',
    heading: {
      can: 'Can:',
      cannot: 'Cannot:',
      examples: 'For example:',
      permissions: 'Granted:',
      findings: 'Findings:',
    },
    updateWaiting: (id: string) => `A newer version is waiting. \`activate ${id}\` switches to it.`,
    unknown: (name: string, nearest?: string) =>
      `There is no expert “${name}”.${nearest ? ` Did you mean \`${nearest}\`?` : ''}`,
    notActive: (id: string, state: string) => `\`${id}\` is ${state}, not active. An admin can activate it.`,
    notForYou: (id: string) =>
      `You are not among the users of \`${id}\`. An admin can add you in config.yaml.`,
    noSource: (source: string) => `There is no file or folder ${source} on the server.`,
    noPack: (source: string) => `${source} holds no expert. An expert is a folder with a SKILL.md in it.`,
    unreadable: (problem: string) => `Unreadable: ${problem}`,
    installed: (id: string, version: string, state: string) =>
      `Installed \`${id}\` ${version}, which is ${state}.`,
    unchanged: (id: string, version: string, state: string) =>
      `\`${id}\` ${version} is unchanged, and ${state}.`,
    installedPending: (id: string, version: string) =>
      `Installed \`${id}\` ${version}. It is pending, and gets no traffic until \`activate ${id}\`.`,
    awaitsGrant: (id: string, version: string, asks: string) =>
      `Installed \`${id}\` ${version}, which is pending. ${asks} To allow that: \`activate ${id} --grant\`.`,
    waitsBeside: (id: string, version: string, serving: string) =>
      `\`${id}\` ${version} is pending, and ${serving} keeps serving until \`activate ${id}\`.`,
    needsGrant: (id: string, asks: string) =>
      `\`${id}\` was not activated. ${asks} To allow that: \`activate ${id} --grant\`.`,
    cannotPass: (id: string, findings: string) =>
      `\`${id}\` is quarantined. ${findings} Mend the pack, and install it again.`,
    inQuarantine: (id: string) => `\`${id}\` is quarantined. \`validate ${id}\` brings it out, if it passes.`,
    failedValidation: (id: string, problem: string) => `\`${id}\` failed validation: ${problem}`,
    smokeFailed: (request: string, problem: string) => `its smoke test “${request}” did not pass. ${problem}`,
    smokeLacks: (expected: string, said: string) => `It should have said “${expected}”, and said “${said}”.`,
    noPrevious: (id: string) => `\`${id}\` has no earlier version.`,
    bundled: (id: string) =>
      `\`${id}\` comes with SkillMoE, and is updated with it. \`deactivate ${id}\` takes it out of use.`,
    did: {
      validate: (id: string) => `\`${id}\` passed validation.`,
      activate: (id: string) => `\`${id}\` is active.`,
      deactivate: (id: string) => `\`${id}\` is no longer active. Its open tasks will finish.`,
      grant: (id: string) => `\`${id}\` has the permissions that it asks for.`,
      revoke: (id: string) => `\`${id}\` has lost its permissions.`,
      quarantine: (id: string) => `\`${id}\` is quarantined, and out of routing now.`,
      rollback: (id: string) => `\`${id}\` is back at its earlier version.`,
      remove: (id: string) => `\`${id}\` is removed.`,
    },
    stopped: (tasks: number[]) => `Stopped ${numbers(tasks)}, and told whoever asked.`,
    tally: (done: number, failed: number) => `${done} done${failed > 0 ? `, ${failed} failed` : ''}.`,
    nothingToDo: 'No expert is in that state.',
  },
};

export const zh: typeof en = {
  expertState: { pending: '待验证', validated: '已验证', active: '已启用', quarantined: '已隔离' },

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
    stopped: (tasks) => `已停止 ${numbersZh(tasks)}，并通知了发起人。`,
    tally: (done, failed) => `${done} 个成功${failed > 0 ? `，${failed} 个失败` : ''}。`,
    nothingToDo: '没有处于这个状态的专家。',
  },
};
