// One role of a team, as an expert of its own.

import type { Card } from '../contracts/expert.ts';
import { bulletsOf, sectionOf } from './formats/sections.ts';

export const LESSONS = 'Lessons';

/** It has its own prompt and skills, and never more than its team was granted. Its team's memory is not its to write. */
export function roleCard({ roles = [], ...team }: Card, id: string): Card | undefined {
  const role = roles.find((each) => each.id === id);
  if (!role) return undefined;

  const mayRun = role.programs.length > 0 || roles.every(({ programs }) => programs.length === 0);
  return {
    ...team,
    role,
    title: role.title,
    description: role.purpose,
    instructions: role.file ? [role.file] : [],
    skills: team.skills.filter(({ name }) => role.skills.includes(name)),
    acceptance: [],
    memory: team.memory === 'off' ? 'off' : 'read-only',
    permissions: { ...team.permissions, shell: team.permissions.shell && mayRun },
  };
}

/** The part of a role's file that is its prompt. */
export function personaIn(file: string): string {
  const persona = sectionOf(file, /inline persona|内联|人设/i).replace(/^(`{3,})\w*\n([\s\S]*)\n\1$/, '$2');
  if (!persona) return file;

  const more = { 'The form of your result': /output schema|输出(格式|结构|模板)/i, [LESSONS]: /^lessons$/i };
  const sections = Object.entries(more).map(([title, heading]) => [title, sectionOf(file, heading)]);
  return [persona, ...sections.flatMap(([title, body]) => (body ? `## ${title}\n\n${body}` : []))].join(
    '\n\n',
  );
}

/** What review holds a role's work against. */
export function termsIn(file: string): { acceptance: string[]; forbidden: string[] } {
  const boundary = sectionOf(file, /boundar|边界/i);
  const [, forbidden = ''] = /(?:forbidden|禁止).*\n([\s\S]*?)(?=\n(?:\*\*|#)|$)/i.exec(boundary) ?? [];

  return {
    acceptance: bulletsOf(sectionOf(file, /success criteria|成功标准/i)),
    forbidden: bulletsOf(forbidden),
  };
}
