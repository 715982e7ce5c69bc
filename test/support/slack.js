// A loopback Slack: the Web API, Socket Mode, and signed HTTP requests.

import { createHmac, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Platform } from './platform.js';
import { Refused, read, readEdit } from './slack-rules.js';

const TOKENS = {
  botToken: 'xoxb-dummy-bot-token',
  appToken: 'xapp-dummy-app-token',
  signingSecret: 'dummy-signing-secret',
};
const PAGE = 3;
const MANIFEST = parse(readFileSync(new URL('../../config/slack-manifest.yaml', import.meta.url), 'utf8'));

const EVENT_KINDS = { channel: 'channels', group: 'groups', im: 'im', mpim: 'mpim' };
const RESPONSE_URL_MS = 30 * 60_000;

/** The scope that each method needs. Reading needs the one for the kind of chat. */
const NEEDS = {
  'chat.postMessage': 'chat:write',
  'chat.postEphemeral': 'chat:write',
  'chat.update': 'chat:write',
  'chat.delete': 'chat:write',
  'conversations.open': 'im:write',
  'files.info': 'files:read',
  'files.getUploadURLExternal': 'files:write',
  'files.completeUploadExternal': 'files:write',
  'reactions.add': 'reactions:write',
  'users.info': 'users:read',
};
const historyScope = (channel) => `${{ C: 'channels', G: 'groups', D: 'im' }[channel?.[0]]}:history`;

const ok = (data) => Response.json({ ok: true, ...data });
const no = (error) => Response.json({ ok: false, error });
const NAMES = {
  'chat.postMessage': 'send',
  'chat.update': 'edit',
  'reactions.add': 'react',
  'apps.connections.open': 'connect',
  'files.completeUploadExternal': 'upload',
};

/** A person's words come twice: as rich text, and as escaped text. */
function written(mentioned, text) {
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const mentions = mentioned.flatMap((user_id) => [
    { type: 'user', user_id },
    { type: 'text', text: ' ' },
  ]);
  const section = { type: 'rich_text_section', elements: [...mentions, { type: 'text', text }] };

  return {
    text: [...mentioned.map((id) => `<@${id}>`), escaped].join(' '),
    blocks: [{ type: 'rich_text', elements: [section] }],
  };
}

export class Slack extends Platform {
  name = 'slack';
  bot = 'U00FAKEBOT01';
  organisation = 'T00TEAM01';
  command = '/moe';
  scopes = MANIFEST.oauth_config.scopes.bot;
  /** Channels that the bot has not been invited to. */
  outside = new Set();
  /** What each new socket is told first. */
  greeting = () => ({ type: 'hello', num_connections: this.sockets.size });
  /** While this is set, an uploaded file does not show in its channel until `shareFiles` is called. */
  sharesLate = false;
  retryAfterSeconds = 1;
  #unshared = [];
  /** Every message by channel and time, people's too, as the API returns them. */
  history = [];
  #files = new Map();
  #responses = new Map();
  #last = 0;

  constructor(mode = 'socket') {
    super();
    this.mode = mode;
  }

  get config() {
    return { slack: { ...TOKENS, mode: this.mode, command: this.command, apiUrl: `${this.url}/api/` } };
  }

  person = (name) => this.known(`U0${name.toUpperCase()}`, name);
  dm = (name) => `D0${name.toUpperCase()}`;
  group = (name) => `C0${name.toUpperCase()}`;

  /** `in` is a channel; `replyTo` and `quote` both put it in that message's thread. `fields` go into the event. */
  compose(name, text, options = {}) {
    const {
      in: group,
      mention = false,
      others = [],
      replyTo,
      quote,
      file,
      image,
      bot,
      sentAt,
      fields,
    } = options;
    const anchor = replyTo ?? quote;
    const chat = anchor?.chat ?? (group ? this.group(group) : this.dm(name));
    const direct = chat.startsWith('D');
    const mentioned = [...(mention ? [this.bot] : []), ...others.map(this.person)];
    const files = [file, image && { name: 'image.png', ...image }]
      .filter(Boolean)
      .map((each) => this.#share(each));

    const event = {
      type: 'message',
      user: this.person(name),
      team: this.organisation,
      channel: chat,
      channel_type: direct ? 'im' : 'channel',
      ts: sentAt ? `${(sentAt / 1000).toFixed(3)}${this.stamp().slice(-3)}` : this.stamp(),
      thread_ts: anchor && (anchor.thread ?? anchor.id),
      ...written(mentioned, text),
      ...(bot && { bot_id: 'B0OTHER' }),
      ...(files.length > 0 && { subtype: 'file_share', files }),
      ...fields,
    };
    this.history.push(event);

    // A mention in a channel arrives twice, under two event ids.
    const copies =
      mention && !direct ? [event, { ...event, type: 'app_mention', channel_type: undefined }] : [event];
    const subscribed = copies.filter(({ type, channel_type }) =>
      MANIFEST.settings.event_subscriptions.bot_events.includes(
        type === 'message' ? `message.${EVENT_KINDS[channel_type]}` : type,
      ),
    );

    let retries = 0;
    const deliver = async () => {
      const retry = retries++;
      return (await Promise.all(subscribed.map((copy) => this.emit(copy, retry)))).every(Boolean);
    };
    return { id: event.ts, chat, thread: event.thread_ts, event, mentioned, deliver };
  }

  /** A person shares other messages, each given as `[speaker, text]`. */
  forward(name, lines, options = {}) {
    const attachments = lines.map(([speaker, text]) => ({
      is_share: true,
      is_msg_unfurl: true,
      author_id: this.person(speaker),
      author_name: speaker,
      text: written([], text).text,
    }));
    return this.say(name, '', { ...options, fields: { attachments } });
  }

  /** A person changes their words, and keeps the mentions before them. */
  edit({ event, mentioned }, text) {
    const previous_message = { ...event };
    Object.assign(event, written(mentioned, text), { edited: { user: event.user, ts: this.stamp() } });
    return this.#amend(event, { subtype: 'message_changed', message: event, previous_message });
  }

  /** A person deletes their message. One that has replies leaves a tombstone. */
  remove({ event }) {
    const { channel, ts } = event;
    const at = this.history.indexOf(event);

    if (!this.history.some((each) => each.channel === channel && each.thread_ts === ts)) {
      this.history.splice(at, 1);
      return this.#amend(event, { subtype: 'message_deleted', deleted_ts: ts, previous_message: event });
    }

    const message = {
      subtype: 'tombstone',
      user: 'USLACKBOT',
      text: 'This message was deleted.',
      channel,
      ts,
    };
    this.history[at] = message;
    return this.#amend(event, { subtype: 'message_changed', message, previous_message: event });
  }

  #amend({ channel, channel_type }, change) {
    return this.emit({ type: 'message', hidden: true, channel, channel_type, ts: this.stamp(), ...change });
  }

  #share(file) {
    const url_private = this.keep({ ...file, complete: true });
    return { id: url_private.split('/').at(-1), name: file.name, url_private };
  }

  shareFiles() {
    for (const share of this.#unshared.splice(0)) share();
  }

  /** Stores a file that a person sends, and gives its private address. */
  keep(file) {
    const id = `F${this.#files.size}`;
    this.#files.set(id, file);
    return `${this.url}/download/${id}`;
  }

  /** `chat` is the id of any other place, such as two people's DM. */
  slash(name, text, { in: group, chat, command = this.command } = {}) {
    const [user_id, channel_id] = [this.person(name), chat ?? (group ? this.group(group) : this.dm(name))];
    const response_url = this.responseUrl(channel_id, user_id);
    return this.deliver({
      command,
      text,
      user_id,
      channel_id,
      team_id: this.organisation,
      trigger_id: randomUUID(),
      response_url,
    });
  }

  responseUrl(chat, user) {
    const id = randomUUID();
    this.#responses.set(id, { chat, user, uses: 0, until: Date.now() + RESPONSE_URL_MS });
    return `${this.url}/respond/${id}`;
  }

  click(name, post, label) {
    const { value, action_id } = post.buttons.find((button) => button.label === label);
    return this.deliver({
      type: 'block_actions',
      user: { id: this.person(name), team_id: this.organisation },
      container: { type: 'message', channel_id: post.chat, message_ts: post.id, thread_ts: post.thread },
      actions: [{ type: 'button', action_id, value, action_ts: this.stamp() }],
    });
  }

  emit(event, retry = 0) {
    return this.deliver(
      { type: 'event_callback', team_id: this.organisation, event_id: randomUUID(), event },
      retry,
    );
  }

  /** Resolves to whether the gateway acknowledged it. What came with the acknowledgement is in `lastAck`. */
  async deliver(payload, retry = 0) {
    if (this.mode === 'http') {
      const response = await this.request(payload, { retry }).catch(() => undefined);
      this.lastAck = await response?.json().catch(() => ({}));
      return response?.ok ?? false;
    }

    const envelope_id = randomUUID();
    const type = payload.command
      ? 'slash_commands'
      : payload.type === 'block_actions'
        ? 'interactive'
        : 'events_api';
    const ack = await this.overSocket(
      [JSON.stringify({ envelope_id, type, payload, retry_attempt: retry })],
      (data) => {
        const reply = JSON.parse(data);
        return reply.envelope_id === envelope_id && reply;
      },
    );
    this.lastAck = ack?.payload;
    return ack !== undefined;
  }

  request(payload, { secret = TOKENS.signingSecret, time = Math.floor(Date.now() / 1000), retry } = {}) {
    const form = payload.command
      ? payload
      : payload.type === 'block_actions' && { payload: JSON.stringify(payload) };
    const body = form ? String(new URLSearchParams(form)) : JSON.stringify(payload);

    const headers = {
      'content-type': form ? 'application/x-www-form-urlencoded' : 'application/json',
      'x-slack-request-timestamp': String(time),
      ...(retry && { 'x-slack-retry-num': String(retry) }),
      'x-slack-signature': `v0=${createHmac('sha256', secret).update(`v0:${time}:${body}`).digest('hex')}`,
    };
    return fetch(`${this.gatewayUrl}/slack/events`, { method: 'POST', headers, body });
  }

  /** A message's time, which is also its id. */
  stamp() {
    this.#last = Math.max(this.#last + 1, Date.now() * 1000);
    return `${Math.floor(this.#last / 1e6)}.${String(this.#last % 1e6).padStart(6, '0')}`;
  }

  onSocket(socket) {
    socket.send(JSON.stringify(this.greeting()));
  }

  refuse(fault) {
    if (fault === 429)
      return Response.json(
        { ok: false, error: 'ratelimited' },
        { status: 429, headers: { 'retry-after': String(this.retryAfterSeconds) } },
      );
    if (fault === 'page') return new Response('<html>Please wait</html>');
    return fault === 500 ? new Response('server error', { status: 500 }) : no(fault);
  }

  route(request) {
    const [, kind, id] = new URL(request.url).pathname.split('/');

    const run = async () => {
      try {
        return await (kind === 'api' ? this.#api(id, request) : this.#other(kind, id, request));
      } catch (error) {
        this.violate(error.message);
        return no(error.code ?? 'invalid_arguments');
      }
    };
    return { name: kind === 'api' ? (NAMES[id] ?? id) : kind, run };
  }

  async #other(kind, id, request) {
    if (kind === 'download') {
      const allowed =
        request.headers.get('authorization') === `Bearer ${TOKENS.botToken}` &&
        this.scopes.includes('files:read') &&
        this.#files.has(id);
      return allowed
        ? new Response(this.#files.get(id).bytes)
        : new Response('<html>Sign in', { headers: { 'content-type': 'text/html' } });
    }

    if (kind === 'receive') {
      const multipart = request.headers.get('content-type')?.startsWith('multipart');
      const part = multipart
        ? [...(await request.formData()).values()].find((value) => value instanceof Blob)
        : request;
      const file = Object.assign(this.#files.get(id), { bytes: Buffer.from(await part.arrayBuffer()) });
      if (file.bytes.length !== file.length) this.violate(`${file.name} is not of the length that was given`);
      return new Response('OK');
    }

    const response = this.#responses.get(id);
    if (!response || ++response.uses > 5) return new Response('used_url', { status: 404 });
    if (Date.now() > response.until) return new Response('expired_url', { status: 404 });

    // Reported of incoming webhooks, which share these addresses' host.
    const body = await request.json();
    if (body.blocks?.some(({ type }) => type === 'markdown')) return new Response(null, { status: 500 });

    this.posts.push({
      ...read(body),
      chat: response.chat,
      onlyFor: body.response_type === 'in_channel' ? undefined : response.user,
    });
    return new Response('ok');
  }

  async #api(method, request) {
    const form = Object.fromEntries(new URLSearchParams(await request.text()));
    for (const key of ['blocks', 'metadata', 'files']) form[key] &&= JSON.parse(form[key]);

    const token = method === 'apps.connections.open' ? TOKENS.appToken : TOKENS.botToken;
    if (request.headers.get('authorization') !== `Bearer ${token}`) return no('invalid_auth');
    if (this.outside.has(form.channel ?? form.channel_id)) return no('not_in_channel');

    const scope = /history|replies/.test(method) ? historyScope(form.channel) : NEEDS[method];
    if (scope && !this.scopes.includes(scope)) return no('missing_scope');

    switch (method) {
      case 'auth.test':
        return Response.json(
          { ok: true, user_id: this.bot, user: 'bot', team_id: this.organisation },
          { headers: { 'x-oauth-scopes': this.scopes.join() } },
        );
      case 'apps.connections.open':
        return this.sockets.size >= 10
          ? no('too_many_websockets')
          : ok({ url: this.url.replace('http', 'ws') });
      case 'users.info':
        return this.names.has(form.user)
          ? ok({
              user: { id: form.user, name: 'handle', profile: { display_name: this.names.get(form.user) } },
            })
          : no('user_not_found');
      case 'files.info': {
        const { name, complete } = this.#files.get(form.file) ?? {};
        const url_private = `${this.url}/download/${form.file}`;
        return complete ? ok({ file: { id: form.file, name, url_private } }) : no('file_not_found');
      }
      case 'conversations.open':
        return ok({ channel: { id: form.users.replace(/^U/, 'D') } });
      case 'chat.postMessage':
        return this.#send(form);
      case 'chat.postEphemeral':
        this.posts.push({ ...read(form), chat: form.channel, thread: form.thread_ts, onlyFor: form.user });
        return ok({ message_ts: this.stamp() });
      case 'chat.update':
        return this.#edit(form);
      case 'chat.delete':
        return this.#delete(form);
      case 'reactions.add':
        if (this.reactions.some(({ id, emoji }) => id === form.timestamp && emoji === form.name))
          return no('already_reacted');
        this.reactions.push({ id: form.timestamp, emoji: form.name });
        return ok();
      case 'conversations.replies':
      case 'conversations.history':
        return this.#list(form);
      case 'files.getUploadURLExternal': {
        const length = Number(form.length);
        if (!length) return no('missing_argument');

        const upload_url = this.keep({ name: form.filename, length }).replace('download', 'receive');
        return ok({ upload_url, file_id: upload_url.split('/').at(-1) });
      }
      case 'files.completeUploadExternal':
        return this.#complete(form);
      default:
        throw new Refused('unknown_method', `no method ${method}`);
    }
  }

  /** An upload can be completed only once. */
  #complete({ files, channel_id, thread_ts }) {
    const [{ id }] = files;
    const kept = this.#files.get(id);
    if (!kept?.bytes || kept.complete) return no('file_not_found');
    kept.complete = true;

    const { name, bytes } = kept;
    const seen = { text: `[file ${name}]`, file: { name, bytes }, mentions: [] };
    const stored = { files: [{ id, name, url_private: `${this.url}/download/${id}` }] };
    this.#unshared.push(() => this.#add(channel_id, thread_ts, seen, stored));

    if (!this.sharesLate) this.shareFiles();
    return ok({ files });
  }

  #send(form) {
    const seen = read(form);
    if (form.metadata && /\./.test(form.metadata.event_type))
      throw new Refused('invalid_metadata_format', 'a dot in event_type');
    if (form.thread_ts && !/^\d+\.\d{6}$/.test(form.thread_ts))
      throw new Refused('invalid_thread_ts', `${form.thread_ts} is no message's time`);
    if (
      this.history.some(
        (each) =>
          each.channel === form.channel &&
          each.ts === form.thread_ts &&
          each.thread_ts &&
          each.thread_ts !== each.ts,
      )
    )
      throw new Refused('invalid_thread_ts', 'a reply is no root of a thread');
    if (this.isTooFast(form.channel, 10, 4000)) return this.refuse(429);

    return ok({
      channel: form.channel,
      ts: this.#add(form.channel, form.thread_ts, seen, {
        metadata: form.metadata,
        text: form.text,
        blocks: form.blocks,
      }),
    });
  }

  #add(chat, thread, seen, stored) {
    const id = this.stamp();
    this.posts.push({ ...seen, id, chat, thread, edits: 0 });
    this.history.push({
      ...stored,
      user: this.bot,
      bot_id: 'B0BOT',
      channel: chat,
      ts: id,
      thread_ts: thread,
    });
    return id;
  }

  #edit(form) {
    const post = this.posts.find(({ id, chat }) => id === form.ts && chat === form.channel);
    if (!post) throw new Refused('message_not_found', `there is no message ${form.ts}`);
    if (this.isTooFast('chat.update', 50, 60_000)) return this.refuse(429);

    Object.assign(post, readEdit(form), { edits: post.edits + 1 });
    return ok({ ts: form.ts });
  }

  #delete({ channel, ts }) {
    const at = this.posts.findIndex(({ id, chat }) => id === ts && chat === channel);
    if (at === -1) throw new Refused('message_not_found', `there is no message ${ts}`);

    this.posts.splice(at, 1);
    this.history = this.history.filter((message) => message.ts !== ts);
    return ok({ channel, ts });
  }

  /** Pages are short, so that a client which does not page is found out. */
  #list({ channel, ts, oldest = 0, latest = Infinity, cursor = 0, include_all_metadata }) {
    // A thread's root comes whatever the range.
    const isInRange = (time) =>
      time === ts || (Number(time) > Number(oldest) && Number(time) < Number(latest));
    const all = this.history
      .filter((message) => message.channel === channel && isInRange(message.ts))
      .filter((message) => (ts ? [message.ts, message.thread_ts].includes(ts) : !message.thread_ts))
      .map((message) => (include_all_metadata === 'true' ? message : { ...message, metadata: undefined }));

    const end = Number(cursor) + PAGE;
    const messages = (ts ? all : all.toReversed()).slice(Number(cursor), end);
    return ok({
      messages,
      has_more: end < all.length,
      response_metadata: { next_cursor: end < all.length ? String(end) : '' },
    });
  }
}
