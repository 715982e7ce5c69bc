import { z } from 'zod';
import type { SearchConfig } from '../../contracts/config.ts';
import { messageOf, oneLine } from '../../contracts/text.ts';
import { defineTool, type Tool } from '../../contracts/tool.ts';
import { within } from './http.ts';
import { arxiv, crossref, wikipedia } from './keyless.ts';
import { brave, searxng } from './providers.ts';
import type { Hit, Source } from './source.ts';

const SECONDS = 20;

export function webSearchTool(config: SearchConfig): Tool {
  const { mirrors } = config;
  const provider = providerOf(config);
  const papers = [arxiv(mirrors.arxiv), crossref(mirrors.crossref)];
  const sources = { papers, web: provider ? [provider] : [wikipedia(mirrors.wikipedia), ...papers] };

  return defineTool({
    name: 'web_search',
    description: [
      provider
        ? 'Search the web, or papers.'
        : 'Search Wikipedia and papers. No general search engine is set up.',
      'A snippet is only a lead: fetch its URL before you rely on it.',
    ].join(' '),
    effect: 'read',
    input: z.object({
      query: z.string().trim().min(1).max(300).describe('A few keywords'),
      scope: z
        .enum(['web', 'papers'])
        .default('web')
        .describe('papers: arXiv and Crossref, best asked in English'),
      count: z.number().int().min(1).max(20).default(9).describe('How many results'),
    }),

    async run({ query, scope, count }, { signal }) {
      const answers = await Promise.all(
        sources[scope].map((source) => consult(source, query, count, signal)),
      );
      signal.throwIfAborted();

      const failures = answers.flatMap(({ failure }) => failure ?? []);
      if (failures.length === answers.length) throw new Error(`The search failed. ${failures.join('. ')}`);

      const hits = merged(answers.map(({ hits }) => hits)).slice(0, count);
      const results = hits.map(printed).join('\n\n') || 'No results. Try fewer or other words.';
      return [results, ...failures.map((failure) => `[Not searched: ${failure}]`)].join('\n\n');
    },
  });
}

function providerOf({ provider, baseUrl, apiKey }: SearchConfig): Source | undefined {
  if (provider === 'searxng' && baseUrl) return searxng(baseUrl);
  return provider === 'brave' && apiKey ? brave(apiKey, baseUrl) : undefined;
}

async function consult(
  source: Source,
  query: string,
  count: number,
  stop: AbortSignal,
): Promise<{ hits: Hit[]; failure?: string }> {
  try {
    return { hits: await within(SECONDS, stop, (signal) => source.search(query, count, signal)) };
  } catch (error) {
    return { hits: [], failure: `${source.name}: ${oneLine(messageOf(error), 400)}` };
  }
}

/** The best of each source, then the second best of each, and so on, with each address once. */
function merged(lists: Hit[][]): Hit[] {
  const ranked = lists
    .flatMap((hits) => hits.map((hit, rank) => ({ hit, rank })))
    .filter(({ hit }) => /^https?:\/\/\S+$/.test(hit.url))
    .sort((a, b) => a.rank - b.rank)
    .map(({ hit }) => hit);

  return ranked.filter(({ url }, index) => ranked.findIndex((hit) => hit.url === url) === index);
}

/** Review trusts the lines that start with `URL:`, so a snippet may not make one. */
function printed({ title, url, snippet }: Hit, index: number): string {
  const summary = oneLine(snippet, 600).replace(/^URL:/i, '… $&');
  return `${index + 1}. ${oneLine(title, 200) || 'Untitled'}\nURL: ${url}\n${summary}`.trimEnd();
}
