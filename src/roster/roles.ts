// The card with which one role of a team runs. It never has more than the team was granted.

import { basename, dirname } from 'node:path';
import { type Card, NO_PERMISSIONS } from '../contracts/expert.ts';
import { isSkillEntry } from './formats/skills.ts';
import { slugOf } from './formats/swarm.ts';

export function roleCard({ roles = [], ...team }: Card, id: string): Card | undefined {
  const role = roles.find((each) => each.id === id);
  if (!role) return undefined;

  const wanted = role.skills.map(slugOf);
  const skills = team.skills.filter(
    ({ name, path }) =>
      isSkillEntry(path) && [name, basename(dirname(path))].some((each) => wanted.includes(slugOf(each))),
  );
  const runsPrograms = role.programs.length > 0 || roles.every(({ programs }) => programs.length === 0);

  const card: Card = {
    ...team,
    role,
    title: role.title,
    description: role.purpose,
    instructions: role.file ? [role.file] : [],
    skills,
    permissions: { ...team.permissions, shell: team.permissions.shell && runsPrograms },
    acceptance: [],
    memory: team.memory === 'off' ? 'off' : 'read-only',
  };
  return role.human ? { ...card, executor: ['model'], permissions: NO_PERMISSIONS, checks: [] } : card;
}
