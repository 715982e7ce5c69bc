// Which repository a call is about, and whether it may be.

import { z } from 'zod';
import type { Caller } from '../../../src/contracts/tool.ts';

export const repoInput = z.string().optional().describe("OWNER/NAME. By default, the task's own repository");
export const numberInput = z.number().int().positive();

export type ChooseRepo = (given: string | undefined, caller: Caller) => string;

export function repoChooser(configured: string[]): ChooseRepo {
  return (given, { repo, scope }) => {
    // Its result will be a comment there, so a task from one repository must not read another.
    const origin = /^github:(.+)#\d+$/.exec(scope)?.[1];
    const allowed = origin ? configured.filter((each) => each === origin) : configured;

    const name = (given ?? repo?.github ?? (allowed.length === 1 ? allowed[0] : undefined))?.toLowerCase();
    if (!name) throw new Error(`Give repo, as one of: ${allowed.join(', ')}.`);
    if (allowed.includes(name)) return name;

    throw new Error(
      configured.includes(name)
        ? `A task that was asked for in ${origin} may touch no other repository.`
        : `${name} is not in github.repos, which an admin sets. This task may use: ${allowed.join(', ')}.`,
    );
  };
}
