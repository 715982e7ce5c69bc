/** Where an attachment goes whose name the repository or the folder already has. */
export const DISPLACED = '.output/attached';

/** Where a task keeps its files, and which of its requests is meant. A request and its reworks are one. */
export interface Place {
  home: string;
  request: number;
}

export interface Undone {
  restored: string[];
  /** Files that someone else has changed since. */
  left: string[];
}

/** The folder that an expert works in, and the way back to how a request found it. */
export interface Workspace {
  readonly path: string;

  /** Makes it, unless it is there. */
  create(): Promise<void>;
  /** The path for an attachment. */
  placeFor(name: string): Promise<string>;
  /** Notes how it stands before the request, unless that is known. */
  remember(): Promise<void>;
  /** The files that were added, changed or removed since. */
  changes(): Promise<string[]>;
  undo(endedAt: number): Promise<Undone>;
}
