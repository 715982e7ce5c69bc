// The operator's chat as it now stands, with both sides and every edit. The terminal shares it.

import { OPERATOR } from '../../contracts/task.ts';
import { fromJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import type { Reader } from './reader.ts';
import type { Chat, Line } from './shapes.ts';

const MOST_LINES = 80;

export async function chatOf(db: Db, { prose }: Reader): Promise<Chat> {
  const heard = await db
    .selectFrom('inbox')
    .select(['id', 'event', 'state', 'created_at'])
    .where('conversation', '=', OPERATOR.scope)
    .orderBy('id', 'desc')
    .limit(MOST_LINES)
    .execute();
  const said = await db
    .selectFrom('outbox')
    .select(['id', 'content', 'task_id', 'created_at'])
    .where('conversation', '=', OPERATOR.scope)
    .where('purpose', '!=', 'preview')
    .orderBy('id', 'desc')
    .limit(MOST_LINES)
    .execute();

  const bare = { buttons: [], files: [], attached: [], task: null };
  const own = heard.toReversed().flatMap(({ id, event, created_at: at }): Line[] => {
    const { text, attachments } = fromJson(event);
    const attached = attachments.map(({ name }) => name);
    return text || attached.length > 0
      ? [{ ...bare, id: `in-${id}`, own: true, at, prose: prose(text), attached }]
      : [];
  });

  const answers = said
    .toReversed()
    .flatMap(({ id, content: json, task_id: task, created_at: at }): Line[] => {
      const line = { ...bare, id: `out-${id}`, own: false, at, task };
      const content = fromJson(json);
      if (content.kind === 'reaction')
        return content.reaction === 'thanks' ? [{ ...line, prose: prose('👍') }] : [];

      const { text, footer, buttons = [] } = content.message;
      return [{ ...line, prose: prose(text), footer, buttons, files: content.files }];
    });

  return {
    lines: [...own, ...answers].sort((a, b) => a.at - b.at).slice(-MOST_LINES),
    thinking: heard.some(({ state }) => state === 'pending'),
  };
}
