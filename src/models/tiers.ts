// Which model group a round gets, and how hard it should think. All of it is pure, and costs no model call.

import type { Brief } from '../contracts/brief.ts';
import { anyOf } from '../contracts/text.ts';
import type { Effort, Signals, TierChoice } from '../contracts/tier.ts';
import { tokensIn } from './tokens.ts';

/** The greatest difficulty that goes to the economy group, until an admin trusts it more or less. */
export const USUAL_LIMIT = 40;

const RATED = { simple: 10, moderate: 40, hard: 80 };

const DEEP = anyOf(
  /\b(architect|redesign|refactor|migrat|debug|diagnos|investigat|optimi[sz]|concurren|deadlock|vulnerab)/,
  /\b(root cause|race condition|memory leak|trade-?offs?|intermittent|flaky|prove|proof|in depth|audit)\b/,
  /架构|重构|迁移|调试|排查|诊断|根因|根本原因|优化|并发|死锁|竞态|内存泄漏|漏洞|权衡|偶发|证明|深入|审计/,
);
const THOUGHT = anyOf(
  /\b(why|design|implement|analy[sz]e|compare|evaluate|research|review|plan|strategy|fix|bug)\b/,
  /为什么|设计|实现|分析|对比|比较|评估|调研|审查|规划|方案|策略|修/,
);
const ANOTHER_PART =
  /\b(then|also|after that|as well as)\b|然后|并且|顺便|同时|[;；]|^\s*(\d+[.、)]|[-*]) /gim;

export function chooseTier(signals: Signals, limit: number, setEffort: Effort | 'auto' = 'auto'): TierChoice {
  const { last, difficulty, carriesOver } = signals;
  const choice = (group: TierChoice['group'], effort: Effort, why: TierChoice['why']) => ({
    group,
    effort: setEffort === 'auto' ? effort : setEffort,
    why,
    signals,
  });

  if (last === 'bad' && carriesOver) return choice('strong', 'high', 'trouble');
  if (difficulty > limit) return choice('strong', effortFor(difficulty), 'hard');
  return choice('economy', effortFor(difficulty), last === 'bad' ? 'recovered' : 'simple');
}

/** From the words, and from the main agent's rating where it wrote the brief. The higher of the two counts. */
export function difficultyOf({ request, inputs, risk, difficulty: rated }: Brief): number {
  const parts = request.match(ANOTHER_PART)?.length ?? 0;
  const points = [
    Math.min(tokensIn(request) / 6, 45),
    DEEP.test(request) ? 50 : THOUGHT.test(request) ? 25 : 0,
    Math.min(parts * 10, 30),
    Math.min(inputs.length * 5, 15),
    { low: 0, medium: 10, high: 45 }[risk],
  ];

  const estimate = Math.round(points.reduce((sum, each) => sum + each));
  return Math.min(Math.max(estimate, rated ? RATED[rated] : 0), 100);
}

function effortFor(difficulty: number): Effort {
  if (difficulty >= 70) return 'high';
  if (difficulty >= 25) return 'medium';
  return difficulty >= 3 ? 'low' : 'minimal';
}
