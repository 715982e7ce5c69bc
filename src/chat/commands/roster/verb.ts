import type { Outbox } from '../../../outbox/outbox.ts';
import type { Words } from '../../../outbox/wording.ts';
import type { RosterAdmin } from '../../../roster/admin.ts';
import type { Completer } from '../../../roster/completion.ts';
import type { Health } from '../../../roster/health.ts';
import type { Installer } from '../../../roster/installer.ts';
import type { PackFile } from '../../../roster/pack.ts';
import type { Expert, Roster } from '../../../roster/roster.ts';
import type { Store } from '../../../store/store.ts';
import type { Tasks } from '../../../tasks/tasks.ts';
import type { Attachments } from '../../attachments.ts';
import type { Reader } from '../../turn/reader.ts';
import type { Command } from '../command.ts';

/** A word that follows `/experts`. */
export interface Verb extends Pick<Command, 'usage' | 'args' | 'run'> {
  name: keyof Words['help']['verbs'];
  forAnyone?: boolean;
}

export interface Parts {
  store: Store;
  outbox: Outbox;
  tasks: Tasks;
  reader: Reader;
  attachments: Attachments;
  roster: Roster;
  rosterAdmin: RosterAdmin;
  installer: Installer;
  completer: Completer;
  timeZone: string | undefined;
  rosterHealth(): Promise<Health>;
  exported(expert: Expert): Promise<PackFile[]>;
}
