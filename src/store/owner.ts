import type { Origin } from '../contracts/task.ts';

export type Owner = Pick<Origin, 'scope' | 'author'>;

/** The columns that tie a new row to the scope and the person that it came from. */
export function ownedBy({ scope, author }: Owner) {
  return { scope, author, created_at: Date.now() };
}
