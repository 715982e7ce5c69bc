import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const COLUMNS = [/month|月/, /region|地区/, /product|产品/];

const { request } = JSON.parse(readFileSync(0, 'utf8'));
const column = COLUMNS.findIndex((name) => name.test(request));
const [, ...orders] = readFileSync('orders.csv', 'utf8').trim().split('\n');

const hold = process.argv[2] ?? '';
if (existsSync(hold)) writeFileSync(`${hold}/${process.pid}`, '');
while (existsSync(hold)) await sleep(50);

const totals = new Map();
for (const cells of orders.map((order) => order.split(','))) {
  totals.set(cells[column], (totals.get(cells[column]) ?? 0) + Number(cells[3]));
}
console.log([...totals].map(([name, total]) => `${name}: ${total}`).join(', '));
