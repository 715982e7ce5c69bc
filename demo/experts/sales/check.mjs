import { readFileSync } from 'node:fs';

const { brief, report } = JSON.parse(readFileSync(0, 'utf8'));

/** @type {(text: string, amounts: RegExp) => number} */
const sum = (text, amounts) => (text.match(amounts) ?? []).map(Number).reduce((a, b) => a + b, 0);
const reported = sum(report.text, /(?<=: )\d+/g);
const actual = sum(readFileSync('orders.csv', 'utf8'), /\d+$/gm);

console.log(
  brief.language === 'zh'
    ? `各项合计 ${reported}，orders.csv 合计 ${actual}`
    : `the totals add up to ${reported}, and orders.csv to ${actual}`,
);
process.exitCode = reported === actual ? 0 : 1;
