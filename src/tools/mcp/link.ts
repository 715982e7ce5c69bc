import type { Transport } from '@modelcontextprotocol/client';

/** The way to one server. */
export interface Link {
  transport: Transport;
  /** Aborts, with the reason, when a request made now can no longer be answered. */
  broken(): AbortSignal;
  /** It never rejects. */
  close(): Promise<void>;
}

export const LARGEST_MESSAGE_MEGABYTES = 16;
export const TOO_LARGE = `it sent a message of over ${LARGEST_MESSAGE_MEGABYTES} MB`;

/** How long a server has to put its things away. */
export const FAREWELL_MS = 500;
