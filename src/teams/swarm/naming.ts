import type { Role } from '../../contracts/plan.ts';
import { fold } from '../../memory/terms.ts';

/** The roles that a text names, by id or by title, in its order. "code-reviewer" does not also name "reviewer". */
export function rolesIn(text: string, roles: Role[]): Role[] {
  const plain = (words: string) => fold(words).replace(/[-_\s]+/g, ' ');
  const names = roles.flatMap((role) =>
    [role.id, role.title.zh, role.title.en].map((name) => ({ role, name: plain(name) })),
  );

  let rest = plain(text);
  const found: { role: Role; at: number }[] = [];

  for (const { role, name } of names.sort((a, b) => b.name.length - a.name.length)) {
    const pattern = new RegExp(`(?<![a-z\\d])${name.replace(/[^\p{L}\p{N} ]/gu, '.')}(?![a-z\\d])`, 'gu');
    const at = rest.search(pattern);

    if (at !== -1) found.push({ role, at });
    rest = rest.replace(pattern, (match) => '#'.repeat(match.length));
  }
  return [...new Set(found.sort((a, b) => a.at - b.at).map(({ role }) => role))];
}

/** A step is named for its role, and numbered from the second on. */
export function freeId(wanted: string, taken: { id: string }[]): string {
  let id = wanted;
  for (let number = 2; taken.some((other) => other.id === id); number++) id = `${wanted}-${number}`;
  return id;
}
