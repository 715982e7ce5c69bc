import type { Address } from './adapter.ts';
import type { Language } from './text.ts';

export type RunState =
  'queued' | 'running' | 'waiting' | 'reviewing' | 'done' | 'failed' | 'cancelled' | 'interrupted';

/** Who asked for something, and where. Every row that derives from a message carries it. */
export interface Origin {
  /** One DM or one group, as `PLATFORM:CHAT`. Nothing is read across scopes. */
  scope: string;
  /** A DM, or one thread in a group. */
  conversation: string;
  /** As `PLATFORM:USER`. */
  author: string;
  language: Language;
  /** Absent for a task from the command line or the HTTP API, which posts nothing. */
  address?: Address;
  /** The inbox row that asked. */
  inboxId?: number;
  /** A schedule asked, and nobody is there. */
  unattended?: { quiet: boolean };
}

/** The person at the command line, who shares a scope with the terminal chat. */
export const OPERATOR = { scope: 'local:terminal', author: 'local:operator' };

export interface StoredFile {
  name: string;
  hash: string;
  size: number;
}
