import { expect, test } from 'vitest';
import { WORDS } from '../../src/outbox/wording.ts';
import { progressOf } from '../../src/tools/activity.ts';

test.each([
  [
    'shell',
    { command: 'hugo --quiet\necho built' },
    'running hugo --quiet echo built',
    '正在运行 hugo --quiet echo built',
  ],
  ['query_table', { path: 'sales.csv', sql: 'select 1' }, 'calculating from the table', '正在计算表格'],
  [
    'host_read',
    { command: 'sh /srv/bin/deploy.sh version' },
    'running sh deploy.sh version',
    '正在运行 sh deploy.sh version',
  ],
  [
    'fetch',
    { url: 'https://a.example/b/c' },
    'reading https://a.example/b/c',
    '正在读取 https://a.example/b/c',
  ],
  ['git_push', { message: 'Mend it' }, 'pushing its branch', '正在推送分支'],
  ['edit_file', { path: 7 }, 'editing', '正在修改'],
  ['mcp_jira_create_issue', 'no object', 'using jira create issue', '正在使用 jira create issue'],
  ['constructor', {}, 'using constructor', '正在使用 constructor'],
])('progress on %s is told in plain words', (tool, input, en, zh) => {
  expect(progressOf({ tool, input }, WORDS.en)).toBe(en);
  expect(progressOf({ tool, input }, WORDS.zh)).toBe(zh);
});
