// A tool call in a few words, for a person who has never heard of the tool.

import { z } from 'zod';
import type { Step } from '../contracts/executor.ts';
import { oneLine } from '../contracts/text.ts';
import type { Words } from '../outbox/wording.ts';

/** The arguments that say what a call is about. The first that it has is shown. */
const SUBJECTS = ['command', 'path', 'url', 'query', 'branch', 'title'];

/** Where a file lies on the server is nothing to a reader. */
const SERVER_FOLDERS = /(?<=^|[\s'"=])~?\/([^\s/]+\/)+(?=[^\s/])/g;

const fields = z.record(z.string(), z.unknown()).catch({});

export function activityOf({ tool, input }: Pick<Step, 'tool' | 'input'>, { activity }: Words): string {
  const given = fields.parse(input);
  const subject = SUBJECTS.map((name) => given[name]).find((value) => typeof value === 'string');
  const phrase = new Map(Object.entries(activity.of)).get(tool);

  const text =
    phrase?.(oneLine(subject?.replace(SERVER_FOLDERS, '') ?? '', 80)) ??
    activity.using(tool.replace(/^mcp_/, ''));
  return text.trim();
}

export function progressOf(step: Pick<Step, 'tool' | 'input'>, w: Words): string {
  return w.activity.underWay(activityOf(step, w));
}
