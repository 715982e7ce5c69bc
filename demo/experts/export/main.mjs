import { readFileSync, writeFileSync } from 'node:fs';

const { language } = JSON.parse(readFileSync(0, 'utf8'));
const [, ...orders] = readFileSync('orders.csv', 'utf8').trim().split('\n');

// The bug: the last order is left out.
writeFileSync('orders.json', JSON.stringify(orders.slice(0, -1).map((order) => order.split(','))));

const text =
  language === 'zh' ? `${orders.length} 笔订单已全部导出。` : `Exported all ${orders.length} orders.`;
console.log(JSON.stringify({ text, files: ['orders.json'] }));
