import type { Words } from '../../outbox/wording.ts';
import { type Decision, notice } from '../decision.ts';
import type { Message } from '../message.ts';

export interface Call {
  message: Message;
  /** The groups of the command's `args`. One that did not match is empty. */
  args: string[];
  admin: boolean;
  w: Words;
  /** Aborts when the gateway stops. */
  signal: AbortSignal;
}

export interface Command {
  /** Its line of help has the same key in the wording tables. */
  name: keyof Words['help']['commands'];
  /** The arguments, as help shows them. */
  usage: string;
  /** Must match all of the arguments. `/moe stop the deploy` does not fit `stop`, and so is a request. */
  args: RegExp;
  /** Words that show it to be meant, though what follows them does not fit. By default, those of its usage. */
  verbs?: string[];
  /** Finds the person's own words among the arguments. Ids and samples say nothing of their language. */
  prose?: RegExp;
  /** What `/help` adds about it for an admin. */
  adminHelp?(w: Words): string;
  adminOnly?: boolean;
  /** It tells an admin more than others, so in public an admin is answered like anyone else. */
  confides?: boolean;
  /** It counts against a person's limit on requests. Others, such as stop, always get through. */
  startsWork?: boolean;
  run(call: Call): Promise<Decision>;
}

export const NO_ARGS = /^$/;
export const TASK_NUMBER = /^(?:#?(\d{1,9}))?$/;

export function forAdmins({ address }: Message, w: Words): Decision {
  return notice(address.public ? w.access.notInPublic : w.access.adminOnly);
}

export function usageOf({ name, usage }: Command): string {
  return `/${name} ${usage}`.trim();
}
