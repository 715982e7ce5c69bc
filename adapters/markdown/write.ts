import type { Nodes, Text } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { type Handle, type Options, toMarkdown } from 'mdast-util-to-markdown';
import { descendants } from './parse.ts';

const ZERO_WIDTH_SPACE = '\u200b';

const MENTION = /<(?=!(?:channel|here|everyone|group|subteam)|@\w|(?:at|person)\b)/gi;

/** The writer escapes more than a chat needs. Inside a word or before a number, these mean nothing. */
const NEEDLESS_ESCAPE = /(?<=[\p{L}\p{N}])\\(?=_[\p{L}\p{N}])|(?<!\\)\\(?=#\d)/gu;

const STYLE: Options = {
  bullet: '-',
  rule: '-',
  resourceLink: true,
  extensions: [gfmToMarkdown({ tablePipeAlign: false })],
};

/** Markdown that parses back to the same tree. */
export function toSource(node: Nodes): string {
  return toMarkdown(node, STYLE).trimEnd();
}

/** Markdown for a platform's own parser, which is stricter about emphasis and has tags of its own. */
export function toPlatformMarkdown(tree: Nodes): string {
  const copy = structuredClone(tree);
  for (const node of [...descendants(copy)]) {
    if (node.type === 'strong' || node.type === 'emphasis') guardEdges(node.children);
  }

  const text: Handle = (node: Text, _, state, info) =>
    state
      .safe(node.value.replace(/<(?=[/a-z])/gi, `<${ZERO_WIDTH_SPACE}`), info)
      .replace(NEEDLESS_ESCAPE, '');

  return defuse(toMarkdown(copy, { ...STYLE, handlers: { text } }).trimEnd());
}

/** Breaks whatever a platform could read as a mention, in code too, without changing how it looks. */
export function defuse(text: string): string {
  return text.replace(MENTION, `<${ZERO_WIDTH_SPACE}`);
}

/** CommonMark does not close `**重要：**请看`, where punctuation meets a letter. An invisible character inside does. */
function guardEdges(children: Nodes[]): void {
  const isWord = (node: Nodes | undefined, edge: RegExp) => node?.type === 'text' && edge.test(node.value);

  if (!isWord(children.at(-1), /[\p{L}\p{N}]$/u)) children.push({ type: 'text', value: ZERO_WIDTH_SPACE });
  if (!isWord(children[0], /^[\p{L}\p{N}]/u)) children.unshift({ type: 'text', value: ZERO_WIDTH_SPACE });
}
