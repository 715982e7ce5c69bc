// Calls to GitHub. Octokit retries nothing by itself; this adds a timeout, the rate limits and parsing.

import { Octokit } from '@octokit/core';
import { composePaginateRest } from '@octokit/plugin-paginate-rest';
import { z } from 'zod';
import type { GitHubConfig } from '../../src/contracts/github.ts';
import { MINUTE_MS } from '../../src/contracts/units.ts';
import { Limited, limitIn, statusOf } from './errors.ts';
import { login } from './shapes.ts';

export const PAGE_SIZE = 100;
const TIMEOUT_MS = 30_000;

/** GitHub allows an account 80 a minute, and the adapter and the tools each have a client. */
const MOST_WRITES_A_MINUTE = 40;

export type Parameters = Record<string, unknown>;

export interface Page<Item> {
  items: Item[];
  etag?: string;
  hasNext: boolean;
}

const ignore = () => {};

export class Api {
  private readonly octokit: Octokit;
  private identity?: string;
  private restUntil = 0;
  private clockOffset = 0;
  private writes: number[] = [];
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor({ token, apiUrl }: GitHubConfig, onCall = ignore) {
    this.octokit = new Octokit({
      auth: token,
      baseUrl: apiUrl,
      userAgent: 'skillmoe',
      log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    });

    this.octokit.hook.wrap('request', async (request, options) => {
      const now = Date.now();
      if (now < this.restUntil) throw new Limited(this.restUntil, now);

      options.request = { ...options.request, signal: AbortSignal.timeout(TIMEOUT_MS) };
      onCall();

      try {
        const response = await request(options);
        this.clockOffset = Date.parse(response.headers.date ?? '') - Date.now() || this.clockOffset;
        return response;
      } catch (error) {
        const limited = limitIn(error, Date.now());
        this.restUntil = limited?.until ?? this.restUntil;
        throw limited ?? error;
      }
    });
  }

  /** The time by GitHub's clock, to the second, and never ahead of it. */
  now(): number {
    return Math.floor((Date.now() + this.clockOffset) / 1000) * 1000;
  }

  /** The login of the token's account, which is the bot. */
  async self(): Promise<string> {
    this.identity ??= (await this.get('/user', z.object({ login }))).login;
    return this.identity;
  }

  async get<Shape>(path: string, shape: z.ZodType<Shape>): Promise<Shape> {
    return shape.parse((await this.octokit.request(`GET ${path}`)).data);
  }

  /** One page. If it is still the `known` one, the call does not count against the rate limit. */
  async page<Item>(
    path: string,
    item: z.ZodType<Item>,
    query: Parameters,
    known?: Page<Item>,
  ): Promise<Page<Item>> {
    try {
      const { data, headers } = await this.octokit.request(`GET ${path}`, {
        per_page: PAGE_SIZE,
        ...query,
        headers: known?.etag ? { 'if-none-match': known.etag } : {},
      });
      return {
        items: z.array(item).parse(data),
        etag: headers.etag,
        hasNext: /rel="next"/.test(headers.link ?? ''),
      };
    } catch (error) {
      if (known && statusOf(error) === 304) return known;
      throw error;
    }
  }

  /** A page is fetched when it is reached. */
  async *each<Item>(path: string, item: z.ZodType<Item>, query: Parameters = {}): AsyncGenerator<Item> {
    const pages = composePaginateRest.iterator(this.octokit, `GET ${path}`, {
      per_page: PAGE_SIZE,
      ...query,
    });
    for await (const { data } of pages) yield* z.array(item).parse(data);
  }

  async all<Item>(path: string, item: z.ZodType<Item>, query: Parameters = {}): Promise<Item[]> {
    const items: Item[] = [];
    for await (const found of this.each(path, item, query)) items.push(found);
    return items;
  }

  /** Writes go one at a time, as GitHub asks. */
  write<Shape>(
    method: 'POST' | 'PATCH',
    path: string,
    data: Parameters,
    shape: z.ZodType<Shape>,
  ): Promise<Shape> {
    const written = this.lastWrite.then(async () => {
      this.countWrite(Date.now());
      return shape.parse((await this.octokit.request(`${method} ${path}`, { data })).data);
    });

    this.lastWrite = written.catch(ignore);
    return written;
  }

  private countWrite(now: number): void {
    this.writes = this.writes.filter((time) => time > now - MINUTE_MS);

    const [oldest = now] = this.writes;
    if (this.writes.length >= MOST_WRITES_A_MINUTE) throw new Limited(oldest + MINUTE_MS, now);
    this.writes.push(now);
  }
}

/** As a `since` parameter. */
export function timestamp(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}
