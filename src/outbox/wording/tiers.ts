// What is said about the choice between the economy and the strong models.

import type { Effort } from '../../contracts/tier.ts';
import { count } from './lists.ts';

type Tally = Record<'rounds' | 'good' | 'bad', number>;

export const en = {
  tiers: {
    heading: (days: number) => `Model tiers over the last ${count(days, 'day')}`,
    none: (days: number) => `No expert has had a round in the last ${count(days, 'day')}.`,
    expert: (expert: string, limit: number) => `**${expert}**: economy gets difficulty up to ${limit} of 100`,
    group: { economy: 'economy', strong: 'strong' },
    why: {
      simple: 'it was simple enough',
      recovered: 'the last problem was past',
      hard: 'it was hard',
      trouble: 'the last round went badly, and its problem carried over',
    },
    tally: (group: string, { rounds, good, bad }: Tally) =>
      `${group}: ${count(rounds, 'round')}, ${good} good, ${bad} bad, ${rounds - good - bad} unrated`,
    round: (task: number, run: number, group: string, effort: Effort, why: string) =>
      `#${task}, round ${run}: ${group}, ${effort} effort, as ${why}`,
    trustMore: (limit: number, { rounds }: Tally) =>
      `**Suggestion:** raise the limit to ${limit}. In a replay, ${count(rounds, 'strong round')} would have gone to economy.`,
    trustLess: (limit: number, { rounds, bad }: Tally) =>
      `**Suggestion:** lower the limit to ${limit}. In a replay, ${count(rounds, 'economy round')} would have gone to strong, ${count(bad, 'bad one')} among them.`,
    howToAccept: (command: string) => `\`${command}\` applies it.`,
    noSuggestions: (rounds: number) =>
      `Nothing to suggest. That takes ${rounds} rated economy rounds, and a replay that shows a difference.`,
    noSuggestion: (expert: string) => `There is no suggestion for ${expert}.`,
    accepted: (expert: string, limit: number) =>
      `Economy now gets ${expert}'s rounds up to difficulty ${limit}.`,
  },
};

const EFFORT_ZH: Record<Effort, string> = { minimal: '最低', low: '低', medium: '中', high: '高' };

export const zh: typeof en = {
  tiers: {
    heading: (days) => `最近 ${days} 天的模型档位`,
    none: (days) => `最近 ${days} 天没有专家运行过。`,
    expert: (expert, limit) => `**${expert}**：难度不超过 ${limit}（满分 100）时用经济档`,
    group: { economy: '经济档', strong: '强力档' },
    why: {
      simple: '任务不难',
      recovered: '上一轮的问题已经过去',
      hard: '任务较难',
      trouble: '上一轮结果不好，问题延续到了这一轮',
    },
    tally: (group, { rounds, good, bad }) =>
      `${group}：${rounds} 轮，良好 ${good}，不佳 ${bad}，未评 ${rounds - good - bad}`,
    round: (task, run, group, effort, why) =>
      `#${task} 第 ${run} 轮：${group}，推理强度${EFFORT_ZH[effort]}，因为${why}`,
    trustMore: (limit, { rounds }) =>
      `**建议**：把上限提高到 ${limit}。按历史回放，有 ${rounds} 轮会从强力档改用经济档。`,
    trustLess: (limit, { rounds, bad }) =>
      `**建议**：把上限降到 ${limit}。按历史回放，有 ${rounds} 轮会从经济档改用强力档，其中 ${bad} 轮当时结果不佳。`,
    howToAccept: (command) => `用 \`${command}\` 确认。`,
    noSuggestions: (rounds) => `暂无建议：需要至少 ${rounds} 轮有评价的经济档记录，且回放结果有差别。`,
    noSuggestion: (expert) => `目前没有针对 ${expert} 的建议。`,
    accepted: (expert, limit) => `${expert} 难度不超过 ${limit} 的轮次现在使用经济档。`,
  },
};
