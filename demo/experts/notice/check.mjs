import { readFileSync } from 'node:fs';

const { brief } = JSON.parse(readFileSync(0, 'utf8'));
const notice = readFileSync(`${process.argv[2]}/notice.txt`, 'utf8');

console.log(brief.language === 'zh' ? `公告栏上写着“${notice}”` : `the board reads “${notice}”`);
process.exitCode = notice && brief.request.endsWith(notice) ? 0 : 1;
