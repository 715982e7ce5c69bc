// The search engines that an admin can configure.

import { z } from 'zod';
import { askJson, plain, type Source } from './source.ts';

const searxngAnswer = z.object({
  results: z.array(
    z.object({ url: z.string().nullish(), title: z.string().nullish(), content: z.string().nullish() }),
  ),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

const braveAnswer = z.object({
  type: z.literal('search'),
  /** Absent when nothing was found. */
  web: z
    .object({
      results: z.array(z.object({ url: z.string(), title: z.string(), description: z.string().nullish() })),
    })
    .nullish(),
});

export function searxng(base: string): Source {
  return {
    name: 'SearXNG',
    async search(q, _count, signal) {
      const hints = { 403: 'an admin must add json to search.formats in its settings.yml' };
      const { results, unresponsive_engines: down } = await askJson(
        { endpoint: `${base}/search`, parameters: { q, format: 'json' }, hints, signal },
        searxngAnswer,
      );

      // It answers 200 with an empty list when its engines are blocked, which is not "nothing found".
      if (results.length === 0 && down.length > 0)
        throw new Error(`its engines did not answer (${down.map((engine) => engine.join(': ')).join('; ')})`);

      return results.map(({ url, title, content }) => ({
        url: url ?? '',
        title: title ?? '',
        snippet: content ?? '',
      }));
    },
  };
}

export function brave(apiKey: string, base = 'https://api.search.brave.com'): Source {
  return {
    name: 'Brave',
    async search(q, count, signal) {
      const secret = { 'x-subscription-token': apiKey };
      const { web } = await askJson(
        { endpoint: `${base}/res/v1/web/search`, parameters: { q, count }, secret, signal },
        braveAnswer,
      );

      return (web?.results ?? []).map(({ url, title, description }) => ({
        url,
        title: plain(title),
        snippet: plain(description ?? ''),
      }));
    },
  };
}
