import { found } from '../text/prose.ts';

const MOST_CHARACTERS = 1_000_000;
const LONGEST_TEXT = 200_000;
const MOST_OPERANDS = 50;

const CONSTANT = /^(\d|1[012]|10+|24|30|52|60|365|1024|3600|86400|1048576)(\.0)?$/;

const numbersIn = (text: string) => found(text, /(?<![\w.])\d+(\.\d+)?/);

export const isConstant = (number: string) => CONSTANT.test(number);

/** The numbers that have come from outside the expert so far. */
export class KnownNumbers {
  private readonly numbers = new Set<number>();
  private readonly unread: [text: string, typed: string][];
  private room = MOST_CHARACTERS;

  constructor(given: string[]) {
    this.unread = given.map((text) => [text, '']);
  }

  add(text: string, typed: string): void {
    this.unread.push([text, typed]);
  }

  /** Allows for converted operands, such as 0.15 for 15%, and for a few that are not found. */
  covers(input: string): boolean {
    const operands = numbersIn(input).filter((number) => !isConstant(number));
    if (operands.length > 0) this.catchUp();

    const has = (value: number) => this.numbers.has(Number(value.toPrecision(10)));
    const sample = operands.slice(0, MOST_OPERANDS).map(Number);
    const unknown = sample.filter((n) => ![n, n * 100, (n - 1) * 100, n / 1e3, n / 1e4, n / 1e6].some(has));
    return unknown.length <= sample.length / 4;
  }

  private catchUp(): void {
    for (const [whole, typed] of this.unread.splice(0)) {
      const text = whole.slice(0, Math.min(this.room, LONGEST_TEXT));
      const own = new Set(numbersIn(typed));
      this.room -= text.length;

      for (const number of numbersIn(`${text} ${text.replace(/,(?=\d{3}\b)/g, '')}`)) {
        if (!own.has(number)) this.numbers.add(Number(number));
      }
    }
  }
}
