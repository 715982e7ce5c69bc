// Long text reaches a model a page at a time.

import { z } from 'zod';
import { MINUTE_MS } from '../contracts/units.ts';

const PAGE_CHARACTERS = 20_000;
const SHELF_CHARACTERS = 8_000_000;
const SHELF_MS = 15 * MINUTE_MS;

export const offset = z.number().int().min(0).default(0).describe('The character to start from');

export function page(text: string, offset: number): string {
  if (offset > 0 && offset >= text.length)
    throw new Error(`offset ${offset} is past the end: there are ${text.length} characters`);

  // Some providers reject half of a surrogate pair.
  const shown = text.slice(offset, offset + PAGE_CHARACTERS).replace(/[\uD800-\uDBFF]$/, '');
  const end = offset + shown.length;

  if (end < text.length)
    return `${shown}\n[${text.length - end} more characters; read on with offset ${end}]`;
  return shown || '[empty]';
}

/** Keeps long texts for a while, so that the next page costs no second download or parse. */
export class Shelf<Item extends { text: string }> {
  private readonly kept = new Map<string, { item: Item; expiry: NodeJS.Timeout }>();
  private characters = 0;

  get(key: string): Item | undefined {
    const found = this.kept.get(key);
    found?.expiry.refresh();
    return found?.item;
  }

  put(key: string, item: Item): Item {
    this.drop(key);
    if (item.text.length <= PAGE_CHARACTERS || item.text.length > SHELF_CHARACTERS) return item;

    this.kept.set(key, { item, expiry: setTimeout(() => this.drop(key), SHELF_MS).unref() });
    this.characters += item.text.length;

    for (const oldest of this.kept.keys()) {
      if (this.characters > SHELF_CHARACTERS) this.drop(oldest);
    }
    return item;
  }

  private drop(key: string): void {
    const found = this.kept.get(key);

    clearTimeout(found?.expiry);
    this.characters -= found?.item.text.length ?? 0;
    this.kept.delete(key);
  }
}
