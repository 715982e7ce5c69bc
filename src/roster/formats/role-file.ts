// One role's file in a swarm skill. Authors translate its headings, and leave some out.

import { bulletOf, chapterOn, chaptersOf, plain, pointsIn } from './chapters.ts';

interface RoleFile {
  title: string;
  prompt: string;
  criteria: string[];
  forbidden: string[];
}

const PERSONA = /inline persona|^persona|内联|内嵌|人设/i;
const SCHEMA = /output (schema|format)|输出(格式|结构|模式|模板|规范| ?schema)/i;
const LESSONS = /^(lessons|经验|教训)/i;
const CRITERIA = /success criteria|(成功|验收|完成)标准/i;
const FORBIDDEN = /^[^\p{L}]*(forbidden|禁止|严禁)/iu;

export function readRoleFile(body: string): RoleFile {
  const chapters = chaptersOf(body);
  const persona = unfenced(chapterOn(chapters, PERSONA)?.whole ?? '');

  const extras = [SCHEMA, LESSONS]
    .flatMap((heading) => chapterOn(chapters, heading) ?? [])
    .filter(({ whole }) => !persona.includes(whole))
    .map(({ heading, whole }) => `## ${heading}\n\n${whole}`);

  const heading = chapters.find(({ depth }) => depth === 1)?.heading ?? '';
  return {
    title: heading.replace(/^(role|角色)\s*[:：·—–-]\s*/i, ''),
    prompt: persona ? [persona, ...extras].join('\n\n') : body,
    criteria: pointsIn(chapterOn(chapters, CRITERIA)?.own),
    forbidden: pointsIn(chapterOn(chapters, FORBIDDEN)?.own ?? labelled(body, FORBIDDEN)),
  };
}

function unfenced(text: string): string {
  return /^(`{3,}|~{3,}).*\n([\s\S]*)\n\1$/.exec(text)?.[2]?.trim() ?? text;
}

/** What follows a bold label, on its own line or in the list below it. */
function labelled(body: string, label: RegExp): string {
  const lines = body.split('\n').filter((line) => line.trim());
  const start = lines.findIndex((line) => /^\s*([-*] )?\*\*/.test(line) && label.test(line));
  if (start < 0) return '';

  const [first = '', ...below] = lines.slice(start);
  const isItem = (line: string) => bulletOf(line) !== undefined && (!bulletOf(first) || /^\s/.test(line));
  const end = below.findIndex((line) => !isItem(line));

  return below.slice(0, end < 0 ? undefined : end).join('\n') || plain(first).replace(/^[^:：]*[:：]?/, '');
}
