// Labelled public messages, which are not part of the repository.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readRoutingCases } from '../src/eval/cases.ts';
import { readCards } from '../src/eval/lines.ts';

const DATA =
  process.env.SKILLMOE_ROUTING_DATA || fileURLToPath(new URL('../../shared/data/routing', import.meta.url));

export function needData(context) {
  if (existsSync(DATA)) return;

  console.log(`Skipped: there is no ${DATA}. Set SKILLMOE_ROUTING_DATA to a folder of labelled sets.`);
  context.skip();
}

export const cardsOf = (set, file = 'cards') => readCards(join(DATA, set, `${file}.jsonl`));

export const casesOf = (set, cards) =>
  readRoutingCases(
    join(DATA, set, 'dev.jsonl'),
    cards.map(({ id }) => id),
  );
