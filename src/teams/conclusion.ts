// A plan's last act: its merged result with the steps' files, held against the criteria that no one step could meet.

import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import type { Check } from '../contracts/report.ts';
import type { Entry } from '../contracts/tool.ts';
import type { AskModel } from '../models/models.ts';
import { WORDS } from '../outbox/wording.ts';
import type { ReadFile } from '../review/files.ts';
import { judge } from '../review/judge.ts';
import type { Review } from '../review/review.ts';
import { verdictOf } from '../review/verdict.ts';
import { getBlob } from '../store/blobs.ts';
import type { Db } from '../store/schema.ts';
import { resultFiles } from '../tasks/files.ts';
import { entriesOf } from '../tasks/ledger/ledger.ts';
import { WHOLE_RESULT } from '../tasks/opening.ts';
import type { Run } from '../tasks/runs.ts';
import { type Merged, weakest } from './merge.ts';

/** `ask` is absent where no model is configured. */
export async function conclude(db: Db, run: Run, merged: Merged, ask: AskModel | undefined): Promise<Review> {
  const { report, results } = merged;
  const files = await filesOf(
    db,
    results.filter(({ isShown }) => isShown),
  );

  // Work that is known to be unfinished is not judged as a whole, and a follow-up is only a part of it.
  const criteria = [...new Set([...(run.team?.plan?.acceptance ?? []), ...run.brief.acceptance])];
  const isWhole = merged.gaps.length === 0 && run.number === 1;
  const gates = isWhole && criteria.length > 0 ? await judgeWhole(db, run, merged, criteria, ask) : [];

  const faults = gates.filter(({ status }) => status !== 'passed');
  return {
    report: { ...report, files: files.map(({ name }) => name) },
    files,
    checks: [...merged.checks, ...gates],
    verdict: faults.length > 0 ? weakest([merged.verdict, verdictOf(faults)]) : merged.verdict,
  };
}

async function judgeWhole(
  db: Db,
  { brief }: Run,
  { report, results }: Merged,
  criteria: string[],
  ask: AskModel | undefined,
): Promise<Check[]> {
  const w = WORDS[brief.language].check;
  if (!ask)
    return criteria.map((text) => ({ by: 'model', status: 'unconfirmed', text: w.because(text, w.noModel) }));

  const ledger: Entry[] = [];
  for (const { run } of results) ledger.push(...(await entriesOf(db, run)));

  const hidden = results
    .filter(({ isShown }) => !isShown)
    .map(({ title, result }) => `[${title}]\n${result?.text}`);
  const whole = { ...report, text: [report.text, ...hidden].join('\n\n') };
  return judge(ask, criteria, { brief, report: whole, ledger }, await filesOf(db, results));
}

/** Where two steps give a file the same name, each gets its task's number. */
async function filesOf(db: Db, results: Merged['results']): Promise<ReadFile[]> {
  const found = [];
  for (const { run } of results) {
    const files = (await resultFiles(db, run)).filter(({ name }) => name !== WHOLE_RESULT);
    found.push(...files.map((file) => ({ ...file, task: run.task })));
  }

  const files: ReadFile[] = [];
  for (const { name, hash, task } of found) {
    const isShared = found.some((other) => basename(other.name) === basename(name) && other.task !== task);
    const bytes = await getBlob(db, hash);
    files.push({
      name: isShared ? `${task}-${basename(name)}` : name,
      bytes,
      text: isUtf8(bytes) ? String(bytes) : undefined,
    });
  }
  return files;
}
