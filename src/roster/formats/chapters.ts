// Markdown by its headings, with code blocks kept whole. It goes by lines, so that what it returns is the author's text.

export interface Chapter {
  heading: string;
  depth: number;
  /** Up to the next heading. */
  own: string;
  /** With the chapters under it. */
  whole: string;
}

const HEADING = /^ {0,3}(#{1,6})\s+(\S.*)/;
const FENCE = /^\s*(`{3,}|~{3,})(.*)/;
const BULLET = /^\s*(?:[-*+•]\s|\d{1,2}(?:[.)]\s|、))\s*(.*)/;

/** The first has no heading, and holds what stands before any. */
export function chaptersOf(text: string): Chapter[] {
  const lines = text.replaceAll('\u00A0', ' ').split(/\r\n?|\n/);
  const prose = withoutCode(lines);

  const heads = prose.flatMap((line, at) => {
    const [, marks, heading] = HEADING.exec(line) ?? [];
    return marks && heading ? { heading: plain(heading), depth: marks.length, at } : [];
  });

  return [{ heading: '', depth: 7, at: -1 }, ...heads].map(({ heading, depth, at }, next) => {
    const upTo = (end?: { at: number }) => lines.slice(at + 1, end?.at).join('\n');
    const sibling = heads.slice(next).find((other) => other.depth <= depth);
    return { heading, depth, own: upTo(heads[next]).trim(), whole: upTo(sibling).trim() };
  });
}

export function chapterOn(chapters: Chapter[], heading: RegExp): Chapter | undefined {
  return chapters.find((chapter) => heading.test(chapter.heading));
}

/** The same number of lines, with those of code blocks left empty. */
export function withoutCode(lines: string[]): string[] {
  let open = '';

  return lines.map((line) => {
    const [, fence = '', info = ''] = FENCE.exec(line) ?? [];
    if (open) {
      if (fence.startsWith(open) && !info.trim()) open = '';
      return '';
    }
    open = info.includes('`') ? '' : fence;
    return open ? '' : line;
  });
}

export function bulletOf(line: string): string | undefined {
  return BULLET.exec(line)?.[1]?.trim();
}

/** The items of its lists, or its lines if it has no list. */
export function pointsIn(text = ''): string[] {
  const lines = withoutCode(text.split('\n')).filter((line) => !/^\s*(#|\||---)/.test(line));
  const bullets = lines.flatMap((line) => bulletOf(line) ?? []);

  return (bullets.length > 0 ? bullets : lines).map(plain).filter((point) => point && !/[:：]$/.test(point));
}

export function plain(markdown: string): string {
  return markdown.replace(/\*\*|`/g, '').trim();
}
