// Experts, and their states.

import { codes, codesZh, count, numbers, numbersZh, some, someZh } from './lists.ts';

/** What a history calls each change, where that is not its stored name. */
const acts: Record<string, string> = { 'complete card': 'fill in the card' };

export const en = {
  expertState: { pending: 'pending', validated: 'validated', active: 'active', quarantined: 'quarantined' },

  roster: {
    learnt: (id: string, tasks: number[]) =>
      tasks.length > 0
        ? `Routing has learnt ${count(tasks.length, 'request')} for \`${id}\`: ${numbers(tasks)}. \`/experts forget ${id} TASK|all\` takes them back.`
        : `Routing has learnt nothing for \`${id}\`.`,
    forgot: (examples: number) => `Forgot ${count(examples, 'request')}.`,
    accepted: (findings: string) => `The grant accepts:\n${findings}`,
    doubtful: (ids: string[]) =>
      `Before granting anything, read what was found in ${codes(ids.slice(0, 30))}.`,
    otherSource: (source: string) => `The serving version came from another source, \`${source}\`.`,
    previousStopped: (id: string) =>
      `The earlier version of \`${id}\` did not pass admission, so there is none to go back to.`,
    tooMany:
      '`/experts list` pages through them, `/experts NAME` shows one, and `/route TEXT` finds those that fit a request.',
    page: (page: number, pages: number) => `Page ${page} of ${pages}.`,
    nextPage: 'Next page',
    more: (items: number) => `and ${items} more`,
    risk: { low: 'low risk', medium: 'medium risk', high: 'high risk' },
    from: (format: string, source: string) => `Read as ${format}, from \`${source}\`.`,
    working: (done: number, total?: number) =>
      `${total ? `${done} of ${total} done` : `${done} read so far`}…`,
    writingCards: (done: number, total?: number) => `Writing example requests: ${done} of ${total}…`,
    tally: (all: number, counts: string[]) =>
      counts.length === 1 ? `${counts[0]}.` : `${all} in all: ${counts.join(', ')}.`,
    failed: 'failed',
    removed: 'removed',
    unread: 'unreadable',
    ungranted: 'waiting for a grant',
    about: (ids: string[], text: string) => `${some(ids)}: ${text}`,
    named: (standing: string, ids: string[]) => `Now ${standing}: ${codes(ids)}.`,
    toGrant: (targets: string) =>
      `\`/experts show NAME\` says what one asks for. To allow it all: \`/experts activate ${targets} --grant\`.`,
    toValidate: 'Pending experts get no traffic. Next: `/experts validate --pending`.',
    toActivate: 'Next: `/experts activate --validated`.',
    installed: (id: string, version: string) => `Installed \`${id}\` ${version}.`,
    noTraffic: (id: string) => `It is pending, and gets no traffic until \`/experts activate ${id}\`.`,
    waitsBeside: (id: string, version: string, serving: string) =>
      `\`${id}\` ${version} is pending, and ${serving} keeps serving.`,
    awaitsGrant: (id: string, findings: string) =>
      `It needs a grant:\n${findings}\n\nTo allow that: \`/experts activate ${id} --grant\`.`,
    needsGrant: (id: string, findings: string) =>
      `\`${id}\` was not activated:\n${findings}\n\nTo allow that: \`/experts activate ${id} --grant\`.`,
    grantAndActivate: 'Grant and activate',
    activate: 'Activate',
    cannotPass: (id: string, findings: string) =>
      `\`${id}\` is quarantined:\n${findings}\n\nMend the pack or, if a finding is harmless, \`/experts waive ${id} NUMBER REASON\`.`,
    updateStopped: (id: string, findings: string) =>
      `The new version of \`${id}\` cannot pass, and the old one keeps serving:\n${findings}\n\nIf a finding is harmless: \`/experts waive ${id} NUMBER REASON\`.`,
    highRisk: (id: string) =>
      `\`${id}\` passed validation. It is high-risk, so it waits for \`/experts activate ${id}\` by name.`,
    drifted: (id: string) =>
      `The new version of \`${id}\` is not the same, so it waits for \`/experts activate ${id}\`.`,
    oldSmoke: (problem: string) => `Replaying the old version: ${problem}`,
    strays: (examples: string[]) =>
      `${count(examples.length, 'request')} would no longer find it, such as “${examples[0]}”.`,
    permissionChange: (added: string[], dropped: string[]) =>
      [added.length > 0 && `It adds ${codes(added)}.`, dropped.length > 0 && `It drops ${codes(dropped)}.`]
        .filter(Boolean)
        .join(' ') || 'Its permissions are the same.',
    overlaps: (id: string, other: string, trigger: string) =>
      `\`${id}\` overlaps \`${other}\` on “${trigger}”.`,
    renamed: (wanted: string, id: string) => `The name ${wanted} is taken, so this is \`${id}\`.`,
    replaces: (id: string, source: string) => `It replaces the \`${id}\` that came from \`${source}\`.`,
    changedMeanwhile: (id: string) => `\`${id}\` has changed in the meantime. Look at it again first.`,
    uploaded: (id: string) => `\`${id}\` came as a file in chat. Send the new file, and install that.`,
    notInSource: (id: string, source: string) => `\`${id}\` is no longer in ${source}.`,
    noFile:
      'Give a folder, an address or `skillhub:SLUG`, or send a zip, tar.gz or Markdown file with the command.',
    damagedInStore: (id: string) =>
      `The stored copy of \`${id}\` does not match its hash. Remove it, and install it again.`,
    smokeSkipped: 'Its smoke test was skipped, since there is no model.',
    otherSystem: (systems: string[]) => `it runs only on ${systems.join(' or ')}`,
    noSecrets: (names: string[]) => `it needs ${codes(names)}. Add that under \`secrets\` in config.yaml.`,
    waived: (id: string, findings: number) =>
      `Waived ${count(findings, 'finding')}, for this version alone. Next: \`/experts validate ${id}\`.`,
    waivedBy: (by: string, reason: string) => `(Waived by ${by}: ${reason})`,
    nothingToWaive: (id: string, which: string) =>
      `\`${id}\` has no finding ${which} to waive. \`/experts show ${id}\` numbers them; what it asks for takes a grant.`,
    waiverNeedsReason: 'A waiver needs a reason.',
    edited: (id: string, field: string) =>
      `Changed \`${field}\` on the card of \`${id}\`. That holds across updates.`,
    unedited: (id: string, field: string) => `\`${id}\` has its own \`${field}\` again.`,
    noField: (name: string, nearest: string, all: string[]) =>
      `A card has no “${name}”. Did you mean ${nearest}? It has ${all.join(', ')}.`,
    acts,
    noHistory: (id: string) => `Nothing is recorded about \`${id}\`.`,
    exported: (id: string) => `\`${id}\`, as a pack with no memory or secret in it.`,
    attention: (concerns: string[]) =>
      `Needs attention: ${concerns.join(', ')}. \`/experts health\` has the details.`,
    healthy: 'Nothing in the roster needs attention.',
    concern: {
      updates: (all: number) => `${count(all, 'update')} waiting`,
      damaged: (all: number) => `${all} unreadable or rebuilt`,
      failing: (all: number) => `${all} failing`,
      gone: (all: number) => `${count(all, 'source')} gone`,
      duplicates: (all: number) => `${count(all, 'set')} of duplicates`,
      clashes: (all: number) => `${count(all, 'overlapping trigger')}`,
      unused: (all: number) => `${all} unused for 60 days`,
    },
    remedy: {
      updates: '`/experts activate NAME` switches to one, and `/experts rollback NAME` drops it.',
      damaged: 'Mend the folder, or find out what changed the copy.',
      failing: 'Try `/experts rollback NAME` or `/experts quarantine NAME`.',
      gone: 'They go on serving, and cannot be updated.',
      duplicates: 'Keep one of each, and `/experts remove NAME` the rest.',
      clashes: '`/experts edit NAME triggers -PHRASE` takes one away.',
      unused: '`/experts deactivate --unused` takes them out of routing.',
    },
    summary: (experts: number, counts: string[]) =>
      `${count(experts, 'expert')}${experts > 0 ? `: ${counts.join(', ')}` : ''}.`,
    count: (experts: number, state: string) => `${experts} ${state}`,
    heading: {
      can: 'Can:',
      cannot: 'Cannot:',
      inputs: 'Takes:',
      outputs: 'Gives:',
      examples: 'For example:',
      permissions: 'Granted:',
      findings: 'Findings:',
    },
    updateWaiting: (id: string) => `A newer version is waiting. \`/experts activate ${id}\` switches to it.`,
    unknown: (name: string, nearest?: string) =>
      `There is no expert “${name}”. ${nearest ? `Did you mean \`${nearest}\`?` : '`/experts list` shows them.'}`,
    noneMatch: (word: string) => `No expert matches “${word}”. \`/experts list\` shows them all.`,
    badValue: (field: string, problem: string) => `That does not fit \`${field}\` (${problem}).`,
    notActive: (id: string, state: string) => `\`${id}\` is ${state}, not active. An admin can activate it.`,
    alreadyOut: (id: string, state: string) => `\`${id}\` is ${state}, and so takes no requests as it is.`,
    notForYou: (id: string) =>
      `You are not among the users of \`${id}\`. An admin can add you in config.yaml.`,
    noSource: (source: string) => `There is no file or folder ${source} on the server.`,
    noPack: (source: string) =>
      `${source} holds no expert. I look for a SKILL.md, a profile, a plugin, a pack's manifest or a subagent's Markdown file.`,
    unreadable: (problem: string) => `Unreadable: ${problem}`,
    unchanged: (id: string, version: string, state: string) =>
      `\`${id}\` ${version} is unchanged, and ${state}.`,
    inQuarantine: (id: string) =>
      `\`${id}\` is quarantined. \`/experts validate ${id}\` brings it out, if it passes.`,
    failedValidation: (id: string, problem: string) => `\`${id}\` failed validation: ${problem}`,
    smokeFailed: (request: string, problem: string) => `its smoke test “${request}” did not pass. ${problem}`,
    trialFailed: (problem: string) => `it could not answer a simple request. ${problem}`,
    noModelForTrial: 'No model is responding, so try again later. `/health` says why.',
    smokeLacks: (expected: string, said: string) => `It should have said “${expected}”, and said “${said}”.`,
    noPrevious: (id: string) => `\`${id}\` has no earlier version.`,
    bundled: (id: string) =>
      `\`${id}\` comes with SkillMoE, and is updated with it. \`/experts deactivate ${id}\` takes it out of use.`,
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
    nothingToDo: 'No expert fits that, so nothing was changed.',
  },
};

export const zh: typeof en = {
  expertState: { pending: '待验证', validated: '已验证', active: '已启用', quarantined: '已隔离' },

  roster: {
    learnt: (id, tasks) =>
      tasks.length > 0
        ? `路由为 \`${id}\` 学到了 ${tasks.length} 条请求：${numbersZh(tasks)}。用 \`/experts forget ${id} 任务号|all\` 可以删除。`
        : `路由还没有为 \`${id}\` 学到任何请求。`,
    forgot: (examples) => `已删除 ${examples} 条请求。`,
    accepted: (findings) => `这次授权接受了：\n${findings}`,
    doubtful: (ids) => `授权之前，请先查看 ${codesZh(ids.slice(0, 30))} 的检查结果，其中有可疑之处。`,
    otherSource: (source) => `正在服务的版本来自另一个来源 \`${source}\`。`,
    previousStopped: (id) => `\`${id}\` 的上一个版本没有通过检查，无法回退。`,
    tooMany: '`/experts list` 分页浏览，`/experts 名称` 查看某位专家，`/route 内容` 查找适合某个请求的专家。',
    page: (page, pages) => `第 ${page} 页，共 ${pages} 页。`,
    nextPage: '下一页',
    more: (items) => `另有 ${items} 项`,
    risk: { low: '低风险', medium: '中风险', high: '高风险' },
    from: (format, source) => `格式为 ${format}，来自 \`${source}\`。`,
    working: (done, total) => `${total ? `已完成 ${done}/${total}` : `已读取 ${done} 个`}…`,
    writingCards: (done, total) => `正在生成示例请求：${done}/${total}…`,
    tally: (all, counts) => `共 ${all} 位：${counts.join('，')}。`,
    failed: '失败',
    removed: '已移除',
    unread: '无法读取',
    ungranted: '待授权',
    about: (ids, text) => `${someZh(ids)}：${text}`,
    named: (standing, ids) => `${standing}：${codesZh(ids)}。`,
    toGrant: (targets) =>
      `\`/experts show 名称\` 可查看它申请的权限。全部同意的话：\`/experts activate ${targets} --grant\`。`,
    toValidate: '待验证的专家不会接任务。下一步：`/experts validate --pending`。',
    toActivate: '下一步：`/experts activate --validated`。',
    installed: (id, version) => `已安装 \`${id}\` ${version}。`,
    noTraffic: (id) => `它还是待验证状态，执行 \`/experts activate ${id}\` 之后才会接任务。`,
    waitsBeside: (id, version, serving) => `\`${id}\` ${version} 待验证，目前仍由 ${serving} 提供服务。`,
    awaitsGrant: (id, findings) =>
      `它需要授权：\n${findings}\n\n同意的话：\`/experts activate ${id} --grant\`。`,
    needsGrant: (id, findings) =>
      `\`${id}\` 没有启用：\n${findings}\n\n同意的话：\`/experts activate ${id} --grant\`。`,
    grantAndActivate: '授权并启用',
    activate: '启用',
    cannotPass: (id, findings) =>
      `\`${id}\` 已隔离：\n${findings}\n\n请修正后重新安装；如果确认无害：\`/experts waive ${id} 编号 理由\`。`,
    updateStopped: (id, findings) =>
      `\`${id}\` 的新版本没有通过检查，旧版本继续服务：\n${findings}\n\n如果确认无害：\`/experts waive ${id} 编号 理由\`。`,
    highRisk: (id) => `\`${id}\` 已通过验证。它是高风险专家，需要点名启用：\`/experts activate ${id}\`。`,
    drifted: (id) => `\`${id}\` 的新版本有变化，需要确认：\`/experts activate ${id}\`。`,
    oldSmoke: (problem) => `重放旧版本的测试：${problem}`,
    strays: (examples) => `有 ${examples.length} 条请求将不再分给它，例如“${examples[0]}”。`,
    permissionChange: (added, dropped) =>
      [added.length > 0 && `新增了 ${codesZh(added)}。`, dropped.length > 0 && `去掉了 ${codesZh(dropped)}。`]
        .filter(Boolean)
        .join('') || '权限没有变化。',
    overlaps: (id, other, trigger) => `\`${id}\` 与 \`${other}\` 的触发词“${trigger}”重叠。`,
    renamed: (wanted, id) => `名称 ${wanted} 已被占用，因此改用 \`${id}\`。`,
    replaces: (id, source) => `它会替换来自 \`${source}\` 的 \`${id}\`。`,
    changedMeanwhile: (id) => `\`${id}\` 在此期间有了变化，请先重新查看。`,
    uploaded: (id) => `\`${id}\` 是在聊天里上传的。请发送新文件再安装。`,
    notInSource: (id, source) => `${source} 里已经没有 \`${id}\` 了。`,
    noFile: '请给出文件夹、网址或 `skillhub:名称`，或随命令发送 zip、tar.gz 或 Markdown 文件。',
    damagedInStore: (id) => `\`${id}\` 的存档与哈希不符。请移除后重新安装。`,
    smokeSkipped: '没有配置模型，已跳过冒烟测试。',
    otherSystem: (systems) => `它只能在 ${systems.join(' 或 ')} 上运行`,
    noSecrets: (names) => `它需要 ${codesZh(names)}。请加到 config.yaml 的 \`secrets\` 下。`,
    waived: (id, findings) =>
      `已豁免 ${findings} 项，仅对这个版本有效。下一步：\`/experts validate ${id}\`。`,
    waivedBy: (by, reason) => `（${by} 已豁免：${reason}）`,
    nothingToWaive: (id, which) =>
      `\`${id}\` 没有可豁免的第 ${which} 项。\`/experts show ${id}\` 可查看编号；申请的权限需要授权。`,
    waiverNeedsReason: '豁免需要写明理由。',
    edited: (id, field) => `已修改 \`${id}\` 的 ${field}，更新后仍然有效。`,
    unedited: (id, field) => `\`${id}\` 的 ${field} 已恢复原样。`,
    noField: (name, nearest, all) =>
      `卡片里没有“${name}”。是想写 ${nearest} 吗？可用的有 ${all.join('、')}。`,
    acts: {
      install: '安装',
      validate: '验证',
      activate: '启用',
      deactivate: '停用',
      grant: '授权',
      revoke: '收回权限',
      waive: '豁免',
      quarantine: '隔离',
      rollback: '回退',
      remove: '移除',
      edit: '修改卡片',
      rebuild: '重建副本',
      unreadable: '无法读取',
      'drop update': '放弃更新',
      'complete card': '补全卡片',
    },
    noHistory: (id) => `没有关于 \`${id}\` 的记录。`,
    exported: (id) => `这是 \`${id}\` 的安装包，不含记忆和密钥。`,
    attention: (concerns) => `需要留意：${concerns.join('，')}。详见 \`/experts health\`。`,
    healthy: '专家名册里没有需要处理的问题。',
    concern: {
      updates: (all) => `${all} 个更新待处理`,
      damaged: (all) => `${all} 个无法读取或已重建`,
      failing: (all) => `${all} 位经常失败`,
      gone: (all) => `${all} 个来源已失效`,
      duplicates: (all) => `${all} 组重复`,
      clashes: (all) => `${all} 个触发词重叠`,
      unused: (all) => `${all} 位 60 天未使用`,
    },
    remedy: {
      updates: '`/experts activate 名称` 切换到新版本，`/experts rollback 名称` 放弃它。',
      damaged: '请修正文件夹，或查明副本为何被改动。',
      failing: '可以 `/experts rollback 名称` 或 `/experts quarantine 名称`。',
      gone: '它们仍可服务，但无法更新。',
      duplicates: '每组留一位，其余可用 `/experts remove 名称` 删除。',
      clashes: '`/experts edit 名称 triggers -词` 可去掉一个。',
      unused: '`/experts deactivate --unused` 可将其停用。',
    },
    summary: (experts, counts) => `共 ${experts} 位专家${experts > 0 ? `：${counts.join('，')}` : ''}。`,
    count: (experts, state) => `${experts} 位${state}`,
    heading: {
      can: '能做：',
      cannot: '不能做：',
      inputs: '输入：',
      outputs: '输出：',
      examples: '例如：',
      permissions: '已授权：',
      findings: '检查发现：',
    },
    updateWaiting: (id) => `有新版本在等待，\`activate ${id}\` 即可切换。`,
    unknown: (name, nearest) =>
      `没有叫“${name}”的专家。${nearest ? `是想找 \`${nearest}\` 吗？` : '`/experts list` 可查看全部专家。'}`,
    noneMatch: (word) => `没有与“${word}”相符的专家。\`/experts list\` 可查看全部专家。`,
    badValue: (field, problem) => `${field} 不能填这个值（${problem}）。`,
    notActive: (id, state) => `\`${id}\` 没有启用（${state}）。管理员可以启用它。`,
    alreadyOut: (id, state) => `\`${id}\` 本来就没有启用（${state}）。`,
    notForYou: (id) => `你不在 \`${id}\` 的使用者名单里。管理员可以在 config.yaml 里添加。`,
    noSource: (source) => `服务器上没有 ${source} 这个文件或文件夹。`,
    noPack: (source) =>
      `${source} 里没有专家。可以识别 SKILL.md、profile、插件、专家包清单和子代理的 Markdown 文件。`,
    unreadable: (problem) => `无法读取：${problem}`,
    unchanged: (id, version, state) => `\`${id}\` ${version} 没有变化（${state}）。`,
    inQuarantine: (id) => `\`${id}\` 已隔离。\`/experts validate ${id}\` 通过后才能解除。`,
    failedValidation: (id, problem) => `\`${id}\` 没有通过验证：${problem}`,
    smokeFailed: (request, problem) => `冒烟测试“${request}”失败。${problem}`,
    trialFailed: (problem) => `它没能回答一个简单的请求。${problem}`,
    noModelForTrial: '模型都没有响应，请稍后再试。`/health` 可查看原因。',
    smokeLacks: (expected, said) => `结果应包含“${expected}”，实际是“${said}”。`,
    noPrevious: (id) => `\`${id}\` 没有更早的版本。`,
    bundled: (id) =>
      `\`${id}\` 是 SkillMoE 自带的，随产品一起更新。不想使用可以执行 \`/experts deactivate ${id}\`。`,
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
    nothingToDo: '没有符合条件的专家，未做任何改动。',
  },
};
