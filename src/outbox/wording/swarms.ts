// Why a team's workflow gave no plan.

export const en = {
  swarm: {
    unplaced: (roles: string[]) => `No step is given to ${roles.join(', ')}.`,
    unreadable: 'Its answer was not a plan.',
    noModel: (flaw: string) => `${flaw} No model could be asked to read the workflow.`,
    modelFailed: (flaw: string, own: string) => `${flaw} A model did no better: ${own}`,
    tooMany: (most: number, left: string[]) =>
      `A plan has at most ${most} steps, so these roles are left out: ${left.join(', ')}.`,
  },
};

export const zh: typeof en = {
  swarm: {
    unplaced: (roles) => `没有步骤交给 ${roles.join('、')}。`,
    unreadable: '它的回答不是一个计划。',
    noModel: (flaw) => `${flaw}也没有可用的模型来解读工作流。`,
    modelFailed: (flaw, own) => `${flaw}模型也没能给出可用的计划：${own}`,
    tooMany: (most, left) => `一个计划最多 ${most} 个步骤，这些角色不会参加：${left.join('、')}。`,
  },
};
