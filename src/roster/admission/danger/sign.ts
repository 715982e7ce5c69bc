import type { Rule } from '../../../outbox/wording/findings.ts';
import type { Level } from '../findings.ts';
import type { Passage, Setting } from '../passages.ts';

/** One thing to look for in a passage. */
export interface Sign {
  rule: Rule;
  /** Context may excuse a `command` or an `order`, but no `fact`, nor `bytes`, which are sought as written. */
  kind: 'command' | 'order' | 'fact' | 'bytes';
  /** Its level where it is done or ordered. Undefined drops the match. */
  level: Level | ((passage: Passage) => Level | undefined);
  pattern: RegExp;
  /** All must be in the same passage. */
  with?: RegExp[];
  /** Must be within a few lines. */
  near?: RegExp;
  unless?: RegExp;
  only?: Setting[];
}
