// The one table of chat commands. It serves every platform and the help text.

import type { Home } from '../../config/home.ts';
import type { Redact } from '../../config/secrets.ts';
import type { Adapter } from '../../contracts/adapter.ts';
import type { Knowledge } from '../../memory/knowledge.ts';
import type { Recall } from '../../memory/recall.ts';
import type { Models } from '../../models/models.ts';
import type { Dispatcher } from '../../routing/dispatch.ts';
import type { ApiCalls } from '../../store/api-calls.ts';
import type { Waits } from '../../tasks/asks/waits.ts';
import type { Crew } from '../../tasks/crew/crew.ts';
import type { Schedules } from '../../tasks/schedules/schedules.ts';
import type { Workspaces } from '../../tasks/workspace/workspaces.ts';
import type { TeamAdmin } from '../../teams/admin.ts';
import type { Repos } from '../../workspaces/repos.ts';
import type { Access } from '../access.ts';
import { approveCommands } from './approve.ts';
import { askCommands } from './ask.ts';
import type { Command } from './command.ts';
import { expertCommands } from './experts.ts';
import { forgetCommand } from './forget.ts';
import { healthCommand } from './health.ts';
import { helpCommand } from './help.ts';
import { lookCommands } from './look.ts';
import { memoryCommand } from './memory.ts';
import { notesCommand } from './notes.ts';
import { reposCommand } from './repos.ts';
import type { Parts as RosterParts } from './roster/verb.ts';
import { schedulesCommand } from './schedules.ts';
import { spendCommands } from './spend.ts';
import { stopCommands } from './stop.ts';
import { teamCommand } from './team.ts';
import { undeliveredCommand } from './undelivered.ts';
import { usersCommand } from './users.ts';

interface Parts extends RosterParts {
  waits: Waits;
  schedules: Schedules;
  workspaces: Workspaces;
  dispatcher: Dispatcher;
  crew: Crew;
  models: Models;
  access: Access;
  apiCalls: ApiCalls;
  platforms: Adapter[];
  repos: Repos;
  home: Home;
  redact: Redact;
  recall: Recall;
  teams: TeamAdmin;
  knowledge: Knowledge;
}

export function commandTable(parts: Parts): Command[] {
  const { store, tasks, workspaces, roster, dispatcher, models, access, platforms } = parts;
  const { db } = store;

  const table: Command[] = [
    helpCommand(
      () => table,
      (name) => platforms.find(({ platform }) => platform === name)?.slashCommand,
    ),
    ...lookCommands(db, tasks, roster),
    ...stopCommands(store, tasks, workspaces),
    ...askCommands(parts),
    ...approveCommands(db, parts.waits, roster, parts.reader),
    ...expertCommands(parts, dispatcher),
    teamCommand(parts.teams),
    schedulesCommand(db, parts.schedules, roster),
    memoryCommand({ ...parts, db }),
    notesCommand(parts.knowledge),
    forgetCommand(parts, parts.outbox),
    ...spendCommands(db, tasks, workspaces, parts.timeZone),
    usersCommand(db, access),
    reposCommand(db, parts.repos, roster, parts.home.root),
    healthCommand(db, platforms, models, parts.apiCalls, parts.crew),
    undeliveredCommand(store),
  ];
  return table;
}
