// The seam between the core and a chat platform. The core speaks Markdown, buttons and files; every
// platform format, limit and error code stays behind this interface.

import type { Language } from './text.ts';
import { MEGABYTE } from './units.ts';

/** Where a message was written, and so where its answers go. */
export interface Address {
  platform: string;
  /** The user's own id stands for a DM with them, where they have not written first. */
  chat: string;
  /** A one-to-one chat, as opposed to a group. */
  direct: boolean;
  /** Anyone in the world may write there, and read what is answered. */
  public?: boolean;
  user: string;
  /** The message to answer. */
  message?: string;
  /** The first message of the thread or reply chain that holds it. */
  thread?: string;
  /** The words of a slash command, which leaves no message: the first answer repeats them and roots the thread. */
  unposted?: string;
  /** Whatever else the adapter needs in order to answer. The core stores it and never looks inside. */
  hints?: Record<string, string>;
}

export interface Attachment {
  name: string;
  /** What `download` needs in order to fetch it. */
  source: string;
}

/** The operator's: a path on this machine, or what the console has put in the store. */
export type GivenFile = string | { name: string; hash: string };

/** Another message that came with this one, or before it. It is material to read, and never the request. */
export interface Heard {
  from: 'thread' | 'quote' | 'forward';
  sender: string;
  text: string;
  attachments: Attachment[];
}

/** One of the platform's own documents, or what is lacking to read it. */
export type Linked = { link: string } & (
  | { title: string; text: string }
  | { lacks: 'scope' | 'sharing' | 'reader' | 'room' | 'answer'; detail?: string }
);

export const EVERYONE = '*';

export interface Inbound {
  /** The same for every delivery of one event, and unique on its platform. */
  id: string;
  /** A click carries its button's command as its text; a slash command's text comes without the slash. */
  via: 'message' | 'slash' | 'click';
  address: Address;
  /** The sender's Slack workspace or Feishu tenant, or the GitHub repository that they are a member of. */
  organisation?: string;
  /** Markdown, without the mention of the bot. */
  text: string;
  /** Written to the bot: in a DM, or with a mention of it. */
  addressed: boolean;
  /** The ids of the other people that it mentions, and `EVERYONE` for a mention of the whole chat. */
  mentions: string[];
  /** The message that this one quotes. */
  quotes?: string;
  attachments: Attachment[];
  /** Set when the message is of a kind that cannot be read. */
  unreadable?: 'audio' | 'video' | 'sticker' | 'other';
  /** When it was written, by the platform's clock. */
  sentAt?: number;
  /** It was fetched and not delivered, so it may be of any age. */
  polled?: boolean;

  /** The sender's name, in a group. `lookUp` sets it, and completes the two below. */
  sender?: string;
  /** Oldest first. */
  context?: Heard[];
  /** What should be in `context`, and could not be fetched. */
  unfetched?: Heard['from'][];
}

/** A person has edited one of their messages or, where there is no text, deleted it. It is never answered. */
export interface Amendment {
  via: 'amendment';
  platform: string;
  chat: string;
  message: string;
  text?: string;
}

/** A click sends `command` as if it had been typed, so every button has a typed equivalent. */
export interface Button {
  label: string;
  command: string;
}

export interface Outgoing {
  /** Untrusted Markdown: it must reach people as text, unable to ping anyone or to add a button. */
  text: string;
  /** The gateway's own plain words (progress, a verdict), shown where `text` cannot reach. */
  footer?: string;
  buttons?: Button[];
  /** Notify the person who asked. */
  mention?: boolean;
  /** Show it to the person who asked alone, where the platform can, and never in public. */
  private?: boolean;
  /** It belongs to a task, which in a group has a thread of its own. */
  threaded?: boolean;
}

export type Reaction = 'thinking' | 'thanks';

/** One call's worth of output. */
export type Post =
  | { kind: 'message'; message: Outgoing }
  | { kind: 'edit'; id: string; message: Outgoing }
  | { kind: 'file'; name: string; bytes: Uint8Array; threaded: boolean }
  | { kind: 'reaction'; reaction: Reaction };

export interface Attempt {
  /** The same for every attempt at one post; at most 50 characters. */
  key: string;
  /** Set when an earlier attempt, made no earlier than this time, may have arrived. */
  unsureSince?: number;
}

export interface Status {
  connected: boolean;
  /** Why it is not connected, and the fix where one is known. */
  problem?: string;
  reconnects: number;
  /** When the socket last had a frame of any kind, a pong included. */
  heardAt?: number;
  /** API calls since the start, which a platform may count against a quota. */
  calls: number;
}

/** Commits an event. The adapter acknowledges it only once this resolves, and not at all if it rejects. */
export type Receive = (event: Inbound | Amendment) => Promise<void>;

/** Where an adapter that polls keeps its place between starts. */
export interface Bookmarks {
  get(name: string): Promise<string | undefined>;
  set(name: string, value: string): Promise<void>;
}

export interface Rate {
  perSecond: number;
  burst: number;
}

export interface Adapter {
  readonly platform: string;
  /** What to speak to someone who has not written a word yet. */
  readonly language: Language;
  /** The one slash command, where the platform passes on no other. */
  readonly slashCommand?: string;
  /** It has no DMs, and so no way to take a pairing code or to call an approver. */
  readonly groupsOnly?: boolean;
  /** How fast one chat takes messages, if the platform sets a limit. */
  readonly pace?: Rate;
  /** How fast it takes edits, over all chats. */
  readonly editPace?: Rate;

  /** Connects in the background and stays connected. Trouble shows in `status`, and is never thrown. */
  start(receive: Receive): void;
  /** Stops receiving. Sending still works. */
  stop(): void;
  status(): Status;
  /** Serves `POST /PLATFORM/events` when events come by HTTP. */
  readonly webhook?: (request: Request) => Promise<Response>;

  /**
   * Fills in what was too slow to fetch before the acknowledgement: names, a forwarded bundle, a card's content
   * and, if wanted, the quoted message and the thread so far. It never rejects.
   */
  lookUp(event: Inbound, wanted: { quote: boolean; thread: boolean }): Promise<Inbound>;
  /** Rejects with `TooLarge` as soon as it is known to be. */
  download(attachment: Attachment, maxBytes: number): Promise<Uint8Array>;
  /** Reads the platform's own documents that a message links to, where it has such. */
  readLinked?(text: string): Promise<Linked[]>;
  /** Cuts a message into parts that each fit one platform message. The same input gives the same parts. */
  split(message: Outgoing): Outgoing[];
  /** Resolves to the new message's id where there is one. Rejects with a `DeliveryError`. */
  send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined>;
  /** Removes a message that two gateways both sent, where the platform cannot tell a repeat by its key. */
  retract?(from: Address, id: string): Promise<void>;
}

export class TooLarge extends Error {
  constructor(maxBytes: number) {
    super(`it is over ${maxBytes / MEGABYTE} MB`);
  }
}

export class DeliveryError extends Error {
  constructor(
    /** `later`: not sent, and worth another try. `unknown`: it may have arrived. `never`: refused for good. */
    readonly outcome: 'later' | 'unknown' | 'never',
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** The platform's filter refused these words, and would take others. */
export class Blocked extends DeliveryError {
  constructor(message: string) {
    super('never', message);
  }
}
