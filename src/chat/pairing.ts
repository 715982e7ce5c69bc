// While a platform has no admin, the gateway prints a code. Whoever sends it has seen the server's output.

import { randomInt } from 'node:crypto';
import { fold } from '../memory/terms.ts';
import type { Db } from '../store/schema.ts';
import type { Access } from './access.ts';

/** No 0, O, 1, I or L, which are misread. */
const ALPHABET = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';
const VALID_MS = 3_600_000;

export class Pairing {
  private offer?: { code: string; platforms: string[]; until: number };

  constructor(
    private readonly access: Access,
    private readonly platforms: string[],
    private readonly print: (code: string, platforms: string[]) => void,
  ) {}

  /** Prints a new code if one is needed, and the last is spent or old. */
  async renew(db: Db, now: number): Promise<void> {
    if (this.platforms.length === 0 || (this.offer && now < this.offer.until)) return;

    const admins = (await this.access.members(db)).filter(({ role }) => role === 'admin');
    const platforms = this.platforms.filter(
      (name) => !admins.some(({ subject }) => subject.startsWith(`${name}:`)),
    );
    const code = Array.from({ length: 8 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

    this.offer = { code, platforms, until: now + VALID_MS };
    if (platforms.length > 0) this.print(`${code.slice(0, 4)}-${code.slice(4)}`, platforms);
  }

  /** A code works once. */
  redeem(platform: string, text: string, now: number): boolean {
    const { code = '', platforms = [], until = 0 } = this.offer ?? {};
    if (now >= until || !platforms.includes(platform) || codeIn(text) !== code) return false;

    this.offer = undefined;
    return true;
  }
}

/** The code in a message that is one, with or without its label. */
export function codeIn(text: string): string | undefined {
  const [, first, second] =
    /^(?:\/?pair(?:ing code)?|配对码)?[\s:`*]*([a-z\d]{4})-?([a-z\d]{4})[\s`*.。]*(?:\n|$)/.exec(
      fold(text).trim(),
    ) ?? [];
  return first && `${first}${second}`.toUpperCase();
}
