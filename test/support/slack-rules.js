// Slack's documented rules for what a bot sends. `read` gives what people would see, or throws a refusal.

import { displayed, nodesOf } from './commonmark.js';

export class Refused extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export function read({ text = '', blocks }) {
  if (text.length > 4000) throw new Refused('msg_too_long', `a text of ${text.length} characters`);
  if (!text && !blocks) throw new Refused('no_text', 'neither text nor blocks');

  const seen = blocks ? readBlocks(blocks) : { text: unescaped(text), buttons: [] };
  const live = [text, ...(blocks ?? []).map((block) => block.text?.text ?? block.text ?? '')].join('\n');
  const mentions = [...live.matchAll(/<(?:@(\w+)|!(channel|here|everyone|group|subteam))/g)].map(
    ([, id, all]) => id ?? all,
  );
  return { ...seen, mentions: [...new Set(mentions)], format: blocks ? 'blocks' : 'text' };
}

/** An edit's text is counted in bytes. */
export function readEdit(form) {
  const bytes = Buffer.byteLength(form.text ?? '');
  if (bytes > 4000) throw new Refused('msg_too_long', `an edit whose text has ${bytes} bytes`);
  return read(form);
}

function readBlocks(blocks) {
  const typed = (type) => blocks.filter((block) => block.type === type);
  const within = (text, most, what) => {
    if (!text || text.length > most)
      throw new Refused('invalid_blocks', `${what} has ${text?.length} characters`);
    return text;
  };

  const markdown = within(
    typed('markdown')
      .map(({ text }) => text)
      .join('\n'),
    12_000,
    'the Markdown',
  );
  const tables = nodesOf(markdown, 'table');
  const expanded = blocks.length + 2 * nodesOf(markdown, 'table', 'heading', 'thematicBreak', 'code').length;

  if (expanded > 50) throw new Refused('invalid_blocks', `it expands to ${expanded} blocks`);
  if (tables.length > 1) throw new Refused('invalid_blocks', 'more than one table');
  if (typed('actions').some(({ elements }) => elements.length < 1 || elements.length > 25))
    throw new Refused('invalid_blocks', 'an actions block takes 1 to 25 elements');

  for (const { children: rows } of tables) {
    if (rows.length > 100 || rows[0].children.length > 20)
      throw new Refused('invalid_blocks', 'a table over 100 rows or 20 columns');
    if (rows.some((row) => row.children.some((cell) => cell.children.length === 0)))
      throw new Refused('invalid_blocks', 'an empty cell');
  }

  const sections = typed('section').map(({ text }) => within(text.text, 3000, 'a section'));
  const footer = typed('context')
    .flatMap(({ elements }) => elements.map(({ text }) => within(text, 3000, 'a context')))
    .join('\n');
  const buttons = typed('actions')
    .flatMap(({ elements }) => elements)
    .map(({ text, value, action_id }) => ({
      label: within(text.text, 75, 'a label'),
      value: within(value, 2000, 'a value'),
      action_id,
    }));

  const text = [...sections, displayed(markdown), footer].filter(Boolean).join('\n');
  const total = [...sections, markdown, footer, ...buttons.map(({ label, value }) => label + value)].join(
    '',
  ).length;
  if (total > 13_000) throw new Refused('msg_blocks_too_long', `blocks of ${total} characters`);
  if (new Set(buttons.map(({ action_id }) => action_id)).size < buttons.length)
    throw new Refused('invalid_blocks', 'an action id repeats');
  return { text, footer, buttons };
}

function unescaped(text) {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}
