// What went less than smoothly in a team's run. These records are for every chat, so they are made of role names and
// fixed words alone.

import type { Place } from '../board.ts';
import type { Lesson } from './record.ts';

/** The jobs that a role may be found doing beside its own. A closed list lets nothing of a request through. */
export const JOBS = {
  copywriter: { title: '文案 (Copywriter)', work: 'Write posts, captions and other copy' },
  researcher: { title: '调研 (Researcher)', work: 'Find facts and their sources' },
  translator: { title: '翻译 (Translator)', work: 'Translate' },
  editor: { title: '编辑 (Editor)', work: 'Edit and summarise text' },
  analyst: { title: '分析 (Analyst)', work: 'Analyse data and work out figures' },
  planner: { title: '规划 (Planner)', work: 'Make plans and timetables' },
  designer: { title: '设计 (Designer)', work: 'Design layouts and pictures' },
  programmer: { title: '编程 (Programmer)', work: 'Write code' },
  tester: { title: '测试 (Tester)', work: 'Write and run tests' },
  checker: { title: '核查 (Checker)', work: "Check the others' work for faults" },
};
type Job = keyof typeof JOBS;

export function isJob(name: string): name is Job {
  return Object.hasOwn(JOBS, name);
}

export function secondJob(role: string, job: Job): Lesson {
  const content = `Give this job to a role of its own, ${job}: ${JOBS[job].work}.`;
  return { source: 'friction', role, split: job, context: `${role} did a second job.`, content };
}

export function frictionIn(board: Place[]): Lesson[] {
  return board.flatMap((place) => {
    const role = place.step.by;
    const attempts = place.attempts.filter(({ isCurrent }) => isCurrent);
    const lesson = (context: string, content: string, about = role): Lesson => ({
      source: 'friction',
      role: about,
      context,
      content,
    });
    const roleOf = (id: string | undefined) => board.find(({ step }) => step.id === id)?.step.by ?? '';

    const reviewed = roleOf(place.step.reviews);
    const sentBack = attempts.filter(({ result }) => result?.passes === false).length;
    const clashes = attempts.flatMap(({ result }) =>
      result?.clash ? [result.clash.between.map(roleOf)] : [],
    );

    return [
      sentBack > 0 &&
        lesson(
          `${role} sent work back.`,
          `Before you report, look for what ${role} will: it has had to send this work back.`,
          reviewed,
        ),
      sentBack > 1 &&
        lesson(
          `Work went round between ${role} and ${reviewed}.`,
          'Name every fault in your first review, so that one round is enough.',
        ),
      ...clashes.flatMap((pair) =>
        pair.map((one, at) =>
          lesson(
            `${pair.toSorted().join(' and ')} clashed.`,
            `Your result has clashed with that of ${pair[1 - at]}. State what it takes for granted, and give an alternative.`,
            one,
          ),
        ),
      ),
      attempts.some(({ run }) => run.reworks > 0) &&
        lesson(
          `Review sent a report of ${role} back.`,
          'Hold your report against each acceptance criterion before you hand it in.',
        ),
      attempts.some(({ cause }) => cause === 'doubt') &&
        lesson(
          `Review could not confirm a claim of ${role}.`,
          'Take every figure and link from a tool, or say that it is your estimate.',
        ),
    ].filter((each) => each !== false);
  });
}
