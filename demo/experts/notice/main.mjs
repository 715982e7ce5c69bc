import { readFileSync, writeFileSync } from 'node:fs';

const { request, language } = JSON.parse(readFileSync(0, 'utf8'));

writeFileSync(`${process.argv[2]}/notice.txt`, request.replace(/^.*?[:：]\s*/, ''));
console.log(language === 'zh' ? '公告已在公告栏上。' : 'The notice is on the board.');
