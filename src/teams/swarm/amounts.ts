// Limits as people write them: `300k`, `1.5万`, `45 min`, `1 小时 30 分钟`. A number counts only at the start of its text.

const HEDGE = /^(?:[\s<>=≤~≈*`]|max(?:imum)?\.?|up to|at most|about|约|最多|至多|不超过|上限)*/;
const LOWER_END = /^[\d.,]+\s*(?:[km万]|min)?\s*[-–—~到至]\s*(?=\d)/;
const GROUPED = /^\d{1,3}(?:[,_ ]\d{3})+(?!\d)/;
const NUMERALS = '零一二三四五六七八九十';
const WORDS = ['none', 'once', 'twice'];

const SCALES: [RegExp, number][] = [
  [/^(k(?![a-z])|thousand|千)/, 1e3],
  [/^(w(?![a-z])|万)/, 1e4],
  [/^(m(?![a-z])|million|百万)/, 1e6],
];
const MINUTES: [RegExp, number][] = [
  [/^(d(ays?)?(?![a-z])|天)/, 1440],
  [/^(h(ours?|rs?)?(?![a-z])|个?小时)/, 60],
  [/^(m(in(ute)?s?)?(?![a-z])|分钟?)/, 1],
  [/^(s(ec(ond)?s?)?(?![a-z])|秒钟?)/, 1 / 60],
];

export function countOf(text: string): number | undefined {
  const amount = amountOf(text);
  return amount && Math.floor(amount.value);
}

export function tokensOf(text: string): number | undefined {
  // Nobody means a fraction of a token by `16.000`.
  const amount = amountOf(
    text.replace(/\d{1,3}(\.\d{3})+(?!\s*[km万\d])/i, (all) => all.replaceAll('.', '')),
  );
  if (!amount) return undefined;

  const scale = SCALES.find(([unit]) => unit.test(amount.rest))?.[1] ?? 1;
  return Math.round(amount.value * scale) || undefined;
}

/** A bare number takes the unit that its label names, or else is minutes. */
export function minutesOf(text: string, label = ''): number | undefined {
  const amount = amountOf(text.replace(/半个?小时/, '30 分钟'));
  if (!amount) return undefined;

  const [unit, scale] = MINUTES.find(([pattern]) => pattern.test(amount.rest)) ?? [];
  if (!unit || !scale) {
    const implied = /sec|\(s\)|秒/i.test(label) ? 1 / 60 : /hour|小时/i.test(label) ? 60 : 1;
    return /^\p{L}/u.test(amount.rest) ? undefined : amount.value * implied || undefined;
  }

  const rest = amount.rest.replace(unit, '');
  return amount.value * scale + (/^\s*\d/.test(rest) ? (minutesOf(rest) ?? 0) : 0) || undefined;
}

/** Of a range, the upper end. */
function amountOf(written: string): { value: number; rest: string } | undefined {
  const text = written
    .normalize('NFKC')
    .toLowerCase()
    .replace(HEDGE, '')
    .replace(/^(none|once|twice)\b/, (word) => String(WORDS.indexOf(word)))
    .replace(/^[零一二两三四五六七八九十]+/, (numeral) => String(numberOf(numeral)))
    .replace(LOWER_END, '')
    .replace(GROUPED, (digits) => digits.replace(/\D/g, ''));

  const [, digits, rest = ''] = /^(\d+(?:[.,]\d+)?)\s*(.*)/.exec(text) ?? [];
  return digits ? { value: Number(digits.replace(',', '.')), rest } : undefined;
}

function numberOf(numeral: string): number {
  const digits = [...numeral.replace('两', '二')].map((digit) => NUMERALS.indexOf(digit));
  return digits.reduce((sum, digit) => (digit === 10 ? (sum || 1) * 10 : sum + digit), 0);
}
