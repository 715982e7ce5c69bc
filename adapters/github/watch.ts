// One repository's way in. Polling and the webhook both pass through here, so neither repeats the other.

import type { Inbound } from '../../src/contracts/adapter.ts';
import { type Api, PAGE_SIZE } from './api.ts';
import type { Bookmark } from './bookmark.ts';
import { Listing } from './listing.ts';
import { Members } from './members.ts';
import { isByPerson, toInbound, type Writing } from './writing.ts';

interface Parts {
  api: Api;
  bot: string;
  site: string;
  commit(event: Inbound | undefined): Promise<void>;
}

export class Watch {
  private readonly listing: Listing;
  private readonly members: Members;

  constructor(
    repo: string,
    private readonly bookmark: Bookmark,
    private readonly parts: Parts,
  ) {
    this.listing = new Listing(parts.api, repo);
    this.members = new Members(parts.api);
  }

  /** Says whether it was new. It is noted only once it is committed, so a crash in between costs a repeat, which the inbox knows. */
  async take(writing: Writing, { polled }: Pick<Inbound, 'polled'> = {}): Promise<boolean> {
    const { bot, site, commit } = this.parts;
    if (!isByPerson(writing, bot) || !this.bookmark.isNew(writing)) return false;

    const event = toInbound(writing, bot, site);
    const organisation = event && (await this.members.wrote(writing)) ? writing.repo : undefined;

    await commit(event && { ...event, organisation, polled });
    await this.bookmark.note(writing);
    return true;
  }

  async poll(): Promise<void> {
    this.members.forget();

    const lookedAt = this.parts.api.now();
    const listed = await this.listing.since(this.bookmark.since);

    let news = false;
    for (const writing of listed) news = (await this.take(writing, { polled: true })) || news;

    // An empty list is asked for again in the same words, which is free. A long one is read again, since
    // a deletion between two of its pages would have hidden a comment.
    const mayHaveGaps = news && listed.length > PAGE_SIZE;
    if (listed.length > 0 && !mayHaveGaps) await this.bookmark.advance(lookedAt);
  }
}
