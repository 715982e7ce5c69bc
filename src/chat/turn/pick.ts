// A typed answer to "which expert?". It does what the button of that number or name would have done.

import type { Button } from '../../contracts/adapter.ts';
import { fold } from '../../memory/terms.ts';
import { namesOf, type Roster } from '../../roster/roster.ts';
import { fromJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import type { Message } from '../message.ts';
import { earlierRequest } from '../threads.ts';
import type { Situation } from './situation.ts';

const LONGEST_ANSWER = 80;
const ASK = '/ask ';

const BEFORE = /^(?:the |number |option |use |send to |[选用第]|交给)+/;
const AFTER = /(?: one| please| expert|[个号位吧]|专家)+$/;
const ORDINALS = [
  ['1', 'first', '一'],
  ['2', 'second', '二'],
  ['3', 'third', '三'],
  ['4', 'fourth', '四'],
];

/** The expert that the message picks, and the request that it was offered for. */
export async function pickIn(
  db: Db,
  roster: Roster,
  { message, linked }: Situation,
): Promise<{ expert: string; request: Message } | undefined> {
  if (message.text.length > LONGEST_ANSWER || (linked && message.quotes)) return undefined;

  const request = await earlierRequest(db, message);
  if (!request) return undefined;

  const said = bare(message.text);
  const answer = said.replace(BEFORE, '').replace(AFTER, '').trim();

  const picked = (await openOffer(db, request)).find(({ command }, at) => {
    const card = command.startsWith(ASK) ? roster.get(command.slice(ASK.length))?.card : undefined;
    const names = card ? [...namesOf(card).map(bare), ...(ORDINALS[at] ?? [])] : [];
    return names.includes(said) || names.includes(answer);
  });
  return picked && { expert: picked.command.slice(ASK.length), request };
}

/** An offer is over once a task has been announced since, or has asked a question of its own. */
async function openOffer(db: Db, { row, origin }: Message): Promise<Button[]> {
  const posts = await db
    .selectFrom('outbox')
    .select(['content', 'purpose', 'inbox_id'])
    .where('conversation', '=', origin.conversation)
    .where((is) => is.or([is('inbox_id', '=', row), is('purpose', 'in', ['announcement', 'question'])]))
    .where('purpose', 'not in', ['reaction', 'preview'])
    .orderBy('id', 'desc')
    .limit(2)
    .execute();

  // A notice of what could not be fetched may follow the offer.
  for (const { content, purpose } of posts) {
    if (purpose !== 'reply' && purpose !== 'notice') break;

    const posted = fromJson(content);
    if (posted.kind === 'message' && posted.message.buttons) return posted.message.buttons;
  }
  return [];
}

function bare(text: string): string {
  return fold(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}
