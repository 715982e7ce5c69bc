import type { Button } from '../contracts/adapter.ts';
import type { Plan } from '../contracts/plan.ts';
import type { Booking } from '../contracts/schedule.ts';
import type { StoredFile } from '../contracts/task.ts';
import type { Choice } from '../routing/dispatch.ts';
import type { Tx } from '../store/schema.ts';
import type { Draft } from '../tasks/brief.ts';
import type { Run } from '../tasks/runs.ts';

/** What to do about one message. Turns and commands decide; the responder does it, in one transaction. */
export type Decision =
  /** With a task, the message has been answered by what it did to that task. */
  | { do: 'nothing'; task?: number }
  | { do: 'react' }
  /** A `notice` is the gateway's own, and stays out of what the main agent is shown. */
  | {
      do: 'reply' | 'notice';
      text: string;
      buttons?: Button[];
      about?: Run;
      files?: StoredFile[];
      /** Slow work that the answer does not wait for. A crash may cut it short. */
      afterwards?(signal: AbortSignal): Promise<void>;
    }
  | { do: 'delegate'; choice: Choice; draft: Draft }
  | { do: 'plan'; plan: Plan; outline: string; draft: Draft }
  | { do: 'schedule'; booking: Booking; replaces?: number }
  | { do: 'follow'; task: number; words: string }
  | { do: 'retry'; task: number }
  /** A command's own change, which may lead to a further decision. It runs alone, unless it stays within its scope. */
  | { do: 'write'; write(tx: Tx): Promise<Decision>; withinScope?: boolean };

/** No model is responding, so the message is kept for another try. */
export interface Save {
  do: 'save';
  why: string;
}

/** The main agent took the message for this command. It is run as if the person had typed it, with their rights. */
export interface AsCommand {
  do: 'command';
  line: string;
}

export const NOTHING: Decision = { do: 'nothing' };

export function notice(text: string, buttons?: Button[]): Decision {
  return { do: 'notice', text, buttons };
}

/** The same answer, kept among what the main agent is shown, so that it later knows what came of its move. */
export function asReply(decision: Decision): Decision {
  if (decision.do === 'notice') return { ...decision, do: 'reply' };
  return decision.do === 'write'
    ? { ...decision, write: (tx) => decision.write(tx).then(asReply) }
    : decision;
}
