// The sources that need no account: arXiv, Crossref and Wikipedia.

import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { ask, askJson, type Hit, plain, type Source, unexpected } from './source.ts';

const ARXIV = 'https://export.arxiv.org';
const ARXIV_PAUSE_MS = 3000;
const ARXIV_TERM = /"[\w .-]+"|[\p{sc=Latin}\d][\p{sc=Latin}\d.-]*/gu;
const STOP_WORDS = new Set(
  'a an and are as at by for from how in is it not of on or the to what with about paper papers'.split(' '),
);

const crossrefWork = z.object({
  DOI: z.string(),
  title: z.array(z.string()).default([]),
  abstract: z.string().default(''),
  author: z
    .array(z.object({ given: z.string(), family: z.string(), name: z.string() }).partial())
    .default([]),
  'container-title': z.array(z.string()).default([]),
  issued: z.object({ 'date-parts': z.array(z.array(z.number().nullable())) }).optional(),
});

const crossrefAnswer = z.object({ message: z.object({ items: z.array(crossrefWork) }) });

const wikipediaAnswer = z.object({
  query: z.object({ search: z.array(z.object({ title: z.string(), snippet: z.string().default('') })) }),
});

let arxivFreeAt = 0;

export function arxiv(base = ARXIV): Source {
  return {
    name: 'arXiv',
    async search(query, count, signal) {
      const terms = query.match(ARXIV_TERM)?.filter((term) => !STOP_WORDS.has(term.toLowerCase())) ?? [];
      if (terms.length === 0) throw new Error('it can be searched only with English keywords');
      if (base === ARXIV) await arxivTurn(signal);

      const search_query = terms.map((term) => `all:${term}`).join(' AND ');
      const parameters = { search_query, max_results: count, sortBy: 'relevance' };
      const feed = await ask({ endpoint: `${base}/api/query`, parameters, signal }, 'application/atom+xml');

      if (!feed.includes('<feed')) throw unexpected(feed);
      return elements(feed, 'entry').map(arxivHit);
    },
  };
}

export function crossref(base = 'https://api.crossref.org'): Source {
  return {
    name: 'Crossref',
    async search(query, rows, signal) {
      const parameters = { query, rows, select: Object.keys(crossrefWork.shape).join(',') };
      const { message } = await askJson({ endpoint: `${base}/works`, parameters, signal }, crossrefAnswer);

      return message.items.map(crossrefHit);
    },
  };
}

export function wikipedia(template = 'https://{lang}.wikipedia.org'): Source {
  return {
    name: 'Wikipedia',
    async search(srsearch, srlimit, signal) {
      const base = template.replace('{lang}', /\p{sc=Han}/u.test(srsearch) ? 'zh' : 'en');
      const parameters = { action: 'query', list: 'search', srsearch, srlimit, format: 'json' };
      const { query } = await askJson({ endpoint: `${base}/w/api.php`, parameters, signal }, wikipediaAnswer);

      return query.search.map(({ title, snippet }) => ({
        title,
        url: `${base}/wiki/${title.replaceAll(' ', '_').replace(/[%?#]/g, encodeURIComponent)}`,
        snippet: plain(snippet),
      }));
    },
  };
}

/** arXiv's terms allow one request in three seconds. */
async function arxivTurn(signal: AbortSignal): Promise<void> {
  const wait = Math.max(0, arxivFreeAt - Date.now());

  arxivFreeAt = Date.now() + wait + ARXIV_PAUSE_MS;
  await sleep(wait, undefined, { signal });
}

function arxivHit(entry: string): Hit {
  const field = (name: string) => plain(elements(entry, name)[0] ?? '').trim();

  // It reports a bad query as a feed with one entry.
  if (field('id').includes('/api/errors')) throw new Error(field('summary'));

  const facts = [byline(elements(entry, 'name').map(plain)), field('published').slice(0, 10)];
  return {
    title: field('title'),
    url: field('id').replace(/^http:(?=\/\/arxiv\.org)/, 'https:'),
    snippet: described(facts, field('summary')),
  };
}

function crossrefHit(work: z.infer<typeof crossrefWork>): Hit {
  const authors = work.author.map(({ given, family, name }) => name ?? [given, family].join(' ').trim());
  const year = String(work.issued?.['date-parts'][0]?.[0] ?? '');

  return {
    title: plain(work.title[0] ?? ''),
    url: `https://doi.org/${work.DOI.replace(/[%?#]/g, encodeURIComponent)}`,
    snippet: plain(described([byline(authors), work['container-title'][0] ?? '', year], work.abstract)),
  };
}

function byline(authors: string[]): string {
  return authors.slice(0, 3).join(', ') + (authors.length > 3 ? ' et al.' : '');
}

function described(facts: string[], abstract: string): string {
  return [facts.filter(Boolean).join('; '), abstract].filter(Boolean).join(' — ');
}

/** Enough for arXiv's feed, where no element holds another of its own name. */
function elements(xml: string, name: string): string[] {
  const [, ...opened] = xml.split(new RegExp(`<${name}(?: [^<>]*)?>`));
  return opened.map((rest) => rest.split(`</${name}>`, 1).join(''));
}
