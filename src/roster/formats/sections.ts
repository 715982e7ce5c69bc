// Markdown by its headings, as swarm skills use it. A heading inside a code block is only text.

export interface Section {
  title: string;
  level: number;
  /** Up to the next heading of any level. */
  body: string;
}

const BULLET = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[.\]\s+)?(.+)$/;

export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [{ title: '', level: 0, body: '' }];
  let fence = '';

  for (const line of markdown.split(/\r\n?|\n/)) {
    const mark = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? '' : mark;

    const [, hashes, title = ''] = (!fence && /^(#{1,6})\s+(.*)/.exec(line)) || [];
    const last = sections.at(-1);

    if (hashes) sections.push({ title: title.trim(), level: hashes.length, body: '' });
    else if (last) last.body += `${line}\n`;
  }
  return sections;
}

/** The text under the first heading that fits, with its subsections. */
export function sectionOf(markdown: string, title: RegExp): string {
  const sections = sectionsOf(markdown);
  const [first, ...later] = sections.slice(
    sections.findIndex((each) => each.level > 1 && title.test(each.title)),
  );
  if (!first || first.level < 2 || !title.test(first.title)) return '';

  const end = later.findIndex(({ level }) => level <= first.level);
  const inner = later
    .slice(0, end === -1 ? undefined : end)
    .map((each) => `${'#'.repeat(each.level)} ${each.title}\n${each.body}`);
  return [first.body, ...inner].join('').trim();
}

export function bulletsOf(text: string): string[] {
  return text.split('\n').flatMap((line) => BULLET.exec(line)?.[1]?.trim() ?? []);
}
