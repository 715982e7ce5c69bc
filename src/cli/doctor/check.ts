import type { Core } from '../../app/core.ts';
import type { Setting } from '../../config/setting.ts';
import type { Level } from '../../contracts/symptom.ts';
import type { Words } from '../../outbox/wording.ts';

/** Unless it is `ok`, its message names the cause and the fix. */
export interface Result {
  status: Level;
  message: string;
}

export interface Patient extends Setting {
  w: Words;
  /** The open store and roster, or why they would not open. */
  core: Core | Error;
}

export type Check = (patient: Patient) => Promise<Result[]>;

export const ok = (message: string): Result => ({ status: 'ok', message });
export const warn = (message: string): Result => ({ status: 'warn', message });
export const fail = (message: string): Result => ({ status: 'fail', message });

export const passed = (results: Result[]) => results.every(({ status }) => status !== 'fail');
