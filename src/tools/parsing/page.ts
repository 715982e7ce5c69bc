// A web page as readable text: its article if it has one, or else its body.

import { Readability } from '@mozilla/readability';
import { oneLine } from '../../contracts/text.ts';
import { faultOf } from '../web/false-page.ts';
import { capped, type WebPage } from './jobs.ts';
import { type HtmlNode, markdownOf, parseHtml } from './markdown.ts';

type Document = ReturnType<typeof parseHtml>;

const FURNITURE = 'nav, footer, aside, [role=navigation], [role=contentinfo]';
const SHORTEST_ARTICLE = 500;
const MOST_ELEMENTS = 20_000;

export function readPage(html: string, url: string): WebPage {
  const document = parseHtml(html);
  const textOf = (selector: string) => oneLine(document.querySelector(selector)?.textContent ?? '', 300);
  const has = (selector: string) => Boolean(document.querySelector(selector));

  const base = resolved(document.querySelector('base[href]')?.getAttribute('href'), url) ?? url;
  const title = textOf('title:not(svg title)');
  const whole = markdownOf(document, base);

  const signs = {
    title,
    heading: textOf('h1') || textOf('h2'),
    asksForPassword: has('input[type=password]'),
    hasScripts: has('script'),
    movesTo: resolved(refreshTarget(document), base),
  };

  for (const node of document.querySelectorAll(FURNITURE)) node.remove();
  const body = markdownOf(document, base) || whole;

  const fault = faultOf({ ...signs, text: body });
  return { title: title || signs.heading, text: capped(articleOf(document, body, base) ?? body), fault };
}

/** Readability is made for articles. On an index or a reference page it can drop what matters. */
function articleOf(document: Document, body: string, base: string): string | undefined {
  try {
    const options = {
      maxElemsToParse: MOST_ELEMENTS,
      serializer: (node: HtmlNode) => markdownOf(node, base),
    };
    const article = new Readability(document, options).parse()?.content ?? '';

    const isEnough = article.length >= Math.max(SHORTEST_ARTICLE, body.length / 5);
    return isEnough && structureIn(article) >= structureIn(body) * 0.8 ? article : undefined;
  } catch {
    return undefined;
  }
}

/** Counts table rows and code fences. */
function structureIn(markdown: string): number {
  return markdown.match(/^ *(\| |```)/gm)?.length ?? 0;
}

function refreshTarget(document: Document): string | undefined {
  const refresh = document.querySelector('meta[http-equiv=refresh i]:not(noscript meta)');
  return /url\s*=\s*['"]?([^'"]+)/i.exec(refresh?.getAttribute('content') ?? '')?.[1];
}

function resolved(href: string | null | undefined, base: string): string | undefined {
  return href && URL.canParse(href, base) ? new URL(href, base).href : undefined;
}
