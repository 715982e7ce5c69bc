// Reads the entries of the ledger.

import { anyOf, oneLine } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';

const COMMAND_TOOLS = ['shell', 'shell_outside', 'host_read', 'host_change'];

/** A failure inside an answer that was reported as a success. */
const ERROR_BODY = anyOf(
  /"(ok|success)": ?false/,
  /"status": ?"(error|failed)"/,
  /^\s*\{\s*"errors?": ?["{]/,
  /^\s*(error|fatal)\b ?:/,
);

const COMPLAINT = anyOf(
  /\b(error|fatal)\b ?:/,
  /\bfailed\b(?![:=] ?0)(?<!\b0 failed)/,
  /permission denied|no such file|command not found|connection refused|traceback/,
);

const ERROR_LINE = anyOf(/^\W*(error|fatal|failed|failure)\b(?![:= ]+0\b)/, /^\W*(错误|失败)[:：\]](?! ?0)/);

const EXIT_IGNORED = /\|\||;\s*(true|exit 0|echo)\b/;
const ERRORS_DISCARDED = /2> ?\/dev\/null|&> ?\/dev\/null|\/dev\/null 2>&1/;
const WRITES_FILES = anyOf(
  /(?<![\d=-])>>? ?(?!\/dev\/|&)["']?[a-z_./]/,
  /\b(sed -i|perl -p?i|tee|cp|mv|rm|patch)\b/,
);

export function stringsIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(stringsIn);
  return value === null || value === undefined ? [] : [String(value)];
}

export function field({ input }: Entry, name: string): string {
  if (typeof input !== 'object' || input === null) return '';
  return stringsIn(Object.entries(input).find(([key]) => key === name)?.[1]).join(' ');
}

/** All that the expert typed into a call, but for what it told an approver of a command's purpose. */
export const inputOf = (entry: Entry): string => commandOf(entry) || stringsIn(entry.input).join('\n');

export const outputOf = (entry: Entry) => entry.result?.text ?? '';

export const commandOf = (entry: Entry) =>
  COMMAND_TOOLS.includes(entry.tool) ? field(entry, 'command') : '';

export const targetOf = (entry: Entry) => commandOf(entry) || field(entry, 'url') || field(entry, 'path');

/** As the grounds name a call. */
export const nameOf = (entry: Entry) => oneLine(commandOf(entry) || `${entry.tool} ${targetOf(entry)}`, 60);

export const serverOf = ({ tool }: Entry) => /^mcp_[^_]+/.exec(tool)?.[0];

export const editsFile = ({ tool }: Entry) => tool === 'write_file' || tool === 'edit_file';

export const writesFiles = (entry: Entry) => editsFile(entry) || WRITES_FILES.test(commandOf(entry));

/** The simple commands of a command line, without what merely wraps them. */
export function stepsOf(command: string): string[] {
  const wrapper = /^[\s(]*((sudo|time|npx|env|timeout \S+|\w+=\S*)\s+)*/;

  return command
    .replace(/\b(ba)?sh -c ["']/g, '')
    .replace(/(?<=\b(echo|printf) )("[^"]*"|'[^']*')/g, '…')
    .split(/&&|\|\|?|[;\n]/)
    .map((step) => step.replace(wrapper, '').trim())
    .filter((step) => step && !/^(cd|set|export|#)(\s|$)/.test(step));
}

/** It exited with 0 whatever became of its work, and its errors were thrown away or are there to see. */
export function hidesOutcome(entry: Entry): boolean {
  const command = commandOf(entry);
  const masked = EXIT_IGNORED.test(command) || (command.includes('|') && !command.includes('pipefail'));
  if (!masked) return false;
  if (command.includes('$?')) return !/\b0\s*$/.test(outputOf(entry));

  return ERRORS_DISCARDED.test(command) || COMPLAINT.test(outputOf(entry).slice(0, 2000));
}

/** A careless script exits with 0 after an error. One that it got over is not its last word. */
export function endsInError(entry: Entry): boolean {
  const lastLine = outputOf(entry).trimEnd().split('\n').at(-1) ?? '';
  return commandOf(entry) !== '' && ERROR_LINE.test(lastLine);
}

/** By the host's own record, and allowing for a failure that was dressed as a success. */
export function succeeded(entry: Entry): boolean {
  if (!entry.result?.ok || entry.refused || entry.selfReported) return false;

  const opening = outputOf(entry).slice(0, 2000);
  if (EXIT_IGNORED.test(commandOf(entry)) && COMPLAINT.test(opening)) return false;
  return entry.effect !== 'outside' || !ERROR_BODY.test(opening);
}
