// What GitHub makes of a body, by a parser that knows nothing of how the adapter wrote it.

import { fromMarkdown } from 'mdast-util-from-markdown';

function visibleTexts(node) {
  if (node.type === 'text') return [node.value];
  if (node.type === 'html') return node.value.replace(/<code>.*?<\/code>|<!--.*?-->/g, ' ').split(/<[^>]*>/);
  return (node.children ?? []).flatMap(visibleTexts);
}

/** The people and teams that it notifies. */
export function pingedBy(body) {
  return visibleTexts(fromMarkdown(body)).flatMap((text) => text.match(/(?<!\w)@[a-z\d][\w/-]*/gi) ?? []);
}

/** The issues that it closes on a merge, if it becomes the commit's message. */
export function closedBy(body) {
  const closing =
    /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)[*_]*:?\s+\[?(?:[\w/-]*#|GH-|https:\S+\/issues\/)(\d+)/gi;
  return [...body.matchAll(closing)].map(([, number]) => Number(number));
}
