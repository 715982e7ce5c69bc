import type { Wait } from '../contracts/executor.ts';
import type { RunState } from '../contracts/task.ts';

export type RunEvent =
  'start' | 'release' | 'wait' | 'resume' | 'report' | 'judge' | 'rework' | 'fail' | 'stop' | 'interrupt';

const ENDINGS = { fail: 'failed', stop: 'cancelled' } as const;

/** A run that was running or reviewing when its process died is started again by the next one. */
const TRANSITIONS: Record<RunState, Partial<Record<RunEvent, RunState>>> = {
  queued: { ...ENDINGS, start: 'running', interrupt: 'interrupted' },
  running: {
    ...ENDINGS,
    start: 'running',
    release: 'queued',
    wait: 'waiting',
    report: 'reviewing',
    judge: 'done',
    interrupt: 'interrupted',
  },
  reviewing: { ...ENDINGS, start: 'running', release: 'queued', judge: 'done', rework: 'done' },
  waiting: { ...ENDINGS, resume: 'queued', wait: 'waiting' },
  interrupted: { stop: 'cancelled', resume: 'queued' },
  done: {},
  failed: {},
  cancelled: {},
};

/** The state after the event, or undefined where the event cannot happen. */
export function transition(state: RunState, event: RunEvent): RunState | undefined {
  return TRANSITIONS[state][event];
}

export const OPEN_STATES: RunState[] = ['queued', 'running', 'reviewing', 'waiting', 'interrupted'];

export function isOpen(state: RunState): boolean {
  return OPEN_STATES.includes(state);
}

/** It will move on without anyone's help. */
export function isWorking(state: RunState): boolean {
  return transition(state, 'start') !== undefined;
}

/** It waits at a budget, and not for a person's word. */
export function isPaused({ state, wait }: { state: RunState; wait?: Wait }): boolean {
  return state === 'waiting' && (wait?.for === 'task budget' || wait?.for === 'daily budget');
}

/** An interrupted run's `ending` names the step that was cut off. Only a model can look into what became of it. */
export function mayBeChecked({ state, ending }: { state: RunState; ending: string | null }): boolean {
  return state === 'interrupted' && ending !== 'command';
}
