// Everything that the gateway says, as Markdown. Each part holds both languages, and English gives Chinese its type.

import type { Bilingual, Language } from '../contracts/text.ts';
import * as activity from './wording/activity.ts';
import * as admin from './wording/admin.ts';
import * as agents from './wording/agents.ts';
import * as asks from './wording/asks.ts';
import * as basics from './wording/basics.ts';
import * as chat from './wording/chat.ts';
import * as commands from './wording/commands.ts';
import * as crew from './wording/crew.ts';
import * as doctor from './wording/doctor.ts';
import * as findings from './wording/findings.ts';
import * as formats from './wording/formats.ts';
import * as memory from './wording/memory.ts';
import * as models from './wording/models.ts';
import * as notes from './wording/notes.ts';
import * as operation from './wording/operation.ts';
import * as plans from './wording/plans.ts';
import * as repos from './wording/repos.ts';
import * as review from './wording/review.ts';
import * as roster from './wording/roster.ts';
import * as schedules from './wording/schedules.ts';
import * as setup from './wording/setup.ts';
import * as sources from './wording/sources.ts';
import * as swarms from './wording/swarms.ts';
import * as tasks from './wording/tasks.ts';
import * as teams from './wording/teams.ts';
import * as tiers from './wording/tiers.ts';
import * as tools from './wording/tools.ts';

const en = {
  ...activity.en,
  ...admin.en,
  ...agents.en,
  ...asks.en,
  ...basics.en,
  ...chat.en,
  ...commands.en,
  ...crew.en,
  ...doctor.en,
  ...sources.en,
  ...formats.en,
  ...findings.en,
  ...memory.en,
  ...models.en,
  ...notes.en,
  ...operation.en,
  ...plans.en,
  ...review.en,
  ...roster.en,
  ...schedules.en,
  ...setup.en,
  ...swarms.en,
  ...tasks.en,
  ...repos.en,
  ...teams.en,
  ...tiers.en,
  ...tools.en,
};
const zh = {
  ...activity.zh,
  ...admin.zh,
  ...agents.zh,
  ...asks.zh,
  ...basics.zh,
  ...chat.zh,
  ...commands.zh,
  ...crew.zh,
  ...doctor.zh,
  ...sources.zh,
  ...formats.zh,
  ...findings.zh,
  ...memory.zh,
  ...models.zh,
  ...notes.zh,
  ...operation.zh,
  ...plans.zh,
  ...review.zh,
  ...roster.zh,
  ...schedules.zh,
  ...setup.zh,
  ...swarms.zh,
  ...tasks.zh,
  ...repos.zh,
  ...teams.zh,
  ...tiers.zh,
  ...tools.zh,
};

export type Words = typeof en;

export const WORDS: Record<Language, Words> = { en, zh };

/** Something to say, before it is known in which language. */
export type Phrase = (w: Words) => string;

export function bilingual(phrase: Phrase): Bilingual {
  return { zh: phrase(zh), en: phrase(en) };
}

/** A request that cannot be met. Its phrase names the cause and the fix, and is safe to show. */
export class Refusal extends Error {
  constructor(readonly phrase: Phrase) {
    super(phrase(en));
  }
}
