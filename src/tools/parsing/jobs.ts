// What the gateway and its parsing process say to each other.

import type { DocumentKind } from './kinds.ts';

export interface Search {
  root: string;
  /** Relative to `root`. */
  files: string[];
  pattern: string;
  regex: boolean;
  ignoreCase: boolean;
  glob?: string;
}

export interface Matches {
  lines: { file: string; line: number; text: string }[];
  /** There are more matches than `lines` holds. */
  more: boolean;
  searched: number;
  /** Files that are not plain text, are too large or cannot be opened. */
  skipped: string[];
}

export interface WebPage {
  title: string;
  text: string;
  /** Why this is not the page that was asked for, if it is not. */
  fault?: string;
}

export interface Jobs {
  document: { input: { kind: DocumentKind; bytes: Uint8Array }; output: string };
  page: { input: { html: string; url: string }; output: WebPage };
  search: { input: Search; output: Matches };
}

export interface Job<Name extends keyof Jobs> {
  name: Name;
  input: Jobs[Name]['input'];
}

export type Answer<Name extends keyof Jobs> = { output: Jobs[Name]['output'] } | { error: string };

export const LARGEST_FILE_BYTES = 32 * 2 ** 20;
export const MOST_CHARACTERS = 4_000_000;

export function capped(text: string): string {
  if (text.length <= MOST_CHARACTERS) return text;
  return `${text.slice(0, MOST_CHARACTERS)}\n[The text is cut here, at ${MOST_CHARACTERS} characters.]`;
}
