// An approval or a grant, as the person who decides it sees it.

import type { Outgoing } from '../../contracts/adapter.ts';
import type { Wait } from '../../contracts/executor.ts';
import { clip, oneLine } from '../../contracts/text.ts';
import type { Action } from '../../contracts/tool.ts';
import type { Words } from '../../outbox/wording.ts';
import type { Request } from '../../store/schema.ts';

export const WHOLE_ACTION = 'action.txt';
const LONGEST_SHOWN = 1500;

/** Characters that would hide or reorder part of a command on the screen. */
const UNSEEN = /[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}]/gu;

/** `whole` is there when the question could show only the beginning. */
export function questionOf(
  request: Request,
  task: number,
  expert: string,
  w: Words,
): { question: string; whole?: string } {
  if (request.for === 'answer') return { question: request.question };

  if (request.for === 'grant') {
    const { need } = request;
    const value = 'value' in need ? `\n\n${fenced(visible(need.value))}` : '';
    return { question: w.ask.needs(task, expert, w.ask.permission[need.permission]) + value };
  }

  const actions = request.acts.map(({ action }) => textOf(action));
  const share = Math.floor(LONGEST_SHOWN / actions.length);
  const isCut = actions.some((text) => text.length > share);

  const question = [
    w.ask.wants(task, expert, actions.length),
    ...actions.flatMap((text, at) => [
      ...introductionOf(request.acts[at]?.action, w),
      fenced(clip(text, share)),
    ]),
    ...(isCut ? [w.ask.inFull(WHOLE_ACTION)] : []),
  ].join('\n\n');
  return { question, whole: isCut ? actions.join('\n\n') : undefined };
}

/** What is waited for, without the opening that names the task once more. */
export function gistOf({ for: kind, question }: Wait): string {
  const rest = kind === 'approval' ? question.replace(/^.*\n/, '') : question.replace(/^#\d+/, '');
  return rest.replace(/`{3,}/g, '');
}

export function decisionMessage(
  { for: kind, question, ask, footer, held }: Wait,
  task: number,
  w: Words,
): Outgoing {
  const [yes, no] = kind === 'grant' ? [w.ask.grant, w.ask.without] : [w.ask.approve, w.ask.deny];

  return {
    text: question,
    footer,
    buttons: [
      held
        ? { label: w.ask.forward, command: `/forward ${task}` }
        : { label: yes, command: `/approve ${task}.${ask}` },
      { label: no, command: `/deny ${task}.${ask}` },
    ],
  };
}

/** The expert's words get no Markdown, with which they could hide the act or pass for it. */
function introductionOf({ gist, purpose }: Partial<Action> = {}, w: Words): string[] {
  if (gist) return [gist];
  return purpose ? [w.ask.says(visible(oneLine(purpose, 200)).replace(/[!-/:-@[-`{-~]/g, '\\$&'))] : [];
}

function textOf({ line, detail }: Action): string {
  return visible(detail ? `${line}\n${detail}` : line);
}

function visible(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNSEEN, (unseen) => `\\u{${unseen.codePointAt(0)?.toString(16)}}`);
}

function fenced(text: string): string {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
