// Review's check of the posts in a report: each has front matter that Hugo can read, and nothing left unclosed.

import { readFileSync } from 'node:fs';

const WORDS = {
  en: {
    frontMatter: 'has no front matter between two lines of --- or +++',
    title: 'has no title',
    colon: 'has a title with a colon, which needs quotes',
    date: 'has no valid date',
    body: 'has no text',
    fence: 'has a code block that is never closed',
    /** @param {string[]} posts */
    fine: (posts) => `${posts.join(', ')}: the title, the date and the code blocks are in order`,
    none: 'no post is attached',
  },
  zh: {
    frontMatter: '缺少用 --- 或 +++ 包围的头信息',
    title: '缺少标题',
    colon: '的标题含有冒号，需要加引号',
    date: '缺少有效的日期',
    body: '没有正文',
    fence: '有未闭合的代码块',
    /** @param {string[]} posts */
    fine: (posts) => `${posts.join('、')} 的标题、日期和代码块无误`,
    none: '没有附上文章',
  },
};

/** @param {string} post */
function faultIn(post) {
  const [, , header, body = ''] = /^(---|\+\+\+)\s*\n([\s\S]*?)\n\1\s*(?:\n|$)([\s\S]*)/.exec(post) ?? [];
  if (header === undefined) return 'frontMatter';

  /** @param {string} name */
  const field = (name) => new RegExp(`^${name}\\s*[:=][ \\t]*(.*)`, 'im').exec(header)?.[1]?.trim() ?? '';
  /** @param {string} value */
  const unquoted = (value) => value.replace(/^["']|["']$/g, '');
  const date = unquoted(field('date'));

  if (!unquoted(field('title'))) return 'title';
  if (/^[^"'].*: /.test(field('title'))) return 'colon';
  if (!/^\d{4}-\d\d-\d\d/.test(date) || Number.isNaN(Date.parse(date))) return 'date';
  if (!body.trim()) return 'body';
  return hasOpenFence(body) ? 'fence' : undefined;
}

/** @param {string} body */
function hasOpenFence(body) {
  let open = '';

  for (const [, fence = '', rest = ''] of body.matchAll(/^\s*(`{3,}|~{3,})([^`\n]*)$/gm)) {
    if (!open) open = fence;
    else if (fence.startsWith(open) && !rest.trim()) open = '';
  }
  return open !== '';
}

/** @type {{ brief: { language: 'zh' | 'en' }, report: { files: string[] }, changed?: string[] }} */
const { brief, report, changed = [] } = JSON.parse(readFileSync(0, 'utf8'));
const w = WORDS[brief.language];
const posts = [...new Set([...report.files, ...changed])].filter(
  (path) => /(^|\/)content\/.*\.md$/.test(path) && !path.includes('..'),
);

const faults = posts.flatMap((path) => {
  const fault = faultIn(
    readFileSync(path, 'utf8')
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n'),
  );
  return fault ? [`${path} ${w[fault]}`] : [];
});

console.log(faults.join('; ') || (posts.length > 0 ? w.fine(posts) : w.none));
process.exitCode = faults.length > 0 || posts.length === 0 ? 1 : 0;
