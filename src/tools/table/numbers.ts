// Numbers as people write them: 1,234.50, 1.234,50, ¥12, (12), 12% and 3.5万.

export type DecimalMark = '.' | ',';

interface Amount {
  value: number;
  /** A currency or `%`, or nothing. */
  unit: string;
}

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const CURRENCY = /(US|HK|NT|[ACRS])?\p{Sc}|RMB|CNY|USD|EUR|GBP|JPY|HKD|CHF|元/u;
const YUAN = ['元', 'RMB', 'CNY'];

/** In threes, or in twos before the last three, as in India. */
const GROUPED = /^[1-9]\d{0,2}((_\d{3})+|(_\d\d)+_\d{3})$/;

const POWERS: Record<string, number> = { '%': -2, 万: 4, 亿: 8 };

export function isPlain(text: string): boolean {
  return PLAIN.test(text);
}

export function readNumber(written: string, mark: DecimalMark): Amount | undefined {
  if (mark === '.' && isPlain(written)) return finite(Number(written), '');
  if (written.length > 40) return undefined;

  const text = written.normalize('NFKC').replace(/[−–]/, '-').replace(/^'/, '');
  if (!/\d/.test(text)) return undefined;

  const currency = text.match(CURRENCY)?.[0] ?? '';
  const { sign, rest } = signOf(text.replace(currency, '').trim());
  const power = POWERS[rest.slice(-1)] ?? 0;

  const digits = digitsOf(power ? rest.slice(0, -1).trim() : rest, mark);
  if (digits === undefined) return undefined;

  // Shifted as text, since 0.07 is not quite 7 / 100 in floating point.
  const value = sign * Number(power ? `${digits}e${power}` : digits);
  return finite(value, power < 0 ? '%' : YUAN.includes(currency) ? '¥' : currency);
}

/** Accountants write a negative in brackets, or with the sign behind it. */
function signOf(text: string): { sign: number; rest: string } {
  const negative = text.match(/^\((.*)\)$/) ?? text.match(/^-(.*)$/) ?? text.match(/^(.*)-$/);
  return { sign: negative ? -1 : 1, rest: (negative?.[1] ?? text.replace(/^\+/, '')).trim() };
}

function digitsOf(text: string, mark: DecimalMark): string | undefined {
  const [whole = '', fraction, extra] = text.split(mark);
  if (extra !== undefined || whole.includes('_')) return undefined;

  const groups = whole.replace(/[.,'’ ]/g, '_');
  const integer = GROUPED.test(groups) ? groups.replaceAll('_', '') : whole;
  if (!/^\d*$/.test(integer)) return undefined;

  const digits = fraction === undefined ? integer : `${integer}.${fraction}`;
  return isPlain(digits) ? digits : undefined;
}

function finite(value: number, unit: string): Amount | undefined {
  return Number.isFinite(value) ? { value, unit } : undefined;
}
