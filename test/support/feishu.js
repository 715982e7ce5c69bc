// A loopback Feishu: the REST API, the long connection, and signed, encrypted webhooks.

import { createCipheriv, createHash, randomBytes, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import protobuf from 'protobufjs';
import { itemsOf, pageOf } from './feishu-history.js';
import { Refused, read } from './feishu-rules.js';
import { Platform } from './platform.js';

// The two ids are really uint64, which is the same on the wire. The SDK switches that type off for the whole process.
const Frame = protobuf
  .parse(`syntax = "proto2";
    message Header { required string key = 1; required string value = 2; }
    message Frame {
      required uint32 SeqID = 1; required uint32 LogID = 2; required int32 service = 3; required int32 method = 4;
      repeated Header headers = 5; optional bytes payload = 8;
    }`)
  .root.lookupType('Frame');

const APP = { appId: 'cli_0000000000000001', appSecret: 'dummy-feishu-secret' };
const WEBHOOK = { encryptKey: 'dummy-encrypt-key', verificationToken: 'placeholder' };

const SCOPES = JSON.parse(readFileSync(new URL('../../config/feishu-scopes.json', import.meta.url))).scopes
  .tenant;

/** Any one of these scopes allows the call. */
const NEEDS = {
  send: ['im:message', 'im:message:send_as_bot'],
  edit: ['im:message', 'im:message:send_as_bot'],
  get: ['im:message'],
  list: ['im:message'],
  react: ['im:message'],
  download: ['im:message'],
  upload: ['im:resource'],
};
const EMOJI = ['OK', 'DONE', 'OnIt', 'THANKS', 'THINKING', 'THUMBSUP', 'Typing'];
const EDITABLE_MS = 14 * 24 * 3_600_000;
const UUID_MS = 3_600_000;
/** A larger event comes in pieces. This is small, so that a client which cannot join them is found out. */
const PIECE_BYTES = 4096;

const ok = (data) => Response.json({ code: 0, msg: 'ok', data });
const no = (code, msg, status = 400, headers = {}) => Response.json({ code, msg }, { status, headers });
const frame = (method, headers, payload) =>
  Frame.encode({
    SeqID: 0,
    LogID: 0,
    service: 7,
    method,
    headers: Object.entries(headers).map(([key, value]) => ({ key, value })),
    payload,
  }).finish();

export class Feishu extends Platform {
  name = 'feishu';
  bot = 'ou_bot';
  organisation = 'tenant_1';
  token = 't-dummy-1';
  pingSeconds = 120;
  answerWithinMs = 3000;
  answersPings = true;
  /** Reports differ on which events carry `thread_id`: those in 'topics', 'none', or all 'replies'. */
  threadIds = 'topics';
  /** Whether the answer to a repeated `uuid` names the first message. */
  repeatsId = true;
  /** Scopes that were asked for, and are not in a published version. */
  ungranted = [];
  /** The words that the tenant's data loss prevention refuses. */
  filter;
  /** Every message by id, people's too. */
  messages = new Map();
  #files = new Map();
  #uuids = new Map();
  /** The number in the last id that was given out. */
  count = 0;

  constructor(mode = 'websocket') {
    super();
    this.mode = mode;
  }

  get config() {
    return { feishu: { ...APP, domain: this.url, mode: this.mode, ...(this.mode === 'webhook' && WEBHOOK) } };
  }

  person = (name) => this.known(`ou_${name}`, name);
  dm = (name) => `oc_dm_${name}`;
  group = (name) => `oc_${name}`;

  grants = (scope) => SCOPES.includes(scope) && !this.ungranted.includes(scope);

  /** `in` is a group; `replyTo` puts it in that message's topic, and `quote` quotes one. */
  compose(name, text, options = {}) {
    const { in: group, mention = false, others = [], replyTo, quote, bot, sentAt = Date.now() } = options;
    const anchor = replyTo ?? quote;
    const id = `om_${++this.count}`;
    const chat = anchor?.chat ?? (group ? this.group(group) : this.dm(name));
    const direct = chat.startsWith('oc_dm_');
    const root = anchor && (anchor.thread ?? anchor.id);
    const inTopic = replyTo && !direct;

    const mentioned = [
      ...(mention ? [['bot', this.bot]] : []),
      ...others.map((other) => [other, this.person(other)]),
    ];
    const mentions = mentioned.map(([name, open_id], at) => ({
      key: `@_user_${at + 1}`,
      name,
      id: { open_id },
    }));
    const words = [...mentions.map(({ key }) => key), text].join(' ');
    const [type, content] = this.#bodyOf(words, options);
    const hasThreadId = { topics: inTopic, none: false, replies: root }[this.threadIds];
    if (inTopic) this.#openTopic(root);

    const event = {
      sender: {
        sender_type: bot ? 'app' : 'user',
        sender_id: { open_id: this.person(name) },
        tenant_key: this.organisation,
      },
      message: {
        message_id: id,
        root_id: root,
        parent_id: inTopic ? root : anchor?.id,
        thread_id: hasThreadId ? `omt_${root}` : undefined,
        chat_id: chat,
        chat_type: direct ? 'p2p' : 'group',
        create_time: String(sentAt),
        message_type: options.type ?? type,
        content: JSON.stringify(options.content ?? content),
        mentions,
      },
    };

    const scope = `im:message.${direct ? 'p2p_msg:readonly' : mention ? 'group_at_msg:readonly' : 'group_msg'}`;
    const message = {
      id,
      chat,
      thread: root,
      inTopic,
      event,
      at: sentAt,
      parent: event.message.parent_id,
      sender: { id: this.person(name), id_type: 'open_id', sender_type: event.sender.sender_type },
      type: event.message.message_type,
      content: options.original ? JSON.stringify(options.original) : event.message.content,
      mentioned: mentions,
      deliver: async () => this.grants(scope) && this.emit('im.message.receive_v1', event),
    };
    this.messages.set(id, message);
    return message;
  }

  /** Words that come with a file or an image make a post. */
  #bodyOf(words, { file, image }) {
    const files = file ? [{ file_key: this.keep(file), file_name: file.name }] : [];
    const images = image ? [{ image_key: this.keep({ ...image, isImage: true }) }] : [];

    if (!file && !image) return ['text', { text: words }];
    if (!words && !(file && image)) return file ? ['file', files[0]] : ['image', images[0]];

    const line = words
      .split(/(@_user_\d+)/)
      .map((text, at) => (at % 2 ? { tag: 'at', user_id: text } : { tag: 'text', text }));
    return ['post', { title: '', content: [line, images.map((each) => ({ tag: 'img', ...each }))], files }];
  }

  #openTopic(root) {
    if (this.messages.has(root)) this.messages.get(root).hasTopic = true;
  }

  /** A person forwards a bundle. Each line is `[speaker, text]`, and may have options as `compose` takes. */
  async forward(name, lines, options = {}) {
    const message = this.compose(name, '', { ...options, type: 'merge_forward', content: {} });
    message.content = message.event.message.content = 'Merged and Forwarded Message';
    message.children = lines.map(([speaker, text, more]) =>
      Object.assign(this.compose(speaker, text, { ...more, in: 'elsewhere' }), { forwarded: true }),
    );

    await message.deliver();
    return message;
  }

  /** A person recalls their message. */
  remove({ id, chat }) {
    this.messages.get(id).recalled = true;
    return this.emit('im.message.recalled_v1', {
      message_id: id,
      chat_id: chat,
      recall_time: String(Date.now()),
      recall_type: 'message_owner',
    });
  }

  /** As if an hour had passed. */
  forgetUuids() {
    this.#uuids.clear();
  }

  /** Stores a file that a person sends, and gives its key. */
  keep(file) {
    const key = `file_${++this.count}`;
    this.#files.set(key, file);
    return key;
  }

  click(name, post, label) {
    const { value } = post.buttons.find((button) => button.label === label);
    return this.emit('card.action.trigger', {
      operator: { open_id: this.person(name), tenant_key: this.organisation },
      token: 'c-card-token',
      action: { tag: 'button', value },
      context: { open_message_id: post.id, open_chat_id: post.chat },
    });
  }

  /** Each delivery has a new event id, as Feishu's retries may. */
  emit(event_type, event) {
    const header = {
      event_id: randomUUID(),
      event_type,
      token: WEBHOOK.verificationToken,
      app_id: APP.appId,
    };
    return this.deliver({ schema: '2.0', header, event });
  }

  /** Resolves to whether the gateway acknowledged it. */
  async deliver(payload) {
    if (this.mode === 'webhook') return (await this.request(payload).catch(() => undefined))?.ok ?? false;

    const id = randomUUID();
    const bytes = Buffer.from(JSON.stringify(payload));
    const sum = Math.ceil(bytes.length / PIECE_BYTES);
    const frames = Array.from({ length: sum }, (_, seq) =>
      frame(
        1,
        { type: 'event', message_id: id, sum: String(sum), seq: String(seq), trace_id: id },
        bytes.subarray(seq * PIECE_BYTES, (seq + 1) * PIECE_BYTES),
      ),
    );
    const readAck = (data) => {
      const reply = Frame.decode(data);
      return reply.headers.some(({ value }) => value === id) && JSON.parse(Buffer.from(reply.payload));
    };

    // An event that gets no answer is sent again, and a click is not. The SDK misses one that comes with the handshake.
    const resendMs = payload.header?.event_type === 'card.action.trigger' ? undefined : this.answerWithinMs;
    const ack = await this.overSocket(frames.reverse(), readAck, resendMs);
    return ack?.code === 200;
  }

  request(payload, { key = WEBHOOK.encryptKey, signWith = key, time = Math.floor(Date.now() / 1000) } = {}) {
    const iv = randomBytes(16);
    const cipher = createCipheriv('aes-256-cbc', createHash('sha256').update(key).digest(), iv);
    const encrypt = Buffer.concat([iv, cipher.update(JSON.stringify(payload)), cipher.final()]).toString(
      'base64',
    );

    // The space shows that the signature is checked over the bytes that were sent.
    const body = `{"encrypt": "${encrypt}"}`;
    const signature = createHash('sha256').update(`${time}nonce${signWith}${body}`).digest('hex');
    const signed = {
      'x-lark-request-timestamp': String(time),
      'x-lark-request-nonce': 'nonce',
      'x-lark-signature': signature,
    };

    const headers = {
      'content-type': 'application/json',
      ...(payload.type !== 'url_verification' && signed),
    };
    return fetch(`${this.gatewayUrl}/feishu/events`, { method: 'POST', headers, body });
  }

  onSocket(socket) {
    socket.on('message', (data) => {
      if (Frame.decode(data).method === 0 && this.answersPings && !socket.silent)
        socket.send(frame(0, { type: 'pong' }, Buffer.from(JSON.stringify(this.#clientConfig()))));
    });
  }

  refuse(fault) {
    if (fault === 429)
      return no(99991400, 'request trigger frequency limit', 429, { 'x-ogw-ratelimit-reset': '1' });
    if (fault === 99991403) return no(fault, "this month's API call quota has been exceeded", 429);
    return fault === 500
      ? new Response('bad gateway', { status: 500 })
      : no(fault, 'refused', fault > 1e9 ? 200 : 400);
  }

  route(request) {
    const url = new URL(request.url);
    const routes = [
      ['connect', /^POST \/callback\/ws\/endpoint$/, () => this.#connect(request)],
      ['token', /^POST .*\/tenant_access_token\/internal$/, () => this.#grantToken(request)],
      [
        'bot',
        /^GET .*\/bot\/v3\/info$/,
        () => Response.json({ code: 0, bot: { open_id: this.bot, app_name: 'bot' } }),
      ],
      ['scopes', /^GET .*\/application\/v6\/scopes$/, () => this.#scopes()],
      ['online', /^GET .*\/event\/v1\/connection$/, () => ok({ online_instance_cnt: this.sockets.size })],
      ['send', /^POST .*\/messages\/([^/]+)\/reply$/, (id, bytes) => this.#send(request, id, bytes)],
      ['send', /^POST .*\/messages$/, (_, bytes) => this.#send(request, undefined, bytes)],
      ['get', /^GET .*\/messages\/([^/]+)$/, (id) => this.#get(id, url.searchParams)],
      ['list', /^GET .*\/messages$/, () => this.#list(url.searchParams)],
      ['edit', /^PATCH .*\/messages\/([^/]+)$/, (id, bytes) => this.#edit(request, id, bytes)],
      ['react', /^POST .*\/messages\/([^/]+)\/reactions$/, (id) => this.#react(request, id)],
      ['upload', /^POST .*\/im\/v1\/files$/, () => this.#upload(request)],
      [
        'download',
        /^GET .*\/messages\/([^/]+\/resources\/[^/]+)$/,
        (path) => this.#download(...path.split('/resources/'), url.searchParams.get('type')),
      ],
    ];
    const line = `${request.method} ${url.pathname}`;
    const [name = 'unknown', pattern, handle] = routes.find(([, pattern]) => pattern.test(line)) ?? [];

    const run = async (bytes) => {
      const authorised = request.headers.get('authorization') === `Bearer ${this.token}`;
      if (!authorised && !['connect', 'token'].includes(name)) return no(99991663, 'invalid access token');
      if (NEEDS[name] && !NEEDS[name].some(this.grants)) return no(99991672, `Access denied: ${NEEDS[name]}`);

      try {
        if (!handle) throw new Refused(404, `no route for ${line}`);
        return await handle(pattern.exec(line)[1], bytes);
      } catch (error) {
        this.violate(error.message);
        return no(error.code ?? 230001, error.message);
      }
    };
    return { name, run };
  }

  #scopes() {
    const status = (name) => (this.ungranted.includes(name) ? 2 : 1);
    return ok({
      scopes: SCOPES.map((name) => ({ scope_name: name, grant_status: status(name), scope_type: 'tenant' })),
    });
  }

  #clientConfig() {
    return { PingInterval: this.pingSeconds, ReconnectCount: -1, ReconnectInterval: 120, ReconnectNonce: 30 };
  }

  async #connect(request) {
    if ((await request.json()).AppSecret !== APP.appSecret)
      return Response.json({ code: 1000040343, msg: 'internal error', data: {} });
    if (this.sockets.size >= 50) return this.refuse(1000040350);
    return ok({
      URL: `${this.url.replace('http', 'ws')}/ws?device_id=1&service_id=7`,
      ClientConfig: this.#clientConfig(),
    });
  }

  async #grantToken(request) {
    if ((await request.json()).app_secret !== APP.appSecret) return no(10014, 'app secret invalid', 200);
    return Response.json({ code: 0, tenant_access_token: this.token, expire: 7200 });
  }

  #get(id, query) {
    const message = this.messages.get(id);
    return message ? ok({ items: itemsOf(this, message, query) }) : no(231003, 'the message is not found');
  }

  #list(query) {
    const id = query.get('container_id');
    const chat = this.messages.get(id?.replace('omt_', ''))?.chat ?? id;

    return chat?.startsWith('oc_dm_') || this.grants('im:message.group_msg')
      ? ok(pageOf(this, query))
      : no(230027, 'Lack of necessary permissions, ext=need scope: im:message.group_msg');
  }

  async #send(request, replyTo, bytes) {
    const { msg_type, content, uuid, reply_in_thread, receive_id } = await request.json();
    if (uuid?.length > 50) throw new Refused(230001, 'uuid is over 50 characters');

    const first = this.#uuids.get(uuid);
    if (first && Date.now() < first.at + UUID_MS) return ok(this.repeatsId ? { message_id: first.id } : {});

    const anchor = this.messages.get(replyTo);
    if (replyTo && !anchor) throw new Refused(230001, `there is no message ${replyTo}`);
    if (anchor?.recalled) return no(230011, 'the message was withdrawn');

    const seen = read(msg_type, content, bytes);
    if (this.filter?.test(seen.text)) return no(230028, 'the messages do not pass the audit');

    const toPerson = new URL(request.url).searchParams.get('receive_id_type') === 'open_id';
    if (!anchor && toPerson !== receive_id.startsWith('ou_'))
      throw new Refused(230034, 'receive_id is not of its type');

    const chat = anchor?.chat ?? (toPerson ? this.dm(receive_id.replace('ou_', '')) : receive_id);
    if (this.isTooFast(chat, 5, 1000)) return no(230020, 'too many messages in this chat');

    const file = this.#files.get(seen.fileKey);
    if (msg_type === 'file' && !file) throw new Refused(230001, 'no such file key');

    const id = `om_${++this.count}`;
    const thread = anchor && (anchor.thread ?? anchor.id);
    const post = {
      ...seen,
      id,
      chat,
      thread,
      replyTo,
      inTopic: Boolean(reply_in_thread || anchor?.inTopic),
      file,
      edits: 0,
      at: Date.now(),
      sender: { id: APP.appId, id_type: 'app_id', sender_type: 'app' },
      type: msg_type,
      content: file ? JSON.stringify({ file_key: seen.fileKey, file_name: file.name }) : content,
    };
    post.parent = post.inTopic ? thread : replyTo;
    if (post.inTopic) this.#openTopic(thread);
    if (file) post.text = `[file ${file.name}]`;

    this.posts.push(post);
    this.messages.set(id, post);
    if (uuid) this.#uuids.set(uuid, post);
    return ok({ message_id: id, thread_id: post.inTopic ? `omt_${thread}` : undefined });
  }

  async #edit(request, id, bytes) {
    const post = this.messages.get(id);
    if (post?.format !== 'interactive') return no(230001, 'only a card can be patched');
    if (post.recalled) return no(230011, 'the message was withdrawn');
    if (Date.now() > post.at + EDITABLE_MS) return no(230031, 'a card can be changed for 14 days');
    if (this.isTooFast(id, 5, 1000)) throw new Refused(230020, 'over five edits a second');

    const { content } = await request.json();
    Object.assign(post, read('interactive', content, bytes), { content, edits: post.edits + 1 });
    return ok({});
  }

  async #react(request, id) {
    if (!this.messages.has(id)) throw new Refused(231003, `there is no message ${id}`);

    const emoji = (await request.json()).reaction_type.emoji_type;
    if (!EMOJI.includes(emoji)) throw new Refused(231001, `no reaction is called ${emoji}`);
    this.reactions.push({ id, emoji });
    return ok({});
  }

  async #upload(request) {
    // The SDK sends a buffer as a part with no file name, which this parser would otherwise read as text.
    const body = Buffer.from(await request.arrayBuffer()).toString('latin1');
    const named = Buffer.from(body.replace('name="file"\r\n', 'name="file"; filename="file"\r\n'), 'latin1');
    const form = await new Response(named, { headers: request.headers }).formData();

    const bytes = Buffer.from(await form.get('file').arrayBuffer());
    if (bytes.length === 0) throw new Refused(234010, 'the file is empty');
    if (bytes.length > 30 * 2 ** 20) throw new Refused(234006, 'the file is over 30 MB');
    return ok({ file_key: this.keep({ name: form.get('file_name'), bytes }) });
  }

  #download(id, key, type) {
    const [message, file] = [this.messages.get(id), this.#files.get(key)];
    if (message?.recalled) return no(230110, 'the message has been deleted');
    if (message?.forwarded || ['interactive', 'merge_forward'].includes(message?.type))
      throw new Refused(234043, 'a card or a bundle gives no files');

    return file && message?.content.includes(`"${key}"`) && (type === 'image' || !file.isImage)
      ? new Response(file.bytes)
      : no(234003, 'file not in message');
  }
}
