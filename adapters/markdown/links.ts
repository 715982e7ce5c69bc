// Which addresses become links.

import type { Link, PhrasingContent } from 'mdast';

const SAFE_URL = /^(?:https?:\/\/|mailto:)[^\s<>]{1,2000}$/i;

/** Chinese belongs to an address only where it begins a segment; elsewhere it is the sentence going on. */
const BARE_URL = /https?:\/\/(?:(?<=[/=#])\p{Lo}+|[\w\-.~:/?#@!$&*+,;=%]|\([\w%-]*\))+(?<![.,:;!?*~])/giu;

/** Undefined if it leads nowhere safe, or is too long to send whole. */
export function linkTo(url: string, children: PhrasingContent[]): Link | undefined {
  return SAFE_URL.test(url) ? { type: 'link', url: encoded(url), children } : undefined;
}

export function linkify(text: string): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  let done = 0;

  for (const { 0: url, index } of text.matchAll(BARE_URL)) {
    const link = linkTo(url, [{ type: 'text', value: url }]);
    if (!link) continue;

    if (index > done) nodes.push({ type: 'text', value: text.slice(done, index) });
    nodes.push(link);
    done = index + url.length;
  }
  return done < text.length ? [...nodes, { type: 'text', value: text.slice(done) }] : nodes;
}

/** Its words are its address. */
export function isBare({ url, children: [only, ...others] }: Link): boolean {
  return only?.type === 'text' && others.length === 0 && encoded(only.value) === url.replace(/^mailto:/, '');
}

/** Without the characters that would end a link, or the table cell around it. */
function encoded(url: string): string {
  return url.replace(/[()\\|`]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}
