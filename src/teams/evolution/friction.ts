// What went less than smoothly in a team's run. These records are for every chat, so they are made of role names and
// fixed words alone.

import { type Phrase, WORDS } from '../../outbox/wording.ts';
import type { Place } from '../board.ts';
import type { Lesson } from './record.ts';

/** The jobs that a role may be found doing beside its own. A closed list lets nothing of a request through. */
export const JOBS = {
  copywriter: {
    title: '文案 (Copywriter)',
    work: 'Write posts, captions and other copy',
    zh: '撰写帖子、配文等文案',
  },
  researcher: { title: '调研 (Researcher)', work: 'Find facts and their sources', zh: '查找事实及其来源' },
  translator: { title: '翻译 (Translator)', work: 'Translate', zh: '翻译' },
  editor: { title: '编辑 (Editor)', work: 'Edit and summarise text', zh: '编辑和摘要' },
  analyst: { title: '分析 (Analyst)', work: 'Analyse data and work out figures', zh: '分析数据并计算' },
  planner: { title: '规划 (Planner)', work: 'Make plans and timetables', zh: '制定计划和时间表' },
  designer: { title: '设计 (Designer)', work: 'Design layouts and pictures', zh: '设计版面和图片' },
  programmer: { title: '编程 (Programmer)', work: 'Write code', zh: '编写代码' },
  tester: { title: '测试 (Tester)', work: 'Write and run tests', zh: '编写并运行测试' },
  checker: { title: '核查 (Checker)', work: "Check the others' work for faults", zh: '核查其他角色的工作' },
};
type Job = keyof typeof JOBS;

export function isJob(name: string): name is Job {
  return Object.hasOwn(JOBS, name);
}

export function secondJob(role: string, job: Job): Lesson {
  const { work: en, zh } = JOBS[job];
  return {
    ...lessonFor(role, `${role} did a second job.`, (w) => w.friction.secondJob(job, { en, zh })),
    split: job,
  };
}

/** A team's files have it in English, and its admins read it in their own language. */
function lessonFor(role: string, context: string, advice: Phrase): Lesson {
  return { source: 'friction', role, context, content: advice(WORDS.en), zh: advice(WORDS.zh) };
}

export function frictionIn(board: Place[]): Lesson[] {
  return board.flatMap((place) => {
    const role = place.step.by;
    const attempts = place.attempts.filter(({ isCurrent }) => isCurrent);
    const lesson = (context: string, advice: Phrase, about = role) => lessonFor(about, context, advice);
    const roleOf = (id: string | undefined) => board.find(({ step }) => step.id === id)?.step.by ?? '';

    const reviewed = roleOf(place.step.reviews);
    const sentBack = attempts.filter(({ result }) => result?.passes === false).length;
    const clashes = attempts.flatMap(({ result }) =>
      result?.clash ? [result.clash.between.map(roleOf)] : [],
    );

    return [
      sentBack > 0 && lesson(`${role} sent work back.`, (w) => w.friction.sentBack(role), reviewed),
      sentBack > 1 && lesson(`Work went round between ${role} and ${reviewed}.`, (w) => w.friction.rounds),
      ...clashes.flatMap((pair) =>
        pair.map((one, at) =>
          lesson(
            `${pair.toSorted().join(' and ')} clashed.`,
            (w) => w.friction.clash(pair[1 - at] ?? ''),
            one,
          ),
        ),
      ),
      attempts.some(({ run }) => run.reworks > 0) &&
        lesson(`Review sent a report of ${role} back.`, (w) => w.friction.rework),
      attempts.some(({ cause }) => cause === 'doubt') &&
        lesson(`Review could not confirm a claim of ${role}.`, (w) => w.friction.doubt),
    ].filter((each) => each !== false);
  });
}
