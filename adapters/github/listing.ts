// Lists what has changed in one repository since a time, with conditional requests.

import type { z } from 'zod';
import { type Api, PAGE_SIZE, type Page, type Parameters, timestamp } from './api.ts';
import { comment, issue, type Review, review, reviewComment } from './shapes.ts';
import { fromComment, fromIssue, fromReview, fromReviewComment, type Writing } from './writing.ts';

/** One list, whose last answer is kept so that GitHub need only say that it stands. */
class Feed<Item> {
  private last?: { query: string; page: Page<Item> };

  constructor(
    private readonly api: Api,
    private readonly path: string,
    private readonly item: z.ZodType<Item>,
  ) {}

  async read(parameters: Parameters = {}): Promise<Item[]> {
    const query = JSON.stringify(parameters);
    const known = this.last?.query === query ? this.last.page : undefined;
    const page = await this.api.page(this.path, this.item, parameters, known);

    // A full page stays the same when more is added behind it.
    this.last = page.items.length < PAGE_SIZE ? { query, page } : undefined;
    return page.hasNext ? this.api.all(this.path, this.item, parameters) : page.items;
  }
}

export class Listing {
  private readonly issues;
  private readonly comments;
  private readonly reviewComments;
  /** Reviews are listed only by pull request. These are the ones that had changed at the last look. */
  private reviews = new Map<number, Feed<Review>>();

  constructor(
    private readonly api: Api,
    private readonly repo: string,
  ) {
    this.issues = new Feed(api, `/repos/${repo}/issues`, issue);
    this.comments = new Feed(api, `/repos/${repo}/issues/comments`, comment);
    this.reviewComments = new Feed(api, `/repos/${repo}/pulls/comments`, reviewComment);
  }

  /** Oldest first. It holds older writing too, where that was edited or answered. */
  async since(time: number): Promise<Writing[]> {
    const { repo } = this;
    // GitHub may take `since` to mean strictly after.
    const query = { since: timestamp(time - 1000), sort: 'created', direction: 'asc' };

    // Issues come last, so that no comment is found without the issue that was opened just before it.
    const comments = await this.comments.read(query);
    const reviewComments = await this.reviewComments.read(query);
    const issues = await this.issues.read({ ...query, state: 'all' });

    const reviews = await this.reviewsOf([
      ...issues.filter(({ pull_request }) => pull_request).map(({ number }) => number),
      ...reviewComments.map(({ pull_request_url }) => pull_request_url),
    ]);
    const submitted = new Map(reviews.map(({ name, at }) => [name.id, at]));

    return [
      ...issues.map((each) => fromIssue(repo, each)),
      ...comments.map((each) => fromComment(repo, each)),
      ...reviewComments.map((each) =>
        fromReviewComment(repo, each, submitted.get(each.pull_request_review_id ?? 0)),
      ),
      ...reviews,
    ].sort((a, b) => a.at - b.at);
  }

  private async reviewsOf(pulls: number[]): Promise<Writing[]> {
    const { api, repo } = this;
    const feedOf = (number: number) =>
      this.reviews.get(number) ?? new Feed(api, `/repos/${repo}/pulls/${number}/reviews`, review);

    this.reviews = new Map(pulls.map((number) => [number, feedOf(number)]));

    const found: Writing[] = [];
    for (const [number, feed] of this.reviews)
      found.push(...(await feed.read()).map((each) => fromReview({ repo, number }, each)));
    return found;
  }
}
