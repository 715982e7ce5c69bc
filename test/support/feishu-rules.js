// Feishu's documented rules for what a bot sends. `read` gives what people would see, or throws a refusal.

import { displayed, nodesOf } from './commonmark.js';

export class Refused extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const MOST_BYTES = { text: 150_000, post: 30_000, interactive: 30_000, file: 1000 };

const MENTION = /<(?:at|person)\s+(?:user_id|open_id|ids?|email)\s*=\s*["']?([\w-]+)|@_all\b/gi;

export function read(type, json, requestBytes) {
  if (!(type in MOST_BYTES) || typeof json !== 'string') throw new Refused(230001, 'bad msg_type or content');
  if (requestBytes > MOST_BYTES[type])
    throw new Refused(230025, `${type} of ${requestBytes} bytes is too long`);

  const content = JSON.parse(json);
  const seen =
    type === 'interactive'
      ? readCard(content)
      : type === 'post'
        ? readPost(content)
        : { text: content.text ?? '' };
  if (type === 'text' && !seen.text.trim()) throw new Refused(230001, 'the text is empty');

  const mentions = [...seen.text.matchAll(MENTION)].map(([, id]) => id ?? 'all');
  return { buttons: [], ...seen, mentions, format: type, fileKey: content.file_key };
}

function readPost({ zh_cn }) {
  if (!Array.isArray(zh_cn?.content)) throw new Refused(230001, 'a post needs a locale');

  const sources = zh_cn.content.flat().filter(({ tag }) => tag === 'md');
  if (sources.some(({ text }) => !text)) throw new Refused(230001, 'an md element is empty');
  if (sources.some(({ text }) => nodesOf(text, 'table').length > 0))
    throw new Refused(230001, 'some clients show no table in a post');

  const textOf = ({ tag, text, user_id }) =>
    tag === 'at' ? `<at id=${user_id}></at>` : tag === 'md' ? markdown(text) : text;
  return { text: zh_cn.content.map((line) => line.map(textOf).join('')).join('\n') };
}

function readCard({ schema, config, body }) {
  if (schema !== '2.0' || config?.update_multi !== true) throw new Refused(230099, 'not a shared 2.0 card');

  const flatten = (elements) =>
    elements.flatMap((each) => [each, ...flatten(each.columns ?? each.elements ?? [])]);
  const elements = flatten(body.elements);
  const tagged = (tag) => elements.filter((element) => element.tag === tag);

  if (elements.length > 200) throw new Refused(230099, 'over 200 elements');
  if (tagged('action').length > 0) throw new Refused(200861, 'the action tag is not in 2.0');

  const sources = tagged('markdown').map(({ content }) => content);
  if (sources.flatMap((source) => nodesOf(source, 'table')).length > 3)
    throw new Refused(230099, 'too many tables (11310)');

  const text = sources.map(markdown).join('\n');
  const footer = tagged('div')
    .map(({ text }) => text.content)
    .join('\n');
  const buttons = tagged('button').map(({ text, behaviors }) => ({
    label: text.content,
    value: behaviors[0].value,
  }));
  return { text: [text, footer].filter(Boolean).join('\n'), footer, buttons };
}

function markdown(source) {
  if (nodesOf(source, 'image').some(({ url }) => !url.startsWith('img_')))
    throw new Refused(230099, 'an image needs an uploaded key');
  return displayed(source);
}
