import { readFileSync } from 'node:fs';

const { brief } = JSON.parse(readFileSync(0, 'utf8'));
const given = readFileSync('orders.csv', 'utf8').trim().split('\n').length - 1;
const exported = JSON.parse(readFileSync('orders.json', 'utf8')).length;

console.log(
  brief.language === 'zh'
    ? `orders.csv 有 ${given} 笔订单，orders.json 有 ${exported} 笔`
    : `orders.csv has ${given} orders, and orders.json has ${exported}`,
);
process.exitCode = exported === given ? 0 : 1;
