// While a platform has no admin, the gateway prints a code. Whoever sends it has seen the server's output.

import { randomInt } from 'node:crypto';
import { HOUR_MS } from '../../contracts/units.ts';
import { fold } from '../../memory/terms.ts';
import { bookmarksIn, takeBookmark } from '../../store/bookmarks.ts';
import { fromJson, toJson } from '../../store/json.ts';
import type { Db, Tx } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import type { Access } from '../access.ts';

/** No 0, O, 1, I or L, which are misread. */
const ALPHABET = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';
const VALID_MS = HOUR_MS;

const OFFER = 'pairing';

interface Offer {
  code: string;
  until: number;
}

/** The code is in the store, so that every gateway prints the same one, and any of them can take it. */
export class Pairing {
  private printed?: string;
  private restsUntil = 0;

  constructor(
    private readonly access: Access,
    private readonly platforms: string[],
    private readonly print: (code: string, platforms: string[]) => void,
  ) {}

  /** Prints a code if one is needed, and makes a new one if the last is spent or old. */
  async renew(store: Store, now: number): Promise<void> {
    if (now < this.restsUntil) return;

    const platforms = await this.unpaired(store.db);
    if (platforms.length === 0) {
      this.restsUntil = now + VALID_MS;
      return;
    }

    const code =
      (await offered(store.db, now)) ??
      (await store.transaction(
        async (tx) => (await offered(tx, now)) ?? offer(tx, newCode(), now + VALID_MS),
      ));

    if (code !== this.printed) this.print(`${code.slice(0, 4)}-${code.slice(4)}`, platforms);
    this.printed = code;
  }

  /** A code works once. */
  async redeem(tx: Tx, platform: string, text: string, now: number): Promise<boolean> {
    const code = codeIn(text);
    if (!code || code !== (await offered(tx, now))) return false;

    return (await this.unpaired(tx)).includes(platform) && takeBookmark(tx, OFFER);
  }

  private async unpaired(db: Db): Promise<string[]> {
    const admins = (await this.access.members(db)).filter(({ role }) => role === 'admin');
    return this.platforms.filter((name) => !admins.some(({ subject }) => subject.startsWith(`${name}:`)));
  }
}

function newCode(): string {
  return Array.from({ length: 8 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

async function offer(tx: Tx, code: string, until: number): Promise<string> {
  await bookmarksIn(tx).set(OFFER, toJson<Offer>({ code, until }));
  return code;
}

async function offered(db: Db, now: number): Promise<string | undefined> {
  const json = await bookmarksIn(db).get(OFFER);
  const last = json ? fromJson<Offer>(json) : undefined;
  return last && now < last.until ? last.code : undefined;
}

/** The code in a message that is one, with or without its label. */
export function codeIn(text: string): string | undefined {
  const [, first, second] =
    /^(?:\/?pair(?:ing code)?|配对码)?[\s:`*]*([a-z\d]{4})-?([a-z\d]{4})[\s`*.。]*(?:\n|$)/.exec(
      fold(text).trim(),
    ) ?? [];
  return first && `${first}${second}`.toUpperCase();
}
