import type { Nodes, Text } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { type Options, toMarkdown } from 'mdast-util-to-markdown';
import { descendants } from './parse.ts';

const ZERO_WIDTH_SPACE = '\u200b';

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

  // The writer escapes more than chat parsers understand, and these are harmless where they stand.
  const markdown = toMarkdown(copy, {
    ...STYLE,
    handlers: {
      text: (node: Text, _, state, info) =>
        state.safe(node.value, info).replace(/(?<=[\p{L}\p{N}])\\([_@.:])(?=[\p{L}\p{N}/])|\\(#)(?=\d)/gu, '$1$2'),
    },
  });
  return defuse(markdown.trimEnd());
}

/** Breaks whatever a platform could read as a mention or a tag, without changing how it looks. */
export function defuse(text: string): string {
  return text.replace(/<(?=[!@#]|\/?(at|person|font|text_tag|link|a|raw|local_datetime|number_tag)\b)/gi, `<${ZERO_WIDTH_SPACE}`);
}

/** CommonMark does not close `**重要：**请看`, where punctuation meets a letter. An invisible character inside does. */
function guardEdges(children: Nodes[]): void {
  const isWord = (node: Nodes | undefined, edge: RegExp) => node?.type === 'text' && edge.test(node.value);

  if (!isWord(children.at(-1), /[\p{L}\p{N}]$/u)) children.push({ type: 'text', value: ZERO_WIDTH_SPACE });
  if (!isWord(children[0], /^[\p{L}\p{N}]/u)) children.unshift({ type: 'text', value: ZERO_WIDTH_SPACE });
}
