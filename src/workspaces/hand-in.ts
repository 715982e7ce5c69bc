// What a clone hands to review: the diff, and the repository's own checks.

import { z } from 'zod';
import { oneLine, tryJson } from '../contracts/text.ts';
import type { Argv, Changes } from '../review/changes.ts';
import { sentencesOf, withoutBlocks } from '../review/text/prose.ts';
import type { Clone } from './clone.ts';
import { GitError, orNothing } from './git.ts';

/** How a repository shows what tests it. The first that fits is taken. */
const USUAL_CHECKS: { file: string; holds?: (text: string) => boolean; run: Argv }[] = [
  { file: 'package.json', holds: hasTestScript, run: ['npm', 'test'] },
  { file: 'Makefile', holds: (text) => /^test:/m.test(text), run: ['make', 'test'] },
  { file: 'Cargo.toml', run: ['cargo', 'test'] },
  { file: 'go.mod', run: ['go', 'test', './...'] },
  { file: 'pytest.ini', run: ['pytest'] },
  { file: 'pyproject.toml', holds: (text) => text.includes('pytest'), run: ['pytest'] },
  ...['hugo.toml', 'hugo.yaml'].map((file) => ({
    file,
    run: ['hugo', '--buildDrafts', '--renderToMemory', '--noBuildLock'] satisfies Argv,
  })),
];

const manifest = z.object({ scripts: z.object({ test: z.string() }) });

const UNCHANGED: Changes = { files: [], diff: Buffer.alloc(0), checks: [], leftOut: [] };

/** A report leads with what was done, which suits a commit better than what was asked. */
export function subjectOf(report: string, goal: string): string {
  const [first = goal] = sentencesOf(withoutBlocks(report));
  return oneLine(first.replace(/^#+ |\*\*|[.。:：]$/g, '') || goal, 72);
}

/** A clone that was left unfit for a commit is a fault for its expert to mend. */
export function handIn(clone: Clone, message: string): Promise<Changes> {
  return commitAndCompare(clone, message).catch((error) => {
    if (!(error instanceof GitError)) throw error;
    return { ...UNCHANGED, fault: error.said };
  });
}

async function commitAndCompare(clone: Clone, message: string): Promise<Changes> {
  const { mirror, source } = clone;
  const head = await clone.commit(message);
  const fork = await mirror.forkOf(head);

  const names = await mirror.git('diff', '--name-only', '--no-renames', '--diff-filter=d', '-z', fork, head);
  const known = {
    ...UNCHANGED,
    files: names.split('\0').filter(Boolean),
    leftOut: await clone.changedSubmodules(),
  };
  if ((await clone.changes()).length === 0) return known;

  const checks = source.checks?.map(({ run }) => run) ?? (await usualChecks(clone, fork));
  return { ...known, diff: await mirror.diff(fork, head), checks };
}

/** Read from the commit that the task began at, so that deleting a file does not take a check away. */
async function usualChecks({ mirror }: Clone, commit: string): Promise<Argv[]> {
  const names = (await mirror.git('ls-tree', '--name-only', commit)).split('\n');

  for (const { file, holds, run } of USUAL_CHECKS.filter(({ file }) => names.includes(file))) {
    const text = (await mirror.git('cat-file', 'blob', `${commit}:${file}`).catch(orNothing)) ?? '';
    if (holds?.(text) ?? true) return [run];
  }
  return [];
}

function hasTestScript(text: string): boolean {
  const script = manifest.safeParse(tryJson(text.replace(/^\uFEFF/, ''))).data?.scripts.test;
  return script !== undefined && !script.includes('no test specified');
}
