// Slack's documented rules for what a bot sends. `read` gives what people would see, or throws a refusal.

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
  const mentions = [...live.matchAll(/<(?:@(\w+)|!(channel|here|everyone|subteam))/g)].map(
    ([, id, all]) => id ?? all,
  );
  return { ...seen, mentions: [...new Set(mentions)], format: blocks ? 'blocks' : 'text' };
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
  const prose = markdown.replace(/(`{3,})[\s\S]*?\1/g, '');
  const tables = prose.match(/^\|(?: *:?-+:? *\|)+$/gm) ?? [];
  const expanded = blocks.length + tables.length + 2 * (prose.match(/^(#{1,6} |---$)/gm) ?? []).length;

  if (expanded > 50) throw new Refused('invalid_blocks', `it expands to ${expanded} blocks`);
  if (tables.length > 1) throw new Refused('invalid_blocks', 'more than one table');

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

  const text = [...sections, markdown, footer].filter(Boolean).join('\n');
  if (text.length > 13_000) throw new Refused('msg_blocks_too_long', `blocks of ${text.length} characters`);
  if (new Set(buttons.map(({ action_id }) => action_id)).size < buttons.length)
    throw new Refused('invalid_blocks', 'an action id repeats');
  return { text, footer, buttons };
}

function unescaped(text) {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}
