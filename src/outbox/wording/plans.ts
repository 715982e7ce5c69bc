// What is said about a plan: several experts on one request.

import { count } from './lists.ts';

/** A team that is written in English names its outcomes so. Any that is not here is shown as it is. */
const OUTCOMES_ZH = new Map(
  Object.entries({
    docs: '文档问题',
    feature: '新需求',
    wanted: '要做',
    question: '提问',
    duplicate: '重复',
    unclear: '信息不足',
    other: '其他',
    yes: '是',
    no: '否',
    pass: '通过',
    fail: '未通过',
  }),
);
const outcomeZh = (outcome: string) => OUTCOMES_ZH.get(outcome.toLowerCase()) ?? outcome;

export const en = {
  plan: {
    title: 'Team',
    outcome: (outcome: string) => outcome,
    announce: (task: number, outline: string) => `A team takes this. #${task}\n\n${outline}`,
    refused: (why: string) => `I could not form a team for this. ${why}`,
    inTurn: (why: string) => `This team has no usable workflow, so its roles work one after another. ${why}`,
    isStep: (task: number, root: number) => `#${task} is a step of #${root}. Say it to #${root}.`,
    stepStopped: (task: number, root: number) => `Step #${task} is stopped, and #${root} goes on without it.`,
    dropStep: (task: number, who: string) => `\`/stop ${task}\` drops only ${who}, and keeps the rest.`,

    flaw: {
      size: (most: number) => `A plan has from 1 to ${most} steps.`,
      twice: (id: string) => `Two steps are named ${id}.`,
      circle: (ids: string[]) => `Its steps wait for each other in a circle: ${ids.join(' → ')}.`,
      nobody: (id: string, by: string) => `Step ${id} is given to ${by}, who is not available.`,
      unknownStep: (id: string, other: string) =>
        `Step ${id} depends on ${other}, and there is no such step.`,
      listInList: (id: string, list: string) =>
        `Step ${id} is for each item of a step that has items itself. It can be for each item of ${list}.`,
      never: (id: string, step: string, outcome: string) =>
        `Step ${id} could never run, since “${outcome}” is not among the outcomes of ${step}.`,
      teamDecides: (id: string, by: string) =>
        `Step ${id} must list items, choose an outcome or review, which the team ${by} cannot do.`,
      tooDeep: (most: number) => `Teams can be nested only ${most} deep.`,
      notGranted: (team: string) =>
        `${team} gives work to other experts, which an admin must allow first: \`/experts grant ${team}\`.`,
    },

    outline: {
      each: (list: number) => `for each item of ${list}`,
      when: (step: number, outcomes: string[]) => `if ${step} finds ${outcomes.join(' or ')}`,
      reviews: (step: number, rounds: number) => `may send ${step} back ${count(rounds, 'time')}`,
      after: (steps: number[]) => `after ${steps.join(', ')}`,
      line: (who: string, goal: string, terms: string[]) =>
        `**${who}**: ${goal}${terms.length > 0 ? ` (${terms.join('; ')})` : ''}`,
    },

    progress: {
      working: 'working',
      sentBack: (round: number, most: number) => `sent back (${round}/${most})`,
      clash: (round: number, most: number) => `settling a clash (${round}/${most})`,
    },

    bound: {
      minutes: (time: string) => `The team has used its ${time}.`,
      runs: (most: number) => `The team has made ${most} runs, which is the limit.`,
      kept: 'The team stopped at its budget.',
    },

    decisions: (number: number) => `For you to decide${number > 1 ? ` (${number})` : ''}`,
    gaps: 'Not done',
    gap: {
      line: (who: string, why: string) => `${who}: ${why}`,
      stopped: 'it was stopped before it finished',
      notBegun: (who: string[]) => `Not begun: ${who.join(', ')}`,
      rejected: (faults: string[]) => `its result failed review, and was not used (${faults.join('; ')})`,
      mute: 'it did not say what the next steps needed to know',
      disputed: (whom: string, rounds: number) =>
        `it still finds fault with ${whom} after ${count(rounds, 'round')}`,
      clash: (what: string) => `a clash is unsettled: ${what}`,
      items: (left: string[]) =>
        `these items were too many, and need a request of their own: ${left.join(', ')}`,
    },
    nothing: (why: string) => `No step gave a result.\n\n${why}`,
    goOn: (task: number) => `\`/retry ${task}\` takes up what is left.`,
    eachReviewed: (steps: number) => `what ${count(steps, 'step')} reported`,
    incomplete: 'some steps were not done',
  },
};

export const zh: typeof en = {
  plan: {
    title: '团队',
    outcome: outcomeZh,
    announce: (task, outline) => `这件事组队来做。#${task}\n\n${outline}`,
    refused: (why) => `没能为这件事组队。${why}`,
    inTurn: (why) => `这个团队没有可用的流程，各角色将依次工作。${why}`,
    isStep: (task, root) => `#${task} 是 #${root} 的一个步骤，请对 #${root} 说。`,
    stepStopped: (task, root) => `步骤 #${task} 已停止，#${root} 的其余部分继续。`,
    dropStep: (task, who) => `\`/stop ${task}\` 只放弃「${who}」，其余保留。`,

    flaw: {
      size: (most) => `一个计划应有 1 到 ${most} 个步骤。`,
      twice: (id) => `有两个步骤都叫 ${id}。`,
      circle: (ids) => `步骤互相等待，形成了循环：${ids.join(' → ')}。`,
      nobody: (id, by) => `步骤 ${id} 交给了 ${by}，但它不可用。`,
      unknownStep: (id, other) => `步骤 ${id} 依赖 ${other}，但没有这个步骤。`,
      listInList: (id, list) => `步骤 ${id} 要逐项处理的步骤本身就是逐项进行的，可以改为逐项处理 ${list}。`,
      never: (id, step, outcome) => `步骤 ${id} 永远不会执行：${step} 的结论里没有「${outcome}」。`,
      teamDecides: (id, by) => `步骤 ${id} 需要列出条目、给出结论或做审查，团队 ${by} 做不到。`,
      tooDeep: (most) => `团队最多只能嵌套 ${most} 层。`,
      notGranted: (team) => `${team} 会把工作交给其他专家，需要管理员先授权：\`/experts grant ${team}\`。`,
    },

    outline: {
      each: (list) => `对第 ${list} 步的每一项`,
      when: (step, outcomes) => `若第 ${step} 步的结论是 ${outcomes.map(outcomeZh).join(' 或 ')}`,
      reviews: (step, rounds) => `可退回第 ${step} 步，最多 ${rounds} 轮`,
      after: (steps) => `在第 ${steps.join('、')} 步之后`,
      line: (who, goal, terms) => `「${who}」${goal}${terms.length > 0 ? `（${terms.join('；')}）` : ''}`,
    },

    progress: {
      working: '进行中',
      sentBack: (round, most) => `已退回修改（第 ${round}/${most} 轮）`,
      clash: (round, most) => `协调冲突中（第 ${round}/${most} 轮）`,
    },

    bound: {
      minutes: (time) => `团队的时间（${time}）已用完。`,
      runs: (most) => `团队已运行 ${most} 次，达到上限。`,
      kept: '团队在达到预算时停下了。',
    },

    decisions: (number) => (number > 1 ? `有 ${number} 件事等你决定` : '等你决定'),
    gaps: '未完成',
    gap: {
      line: (who, why) => `${who}：${why}`,
      stopped: '没做完就被停止了',
      notBegun: (who) => `未开始：${who.join('、')}`,
      rejected: (faults) => `结果未通过检查，没有采用（${faults.join('；')}）`,
      mute: '没有给出后续步骤需要的结论',
      disputed: (whom, rounds) => `退回 ${rounds} 轮后，仍认为「${whom}」有问题`,
      clash: (what) => `有冲突没能解决：${what}`,
      items: (left) => `条目太多，这些需要另发请求：${left.join('、')}`,
    },
    nothing: (why) => `没有任何步骤给出结果。\n\n${why}`,
    goOn: (task) => `\`/retry ${task}\` 可以接着做剩下的。`,
    eachReviewed: (steps) => `${steps} 个步骤的结果`,
    incomplete: '有步骤没有完成',
  },
};
