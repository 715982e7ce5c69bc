import { DAY_MS } from '../src/contracts/units.ts';

const MOST_ENTRIES = 2000;

/** Holds the entries that were set most recently, each for a time. */
export class Cache<T> {
  private readonly entries = new Map<string, { value: T; until: number }>();

  constructor(private readonly lifeMs = DAY_MS) {}

  get(key: string): T | undefined {
    const entry = this.entries.get(key);
    return entry && Date.now() < entry.until ? entry.value : undefined;
  }

  set(key: string, value: T, lifeMs = this.lifeMs): void {
    this.entries.delete(key);
    this.entries.set(key, { value, until: Date.now() + lifeMs });

    const [oldest] = this.entries.keys();
    if (oldest !== undefined && this.entries.size > MOST_ENTRIES) this.entries.delete(oldest);
  }
}
