// Takes a title, a summary and lists from Markdown. It goes by lines: a full parse of a thousand packs is slow.

import { oneLine } from '../../contracts/text.ts';

export interface Section {
  heading: string;
  lines: string[];
}

const LONGEST_READ = 30_000;
const LONGEST_LINE = 2000;
const HEADING = /^#{1,6}\s+(.*)/;
const BULLET = /^ ?(?:[-*+•]|\d{1,2}[.)、])\s+(.*)/;
const ABOUT = /^(description|overview|about|purpose|summary|描述|简介|概述|介绍|功能描述)$/i;
const NOT_PROSE = /^\s*([|<]|!\[|\[!|[-=*_]{3})/;

export function sectionsOf(body: string): Section[] {
  const sections: Section[] = [{ heading: '', lines: [] }];
  let inCode = false;

  for (const whole of body.slice(0, LONGEST_READ).split('\n')) {
    const line = whole.slice(0, LONGEST_LINE);
    const isFence = /^\s*(```|~~~)/.test(line);
    if (isFence) inCode = !inCode;
    if (isFence || inCode) continue;

    const heading = HEADING.exec(line)?.[1];
    if (heading === undefined) sections.at(-1)?.lines.push(line);
    else sections.push({ heading: plain(heading).replace(/^[^\p{L}]+|[:：]$/gu, ''), lines: [] });
  }
  return sections;
}

export function titleOf(body: string): string {
  const opening = sectionsOf(body.slice(0, 400)).map(({ heading }) => heading);
  const title = opening.find((heading) => heading && !/\.md\b/i.test(heading)) ?? '';
  return body.split('\n', 8).some((line) => line.startsWith('# ') && line.includes(title)) ? title : '';
}

/** The first paragraphs that say something, or failing that, the headings. */
export function summaryOf(body: string): string {
  const sections = sectionsOf(body);
  const about = sections.filter(({ heading }) => ABOUT.test(heading));
  const paragraphs = unmarked([...about, ...sections.filter((section) => !about.includes(section))]);

  let summary = '';
  for (const paragraph of paragraphs) {
    if (Buffer.byteLength(summary) >= 80) break;
    summary += ` ${paragraph}`;
  }
  return oneLine(summary || sections.map(({ heading }) => heading).join(' '), 400);
}

export function bulletsUnder(sections: Section[], heading: RegExp): string[] {
  return sections
    .filter((section) => heading.test(section.heading))
    .flatMap(({ lines }) => lines.map((line) => plain(BULLET.exec(line)?.[1] ?? '')))
    .filter((item) => item && !/[:：]$/.test(item));
}

/** A subagent's description often ends in sample dialogues, which belong with its examples. */
export function withoutExamples(description: string): string {
  const [lead = ''] = description.replaceAll('\\n', ' ').split(/<example>|\bExamples?:\s*(?:-\s*)?Context:/i);
  return oneLine(lead, 1024).replace(/ ?(For )?Examples?( include)?:?( -)?$/i, '');
}

function unmarked(sections: Section[]): string[] {
  return sections
    .flatMap(({ lines }) =>
      lines
        .filter((line) => !NOT_PROSE.test(line))
        .map((line) => plain(BULLET.exec(line)?.[1] ?? line))
        .join('\n')
        .split('\n\n'),
    )
    .filter((paragraph) => /\p{L}/u.test(paragraph));
}

function plain(markdown: string): string {
  return markdown
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*\*|`|^>/g, '')
    .trim();
}
