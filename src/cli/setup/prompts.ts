// Questions and answers in the terminal.

import * as clack from '@clack/prompts';
import type { z } from 'zod';
import type { Words } from '../../outbox/wording.ts';
import type { Result } from '../doctor/check.ts';

const INTERRUPTED = 130;
const LOGS = { ok: clack.log.success, warn: clack.log.warn, fail: clack.log.error };

type Choice<Value> = [value: Value, label: string, hint?: string];

export class Prompts {
  constructor(private readonly w: Words['setup']) {}

  async choose<Value extends string>(message: string, choices: Choice<Value>[]): Promise<Value> {
    const options = choices.map(([, label, hint], at) => ({ value: at, label, hint }));
    const chosen = choices[this.given<number>(await clack.select({ message, options }))];
    return chosen?.[0] ?? this.leave();
  }

  async confirm(message: string, initialValue: boolean): Promise<boolean> {
    return this.given<boolean>(
      await clack.confirm({ message, initialValue, active: this.w.yes, inactive: this.w.no }),
    );
  }

  /** Enter alone gives the `usual` answer. */
  async text(message: string, schema: z.ZodType<string>, usual?: string): Promise<string> {
    const validate = (typed?: string) =>
      typed || usual ? schema.safeParse(typed || usual).error?.issues[0]?.message : this.w.required;
    return schema.parse(
      this.given(await clack.text({ message, placeholder: usual, defaultValue: usual, validate })),
    );
  }

  async secret(message: string, optional = false): Promise<string> {
    const validate = (typed?: string) => (optional || typed?.trim() ? undefined : this.w.required);
    return (this.given<string | undefined>(await clack.password({ message, validate })) ?? '').trim();
  }

  async whileTesting<T>(work: () => Promise<T>): Promise<T> {
    const spinner = clack.spinner({
      cancelMessage: this.w.cancelled,
      onCancel: () => process.exit(INTERRUPTED),
    });
    spinner.start(this.w.testing);
    return work().finally(() => spinner.clear());
  }

  tell(text: string): void {
    clack.log.info(text);
  }

  /** With no margin and no wrapping, so that a link or some JSON can be copied whole. */
  instruct(text: string): void {
    console.log(`\n${text}\n`);
  }

  show(...results: Result[]): void {
    for (const { status, message } of results) LOGS[status](message);
  }

  private given<T>(answer: T | symbol): T {
    return typeof answer === 'symbol' ? this.leave() : answer;
  }

  private leave(): never {
    clack.cancel(this.w.cancelled);
    process.exit(INTERRUPTED);
  }
}
