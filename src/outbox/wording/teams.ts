// What is said about swarm skills, and what they learn.

import type { Bounds } from '../../contracts/plan.ts';
import { MINUTE_MS } from '../../contracts/units.ts';
import { count } from './lists.ts';

type Localised = { en: string; zh: string };
type Duration = (ms: number) => string;

export const en = {
  friction: {
    secondJob: (job: string, { en }: Localised) => `Give this job to a role of its own, ${job}: ${en}.`,
    sentBack: (reviewer: string) =>
      `Before you report, look for what ${reviewer} will: it has had to send this work back.`,
    rounds: 'Name every fault in your first review, so that one round is enough.',
    clash: (other: string) =>
      `Your result has clashed with that of ${other}. State what it takes for granted, and give an alternative.`,
    rework: 'Hold your report against each acceptance criterion before you hand it in.',
    doubt: 'Take every figure and link from a tool, or say that it is your estimate.',
  },

  team: {
    line: (id: string, version: string, state: string, roles: number, records: number) =>
      `\`${id}\` ${version}, ${state}: ${count(roles, 'role')}, ${count(records, 'record')}`,
    none: 'No team is installed.',
    isNone: (id: string) => `${id} is one expert, and no team. \`/team\` lists the teams.`,
    unreadRecords: 'Its evolutions.json is not valid JSON, so its records are left out.',

    planOf: (id: string, version: string, from: string) => `The plan of **${id}** ${version}, ${from}:`,
    from: {
      workflow: 'as its workflow states it',
      model: 'as a model read its workflow',
      roles: 'which is only its roles in turn',
    },
    bounds: ({ rounds, parallel, retries, tokens, minutes }: Bounds, duration: Duration) =>
      `At most: ${[
        `${parallel} at once`,
        count(rounds, 'round'),
        `${retries} ${retries === 1 ? 'retry' : 'retries'}`,
        tokens && `${tokens.toLocaleString('en')} tokens`,
        minutes && duration(minutes * MINUTE_MS),
      ]
        .filter(Boolean)
        .join(', ')}.`,
    gates: (gates: string[]) => `The whole must meet:\n- ${gates.join('\n- ')}`,

    created: (id: string) =>
      `A plan went well, and I have kept its shape as the team \`${id}\`. \`/team show ${id}\` shows it. It gets no work until \`/experts grant ${id}\` and \`/experts activate ${id}\`.`,
    proposed: (id: string, records: number) =>
      `${id} has ${records} records. \`/team simplify ${id}\` would thin them out, and \`/team rebuild ${id}\` would build the good ones in.`,
    noRecords: (id: string) => `${id} has no records yet.`,
    noRecord: (id: string) => `There is no record ${id} that you can drop here.`,
    onlyHere: 'this chat only',
    noted: (id: string) => `Noted for ${id}, in every chat.`,
    notedHere: (id: string) => `Noted for ${id}, in this chat only.`,

    confirm: 'Confirm',
    toConfirm: (command: string) => `Nothing has changed yet. \`${command}\` confirms it.`,
    alreadySimple: (id: string) => `${id} has no record that is weak or says the same as another.`,
    wouldSimplify: (weak: number, twins: number) =>
      `This would drop ${count(weak, 'weak record')}, and merge ${twins} into others:`,
    simplified: (records: number) => `${count(records, 'record')} gone.`,
    nothingToBuildIn: (id: string) =>
      `${id} has no record that scores 0.5 or more and could be built into its own roles.`,
    updateWaits: (id: string) => `A newer version of ${id} is waiting. Activate it or roll it back first.`,
    wouldRebuild: (id: string, version: string, roles: number) =>
      `${id} ${version} would have ${count(roles, 'role')}, with these built in:`,
    rebuilt: (id: string, version: string, roles: number) =>
      `${id} is now ${version}, with ${count(roles, 'role')}. \`/team rollback ${id}\` brings back the last version.`,
    rolledBack: (id: string, version: string) => `${id} is back at ${version}, with the records that it had.`,
  },
};

export const zh: typeof en = {
  friction: {
    secondJob: (job, { zh }) => `把这项工作交给单独的角色 ${job}：${zh}。`,
    sentBack: (reviewer) => `提交之前，先按 ${reviewer} 的标准自查：它曾退回过这项工作。`,
    rounds: '第一次审查就指出全部问题，争取一轮解决。',
    clash: (other) => `你的结果曾与 ${other} 的冲突。请写明它的前提，并给出备选方案。`,
    rework: '提交之前，逐条对照验收标准检查报告。',
    doubt: '数字和链接都要取自工具的结果，否则注明是估计。',
  },

  team: {
    line: (id, version, state, roles, records) =>
      `\`${id}\` ${version}，${state}：${roles} 个角色，${records} 条经验`,
    none: '还没有安装团队。',
    isNone: (id) => `${id} 是单个专家，不是团队。\`/team\` 可以列出所有团队。`,
    unreadRecords: '它的 evolutions.json 不是有效的 JSON，其中的经验不会被使用。',

    planOf: (id, version, from) => `「${id}」${version} 的计划，${from}：`,
    from: { workflow: '按它的流程文件编译', model: '由模型根据流程文件整理', roles: '只是各角色依次工作' },
    bounds: ({ rounds, parallel, retries, tokens, minutes }, duration) =>
      `上限：${[
        `并行 ${parallel} 个`,
        `${rounds} 轮`,
        `重试 ${retries} 次`,
        tokens && `${tokens.toLocaleString('en')} token`,
        minutes && duration(minutes * MINUTE_MS),
      ]
        .filter(Boolean)
        .join('，')}。`,
    gates: (gates) => `整体结果须满足：\n- ${gates.join('\n- ')}`,

    created: (id) =>
      `有个计划效果不错，我把它的分工存成了团队 \`${id}\`，\`/team show ${id}\` 可以查看。\`/experts grant ${id}\` 并 \`/experts activate ${id}\` 之后它才会接任务。`,
    proposed: (id, records) =>
      `${id} 已有 ${records} 条经验。\`/team simplify ${id}\` 可以精简，\`/team rebuild ${id}\` 可以把好的写进新版本。`,
    noRecords: (id) => `${id} 还没有经验记录。`,
    noRecord: (id) => `这里没有你能删除的经验 ${id}。`,
    onlyHere: '仅本会话',
    noted: (id) => `已记给 ${id}，对所有会话生效。`,
    notedHere: (id) => `已记给 ${id}，只对这个会话生效。`,

    confirm: '确认',
    toConfirm: (command) => `现在还没有改动。\`${command}\` 确认执行。`,
    alreadySimple: (id) => `${id} 没有低分或重复的经验。`,
    wouldSimplify: (weak, twins) => `将删除 ${weak} 条低分经验，合并 ${twins} 条重复的：`,
    simplified: (records) => `已去掉 ${records} 条经验。`,
    nothingToBuildIn: (id) => `${id} 没有得分不低于 0.5、又能写进自己角色的经验。`,
    updateWaits: (id) => `${id} 有一个新版本在等待，请先启用或回滚它。`,
    wouldRebuild: (id, version, roles) => `${id} ${version} 将有 ${roles} 个角色，并写入这些经验：`,
    rebuilt: (id, version, roles) =>
      `${id} 已更新到 ${version}，共 ${roles} 个角色。\`/team rollback ${id}\` 可以回到上一版。`,
    rolledBack: (id, version) => `${id} 已回到 ${version}，经验记录也已恢复。`,
  },
};
