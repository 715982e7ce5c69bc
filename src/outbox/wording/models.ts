// Models, and what they cost.

import { count } from './lists.ts';

const addModel =
  'To add one, run `skillmoe setup` on the server, or set `SKILLMOE_MODEL` and `SKILLMOE_API_KEY` there, and restart.';
const addModelZh =
  '在服务器上运行 `skillmoe setup`，或设置 `SKILLMOE_MODEL` 和 `SKILLMOE_API_KEY`，重启后即可使用。';

/** Prices are in whatever currency the operator gave them, so an amount has no sign. */
const amount = (money: number) =>
  money.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 4 });

export const en = {
  model: {
    repeating:
      'It kept making the same calls with the same results, so I stopped it. Reply to point it another way.',
    stalled: (rounds: number) =>
      `Every call failed for ${rounds} rounds in a row, so I stopped it. Reply to point it another way.`,
    missing: `That needs a model, and none is configured. ${addModel}`,
    neededBy: (expert: string) => `${expert} needs a model, and none is configured. ${addModel}`,
    forTheRest: `Conversation and the other experts need a model. ${addModel}`,
    down: (problems: string) => `No model is responding (${problems}).`,
    refused: (problems: string) => `The model would not take this request (${problems}).`,
    noAnswer: (problems: string) => `The model gave no usable answer (${problems}).`,
    wrongCalls: (times: number) =>
      `The model called its tools wrongly ${times} times in a row. Reply to let it try again.`,
    unshown: (names: string[]) =>
      `The model was not shown ${names.join(', ')}: too large, too many, or a format that it does not take.`,
    blind: 'The model in use cannot see images, so this does not take the picture into account.',
    wentQuiet: (steps: string[]) => `The model gave no summary. These steps were done: ${steps.join('; ')}.`,
  },

  budget: {
    tokens: (tokens: number) => `${tokens.toLocaleString('en')} tokens`,
    money: (money: number) => amount(money),
    reached: {
      task: (limit: string) => `It has reached its budget of ${limit}.`,
      plan: (limit: string) => `The team has used the ${limit} that it is allowed.`,
      step: (limit: string) => `It has used the ${limit} that its role is allowed.`,
      person: (limit: string) => `You have reached your daily budget of ${limit}. It starts again tomorrow.`,
      day: (limit: string) => `The team has reached its daily budget of ${limit}. It starts again tomorrow.`,
    },
    paused: (task: number, why: string) => `#${task} is paused, with its work so far kept. ${why}`,
    notPaused: (task: number) => `#${task} is not paused at a budget.`,
    kept: (files: number) =>
      `This is unfinished: the task stopped at its budget, having written ${count(files, 'file')}.`,
  },

  usage: {
    heading: (days: number) => `Model usage over ${count(days, 'day')}:`,
    none: (days: number) => `No model was called in ${count(days, 'day')}.`,
    by: { experts: 'By expert', models: 'By model', people: 'By person' },
    mainAgent: 'the main agent',
    upkeep: { trial: 'smoke tests and checks', roster: 'preparing experts' },
    spend: (tokens: number, calls: number, cost: number | null) =>
      `${tokens.toLocaleString('en')} tokens in ${count(calls, 'call')}${cost === null ? '' : `, costing ${cost.toFixed(2)}`}`,
  },
};

export const zh: typeof en = {
  model: {
    repeating: '它反复做同样的调用、得到同样的结果，所以停下了。回复可以让它换个思路。',
    stalled: (rounds) => `连续 ${rounds} 轮的调用全部失败，所以停下了。回复可以让它换个思路。`,
    missing: `这需要模型，但目前还没有配置。${addModelZh}`,
    neededBy: (expert) => `「${expert}」需要模型，但目前还没有配置。${addModelZh}`,
    forTheRest: `对话和其他专家需要模型。${addModelZh}`,
    down: (problems) => `模型都没有响应（${problems}）。`,
    refused: (problems) => `模型拒绝了这个请求（${problems}）。`,
    noAnswer: (problems) => `模型没有给出可用的回答（${problems}）。`,
    wrongCalls: (times) => `模型连续 ${times} 次用错工具。回复即可让它再试。`,
    unshown: (names) => `模型没有看到 ${names.join('、')}：图片太大、太多，或格式不支持。`,
    blind: '当前模型看不了图片，所以这里没有参考图片内容。',
    wentQuiet: (steps) => `模型没有给出总结。已完成的步骤：${steps.join('；')}。`,
  },

  budget: {
    tokens: (tokens) => `${tokens.toLocaleString('en')} token`,
    money: (money) => `费用 ${amount(money)}`,
    reached: {
      task: (limit) => `已达到任务预算（${limit}）。`,
      plan: (limit) => `团队的额度（${limit}）已用完。`,
      step: (limit) => `这个角色的额度（${limit}）已用完。`,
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
    upkeep: { trial: '冒烟测试和自检', roster: '准备专家' },
    spend: (tokens, calls, cost) =>
      `${calls} 次调用，${tokens.toLocaleString('en')} token${cost === null ? '' : `，费用 ${cost.toFixed(2)}`}`,
  },
};
