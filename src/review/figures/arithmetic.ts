const TOKEN = /\d[\d,]*(?:\.\d+)?|\S/g;
const LEVELS = [
  ['+', '-'],
  ['*', '/'],
];

/** The value of a sum such as `(1180 - 1000) / 1000`, and its operands. NaN where it is anything else. */
export function calculate(sum: string): { value: number; operands: string[] } {
  const text = sum.slice(0, 500).replaceAll('×', '*').replaceAll('÷', '/').replaceAll('−', '-');
  const tokens: string[] = [...(text.match(TOKEN) ?? [])].map((token) => token.replaceAll(',', ''));
  const operands = tokens.filter((token) => /^\d/.test(token));

  const value = expression(tokens, 0);
  return { value: tokens.length === 0 ? value : Number.NaN, operands };
}

function expression(tokens: string[], level: number): number {
  const operators = LEVELS[level];
  if (!operators) return operand(tokens);

  let value = expression(tokens, level + 1);
  while (operators.includes(tokens[0] ?? '')) {
    const operator = tokens.shift();
    const right = expression(tokens, level + 1);

    if (operator === '+' || operator === '-') value += operator === '+' ? right : -right;
    else value *= operator === '*' ? right : 1 / right;
  }
  return value;
}

function operand(tokens: string[]): number {
  const token = tokens.shift();
  if (token === '-') return -operand(tokens);
  if (token !== '(') return Number(token);

  const value = expression(tokens, 0);
  return tokens.shift() === ')' ? value : Number.NaN;
}
