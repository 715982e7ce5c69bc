// A loopback GitHub with one public repository, acme/widgets. It refuses what the documentation refuses, keeps
// time to the second, and works out from a body whom it would ping and which issues it would close.

import { createHash, createHmac } from 'node:crypto';
import { Hono } from 'hono';
import { closedBy, pingedBy } from './github-text.js';
import { Platform } from './platform.js';

export const REPO = 'acme/widgets';
const TOKEN = 'ghp_dummy_token';
const SECRET = 'dummy-webhook-secret';
const BOT = 'Moe-Bot';
const REACTIONS = ['+1', '-1', 'laugh', 'confused', 'heart', 'hooray', 'rocket', 'eyes'];
const STATES = { COMMENT: 'COMMENTED', APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED' };

const refusal = (status, message, headers, errors) => Response.json({ message, errors }, { status, headers });
const invalid = (error) => refusal(422, 'Validation Failed', {}, [error]);
const notFound = () => refusal(404, 'Not Found');

export class GitHub extends Platform {
  name = 'github';
  organisation = REPO;
  issues = [];
  comments = [];
  reviewComments = [];
  reviews = [];
  hasBranch = (name) => name === 'main';
  /** The issues that the bot's text would close. */
  closed = [];
  /** How many calls were answered 304, and so were free. */
  unchanged = 0;
  #aheadMs = 0;
  #ids = 1000;
  #uploads = new Map();
  #app = this.#routes();

  constructor(mode = 'polling', settings = {}) {
    super();
    Object.assign(this, { mode, settings });
  }

  get config() {
    const listening = this.mode === 'webhook' ? { webhookSecret: SECRET } : { pollSeconds: 0.05 };
    const apiUrl = `${this.url}/api/v3`;
    return {
      github: {
        token: TOKEN,
        repos: ['Acme/Widgets'],
        apiUrl,
        mode: this.mode,
        ...listening,
        ...this.settings,
      },
    };
  }

  /** In the letter case that people might use. */
  person(name) {
    return name.toUpperCase();
  }

  /** Moves GitHub's clock. */
  pass(minutes) {
    this.#aheadMs += minutes * 60_000;
  }

  // What people do. Each gives the object, with `deliver` to send its webhook.

  open(name, body, { title = 'It crashes', head, files = [] } = {}) {
    const number = this.issues.length + 1;
    const side = (ref) => ({
      ref,
      sha: createHash('sha1').update(ref).digest('hex'),
      repo: { full_name: REPO },
    });
    const pull = head && { pull_request: {}, head: side(head), base: side('main'), files };

    const html_url = `https://github.example/${REPO}/${head ? 'pull' : 'issues'}/${number}`;
    const issue = {
      ...this.#written(name, body),
      number,
      title,
      state: 'open',
      labels: [],
      comments: 0,
      html_url,
      ...pull,
    };
    this.issues.push(issue);
    return head
      ? this.#event('pull_request', 'opened', issue)
      : this.#event('issues', 'opened', issue, 'issue');
  }

  /** `on` is an issue; without it, all comments go to the first. */
  compose(name, text, { on = this.issues[0] ?? this.open('zoe', 'Steps…'), mention, file } = {}) {
    const link = file && `[${file.name}](${this.#upload(file)})`;
    const body = [mention && `@${BOT}`, text, link].filter(Boolean).join(' ');
    const comment = {
      ...this.#written(name, body),
      issue_url: `${this.url}/api/v3/repos/${REPO}/issues/${on.number}`,
    };

    this.comments.push(comment);
    on.comments++;
    on.updated_at = comment.created_at;
    return this.#event('issue_comment', 'created', comment, 'comment');
  }

  /** With `draft`, it stays hidden until `review` submits it. */
  remark(name, body, on, { replyTo, draft, path = 'sum.js', line = 2 } = {}) {
    const comment = {
      ...this.#written(name, body),
      pull_request_url: `${this.url}/api/v3/repos/${REPO}/pulls/${on.number}`,
      in_reply_to_id: replyTo?.id,
      diff_hunk: '@@ -1,2 +1,2 @@\n+return a - b;',
      path,
      line,
      draft,
    };
    this.reviewComments.push(comment);
    return this.#event('pull_request_review_comment', 'created', comment, 'comment');
  }

  review(name, body, on, state = 'COMMENTED') {
    const { created_at: now, ...written } = this.#written(name, body);
    const html_url = `${on.html_url}#pullrequestreview-${written.id}`;
    const review = { ...written, state, html_url, submitted_at: now, number: on.number };

    for (const comment of this.reviewComments.filter(({ draft }) => draft))
      Object.assign(comment, { draft: false, updated_at: now, pull_request_review_id: review.id });

    this.reviews.push(review);
    on.updated_at = now;
    return this.#event('pull_request_review', 'submitted', review, 'review', { pull_request: on });
  }

  edit(comment, body, name = comment.user.login) {
    Object.assign(comment, { body, updated_at: this.#now() });
    return this.hook('issue_comment', { action: 'edited', comment, sender: userOf(name) });
  }

  /** Resolves to the gateway's response. */
  hook(event, payload, { secret = SECRET, form = false } = {}) {
    if (this.mode !== 'webhook') return undefined;

    const json = JSON.stringify({ repository: { full_name: 'Acme/Widgets' }, ...payload });
    const body = form ? String(new URLSearchParams({ payload: json })) : json;
    const headers = {
      'content-type': form ? 'application/x-www-form-urlencoded' : 'application/json',
      'x-github-event': event,
      'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    };
    return fetch(`${this.gatewayUrl}/github/events`, { method: 'POST', headers, body });
  }

  #event(event, action, object, key = event, more = {}) {
    const deliver = async (options) =>
      (await this.hook(event, { action, [key]: object, sender: object.user, ...more }, options))?.ok;
    return Object.defineProperty(object, 'deliver', { value: deliver });
  }

  #now() {
    return new Date(Date.now() + this.#aheadMs).toISOString().replace(/\.\d+/, '');
  }

  /** `zoe` and `mallory` are strangers, and all others members. `pat` keeps that private. */
  #written(name, body) {
    const author_association = { zoe: 'NONE', mallory: 'CONTRIBUTOR', pat: 'CONTRIBUTOR' }[name] ?? 'MEMBER';
    const now = this.#now();
    return {
      id: ++this.#ids,
      user: userOf(name),
      author_association,
      body,
      created_at: now,
      updated_at: now,
    };
  }

  #upload({ name, bytes }) {
    this.#uploads.set(String(++this.#ids), bytes);
    return `${this.url}/user-attachments/files/${this.#ids}/${encodeURIComponent(name)}`;
  }

  // The API.

  route(request) {
    const { method, url } = request;
    const path = new URL(url).pathname;
    const name =
      method === 'POST' && /(comments|replies)$/.test(path) ? 'send' : `${method} ${path.split('/').at(-1)}`;

    const run = async () => {
      const response = await this.#app.fetch(request);
      response.headers.set('date', new Date(this.#now()).toUTCString());
      return response;
    };
    return { name, run };
  }

  refuse(fault) {
    const reset = String(Math.ceil(Date.now() / 1000) + 900);
    const faults = {
      429: () => refusal(429, 'You have exceeded a secondary rate limit.', { 'retry-after': '1' }),
      secondary: () => refusal(403, 'You have exceeded a secondary rate limit.'),
      primary: () =>
        refusal(403, 'API rate limit exceeded', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset }),
      hasty: () => invalid({ resource: 'IssueComment', code: 'abuse', message: 'was submitted too quickly' }),
      scope: () => refusal(403, 'Resource not accessible by personal access token'),
      locked: () => refusal(403, 'Unable to create comment because issue is locked.'),
    };
    return faults[fault]?.() ?? refusal(fault, 'Server Error');
  }

  #routes() {
    const app = new Hono().notFound(notFound);
    const repo = app.basePath(`/api/v3/repos/${REPO}`);
    const visible = () => this.reviewComments.filter(({ draft }) => !draft);
    const under = (items, { number }) =>
      items.filter((item) => (item.issue_url ?? item.pull_request_url).endsWith(`/${number}`));

    const about = (fits, handle) => async (c) => {
      const issue = this.issues.find((each) => each.number === Number(c.req.param('number')) && fits(each));
      return issue ? handle(c, issue, c.req.method === 'GET' ? {} : await c.req.json()) : notFound();
    };
    const onIssue = (handle) => about(() => true, handle);
    const onPull = (handle) => about(({ head }) => head, handle);

    app.use((c, next) =>
      c.req.header('authorization') === `token ${TOKEN}` ? next() : refusal(401, 'Bad credentials'),
    );
    app.get('/user-attachments/files/:id/:name', (c) => c.body(this.#uploads.get(c.req.param('id'))));
    app.get('/api/v3/user', (c) => c.json(userOf(BOT)));

    repo.get('/', (c) => c.json({ full_name: 'Acme/Widgets', default_branch: 'main' }));
    repo.get('/collaborators/:name', (c) =>
      ['zoe', 'mallory'].includes(c.req.param('name')) ? notFound() : c.body(null, 204),
    );
    repo.get('/issues', (c) => this.#list(c, this.#inState(c)));
    repo.get('/issues/comments', (c) => this.#list(c, this.comments));
    repo.get('/pulls/comments', (c) => this.#list(c, visible()));
    repo.get('/pulls', (c) =>
      this.#list(
        c,
        this.#inState(c).filter(({ head }) => `acme:${head?.ref}` === c.req.query('head')),
      ),
    );

    repo.get(
      '/issues/:number',
      onIssue((c, issue) => c.json(issue)),
    );
    repo.get(
      '/issues/:number/comments',
      onIssue((c, issue) => this.#list(c, under(this.comments, issue))),
    );
    repo.get(
      '/pulls/:number',
      onPull((c, pull) => c.json(pull)),
    );
    repo.get(
      '/pulls/:number/files',
      onPull((c, pull) => this.#list(c, pull.files)),
    );
    repo.get(
      '/pulls/:number/comments',
      onPull((c, pull) => this.#list(c, under(visible(), pull))),
    );
    repo.get(
      '/pulls/:number/reviews',
      onPull((c, pull) =>
        this.#list(
          c,
          this.reviews.filter(({ number }) => number === pull.number),
        ),
      ),
    );

    repo.post(
      '/issues/:number/comments',
      onIssue((_, on, { body }) => this.#post(this.compose(BOT, body, { on }), on)),
    );
    repo.post(
      '/pulls/:number/comments/:id/replies',
      onPull((c, on, { body }) => this.#reply(on, Number(c.req.param('id')), body)),
    );
    repo.post(
      '/pulls/:number/reviews',
      onPull((_, on, data) => this.#submit(on, data)),
    );
    repo.post('/pulls', async (c) => this.#openPull(await c.req.json()));

    for (const path of ['/issues/comments/:id', '/pulls/comments/:id'])
      repo.patch(path, async (c) => this.#change(Number(c.req.param('id')), await c.req.json()));
    for (const path of ['/issues/:id', '/issues/comments/:id', '/pulls/comments/:id'])
      repo.post(`${path}/reactions`, async (c) => this.#react(Number(c.req.param('id')), await c.req.json()));
    return app;
  }

  #inState(c) {
    const { state = 'open', labels } = c.req.query();
    return this.issues
      .filter((issue) => state === 'all' || issue.state === state)
      .filter(
        (issue) =>
          !labels || labels.split(',').every((label) => issue.labels.some(({ name }) => name === label)),
      );
  }

  #list(c, items) {
    const { since, page = 1, per_page = 30 } = c.req.query();
    if (since && !/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(since)) this.violate(`since is ${since}`);
    if (per_page > 100) this.violate(`per_page is ${per_page}`);

    const matching = items.filter(({ updated_at }) => !since || updated_at > since);
    const shown = matching.slice((page - 1) * per_page, page * per_page);
    const etag = `W/"${createHash('sha1').update(JSON.stringify(shown)).digest('hex')}"`;

    if (c.req.header('if-none-match') === etag) {
      this.unchanged++;
      return c.body(null, 304, { etag });
    }

    const next = new URL(c.req.url);
    next.searchParams.set('page', Number(page) + 1);
    return c.json(shown, 200, {
      etag,
      ...(matching.length > page * per_page && { link: `<${next}>; rel="next"` }),
    });
  }

  #shown(body) {
    if (!body?.trim() || body.length > 65_536) this.violate(`a body has ${body?.length} characters`);
    return { text: body.replaceAll('\u200b', ''), body, mentions: pingedBy(body) };
  }

  /** GitHub tells a webhook of the bot's own comments too. */
  #post(comment, { number }, thread) {
    this.posts.push({ id: comment.id, chat: number, thread, edits: 0, ...this.#shown(comment.body) });
    comment.deliver().catch(() => {});
    return Response.json(comment, { status: 201 });
  }

  #reply(on, id, body) {
    const replyTo = this.reviewComments.find((comment) => comment.id === id);
    if (replyTo?.in_reply_to_id) this.violate('a reply to a reply');
    return replyTo ? this.#post(this.remark(BOT, body, on, { replyTo }), on, id) : notFound();
  }

  #change(id, { body }) {
    const post = this.posts.find((each) => each.id === id);
    const comment = [...this.comments, ...this.reviewComments].find((each) => each.id === id);
    if (!post) return notFound();

    Object.assign(post, this.#shown(body), { edits: post.edits + 1 });
    return Response.json(Object.assign(comment, { body, updated_at: this.#now() }));
  }

  #react(id, { content }) {
    if (!REACTIONS.includes(content)) this.violate(`no reaction is called ${content}`);
    this.reactions.push({ id, content });
    return Response.json({ id: ++this.#ids }, { status: 201 });
  }

  #openPull({ title, body, head, base }) {
    if (!this.hasBranch(head)) return invalid({ field: 'head', code: 'invalid' });
    if (!this.hasBranch(base)) return invalid({ field: 'base', code: 'invalid' });
    if (this.issues.some((each) => each.head?.ref === head && each.state === 'open'))
      return invalid({ message: `A pull request already exists for acme:${head}.` });

    this.closed.push(...closedBy(`${title}\n${body}`));
    const pull = Object.assign(this.open(BOT, body, { title, head }), {
      mentions: pingedBy(`${title}\n\n${body}`),
    });
    return Response.json(pull, { status: 201 });
  }

  #submit(on, { event, body, comments }) {
    if (event !== 'COMMENT' && on.user.login === BOT) return invalid('Can not approve your own pull request');
    if (!comments.every(({ path }) => on.files.some(({ filename }) => filename === path)))
      return invalid('Path could not be resolved');

    for (const { body, ...where } of comments) this.remark(BOT, body, on, { ...where, draft: true });
    const mentions = [body, ...comments.map((each) => each.body)].flatMap(pingedBy);
    return Response.json(Object.assign(this.review(BOT, body, on, STATES[event]), { mentions }));
  }
}

function userOf(name) {
  return { login: name[0].toUpperCase() + name.slice(1), type: name.endsWith('[bot]') ? 'Bot' : 'User' };
}
