// What the loopback platforms share: an HTTP and WebSocket server, the messages that people would see,
// and faults on demand. A test story is written once against this shape, and runs on every transport.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';
import { until } from './until.js';

export class Platform {
  /** The bot's messages: `{ id, chat, thread, text, buttons, mentions, file, onlyFor, edits, format }`. */
  posts = [];
  reactions = [];
  /** Every API call, by name. */
  calls = [];
  /** Requests that broke a documented limit or shape. A story ends with none. */
  violations = [];
  sockets = new Set();
  /** How many sockets have been opened, and the most that were open at once. */
  connections = 0;
  mostSockets = 0;
  /** Display names by id. */
  names = new Map();
  /** Where events go when they travel by HTTP. */
  gatewayUrl;
  /** Called with each API call's name. It may return a fault, as `failNext` takes. */
  chaos;
  #faults = [];
  #sent = new Map();
  #turn = 0;

  async start() {
    this.server = createServer((request, response) => void this.#serve(request, response));

    new WebSocketServer({ server: this.server, autoPong: false }).on('connection', (socket) => {
      this.sockets.add(socket);
      this.connections++;
      this.mostSockets = Math.max(this.mostSockets, this.sockets.size);
      socket.on('ping', (data) => socket.silent || socket.pong(data));
      socket.on('close', () => this.sockets.delete(socket)).on('error', () => {});
      this.onSocket(socket);
    });

    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.dropSockets();
    this.server.closeAllConnections();
    this.server.close();
  }

  dropSockets() {
    for (const socket of this.sockets) socket.terminate();
    this.sockets.clear();
  }

  /** The sockets that are open now stay open, and answer no more pings. */
  silenceSockets() {
    for (const socket of this.sockets) socket.silent = true;
  }

  /** A person writes. The options are those of `compose`, which leaves a message without delivering it. */
  async say(name, text, options = {}) {
    const message = this.compose(name, text, options);
    await message.deliver();
    return message;
  }

  /** Gives an id its display name. */
  known(id, name) {
    this.names.set(id, name);
    return id;
  }

  /**
   * `fault` is 429, 500, 'lose' (done, but the response is lost), 'drop' (lost before it is done), 'hang' (never
   * answered), or the platform's own error code.
   */
  failNext(call, fault, times = 1) {
    for (let count = 0; count < times; count++) this.#faults.push({ call, fault });
  }

  /** Waits for a message that fits. `where` may hold `chat`, `thread` and `after`, an earlier post. */
  post(pattern, where = {}) {
    return until(
      () => this.matching(pattern, where)[0],
      () => `no post matches ${pattern}; there are:\n${this.posts.map(({ text }) => `- ${text}`).join('\n')}`,
    );
  }

  matching(pattern, { chat, thread, after } = {}) {
    return this.posts
      .slice(this.posts.indexOf(after) + 1)
      .filter((post) => pattern.test(post.text))
      .filter((post) => (!chat || post.chat === chat) && (!thread || post.thread === thread));
  }

  violate(what) {
    this.violations.push(what);
  }

  /** Counts a message against a chat's rate, and says whether it is one too many. */
  isTooFast(chat, most, windowMs) {
    const recent = (this.#sent.get(chat) ?? []).filter((time) => time > Date.now() - windowMs);
    if (recent.length >= most) return true;

    this.#sent.set(chat, [...recent, Date.now()]);
    return false;
  }

  async #serve(incoming, outgoing) {
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;

    const { method, headers } = incoming;
    const request = new Request(this.url + incoming.url, {
      method,
      headers,
      body: method === 'GET' ? undefined : body,
    });
    const { name, run } = this.route(request);
    this.calls.push(name);

    const planned = this.#faults.findIndex(({ call }) => call === name);
    const fault = planned === -1 ? await this.chaos?.(name) : this.#faults.splice(planned, 1)[0].fault;

    if (fault === 'hang') return;
    if (fault === 'drop') return void outgoing.destroy();

    const response = fault && fault !== 'lose' ? this.refuse(fault) : await run(body.length);
    if (fault === 'lose') return void outgoing.destroy();

    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  }

  /** The real platforms pick any of an app's sockets. Taking them in turn spreads events as widely, and repeatably. */
  #nextSocket() {
    const open = [...this.sockets].filter((socket) => socket.readyState === socket.OPEN);
    return open[this.#turn++ % open.length];
  }

  /** Sends frames on one of the sockets, and resolves with their acknowledgement, or undefined if the socket closes. */
  async overSocket(frames, readAck, resendMs) {
    const socket = await until(
      () => this.#nextSocket(),
      () => 'nothing is connected',
    );

    return new Promise((resolve) => {
      const send = () => {
        for (const frame of frames) socket.send(frame);
      };
      const resending = resendMs && setInterval(send, resendMs);
      const finish = (ack) => {
        clearInterval(resending);
        socket.off('message', onMessage).off('close', onClose);
        resolve(ack);
      };
      const onMessage = (data) => {
        const ack = readAck(data);
        if (ack) finish(ack);
      };
      const onClose = () => finish(undefined);

      socket.setMaxListeners(0).on('message', onMessage).on('close', onClose);
      send();
    });
  }
}
