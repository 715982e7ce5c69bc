// Which roles a piece of text names, by id or by title.

import type { Role } from '../../contracts/plan.ts';
import { slugOf } from '../../roster/formats/swarm.ts';

/** In the order of the text. A longer name hides one inside it, as `code-reviewer` does `reviewer`. */
export function rolesIn(text: string, roles: Role[]): Role[] {
  const names = roles
    .flatMap((role) => namesOf(role).map((name) => ({ role, name })))
    .sort((a, b) => b.name.length - a.name.length || Number(isNamed(b)) - Number(isNamed(a)));
  if (names.length === 0) return [];

  // Chinese has no spaces, so only a Latin letter or a digit beside another is a part of a longer word.
  const edge = '(?:(?<![a-z0-9])|(?![a-z0-9]))';
  const pattern = new RegExp(`${edge}(?:${names.map(({ name }) => name).join('|')})${edge}`, 'gu');

  const found = slugOf(text).match(pattern) ?? [];
  return [...new Set(found.flatMap((word) => names.find(({ name }) => name === word)?.role ?? []))];
}

/** The role whose name is the whole text. */
export function roleCalled(text: string, roles: Role[]): Role | undefined {
  const name = slugOf(text);
  return roles.find((role) => isNamed({ role, name })) ?? roles.find((role) => namesOf(role).includes(name));
}

function isNamed({ role, name }: { role: Role; name: string }): boolean {
  return slugOf(role.id) === name;
}

function namesOf({ id, title }: Role): string[] {
  return [id, ...new Set([title.zh, title.en])].map(slugOf).filter(Boolean);
}
