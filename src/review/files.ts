import { readFile, realpath, stat } from 'node:fs/promises';
import { relative } from 'node:path';
import type { Check } from '../contracts/report.ts';
import { MEGABYTE } from '../contracts/units.ts';
import { WORDS } from '../outbox/wording.ts';
import { confine } from '../tools/confine.ts';
import { readable } from './readable.ts';
import type { Submission } from './submission.ts';

export interface ResultFile {
  /** Its path in the workspace. */
  name: string;
  bytes: Buffer;
}

export interface ReadFile extends ResultFile {
  text?: string;
}

const MOST_FILES = 20;

/** Reads back each file that a report claims. What is read here is what gets attached. */
export async function readBack(
  { report: { files: claimed }, brief, workspace, fileMegabytes: megabytes, signal }: Submission,
  leaks: (text: string) => boolean,
) {
  const w = WORDS[brief.language].check;
  const files: ReadFile[] = [];
  const checks: Check[] = [];
  const note = (status: Check['status'], text: string) => checks.push({ by: 'file', status, text });

  for (const path of claimed.slice(0, MOST_FILES)) {
    const place = await confine(workspace, path).catch(() => undefined);
    const info = place === undefined ? undefined : await stat(place).catch(() => undefined);
    const name = place === undefined ? path : relative(await realpath(workspace), place);

    if (place === undefined) note('failed', w.fileOutside(name));
    else if (!info?.isFile()) note('failed', w.fileMissing(name));
    else if (info.size === 0) note('failed', w.fileEmpty(name));
    else if (info.size > megabytes * MEGABYTE) note('unconfirmed', w.fileTooLarge(name, megabytes));
    else if (!files.some((file) => file.name === name)) {
      const bytes = await readFile(place);
      const text = await readable(name, bytes, signal);

      if (leaks(text ?? bytes.toString('latin1'))) note('failed', w.fileHoldsSecret(name));
      else files.push({ name, bytes, text });
    }
  }

  if (claimed.length > MOST_FILES) note('unconfirmed', w.tooManyFiles(claimed.length - MOST_FILES));
  if (files.length > 0) note('passed', w.filesRead(files.map(({ name }) => name)));
  return { files, checks };
}
