// Makes findings that are safe to show, and few enough to read.

import type { Finding } from '../../contracts/expert.ts';
import { oneLine } from '../../contracts/text.ts';
import type { Rule } from '../../outbox/wording/findings.ts';
import { bilingual } from '../../outbox/wording.ts';
import { masked } from './danger/keys.ts';

export type Level = Finding['level'];
export interface Place {
  file: string;
  line: number;
  raw: string;
}

const LEVELS: Level[] = ['quarantine', 'review', 'note'];
const SHOWN: Record<Level, number> = { quarantine: 3, review: 2, note: 1 };
const CONTEXT = 160;
const UNSEEN = /(?![\t\n\r])[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu;

/** `from` is about where in the line the matter begins. */
export function findingAt(
  check: Finding['check'],
  rule: Rule,
  level: Level,
  place: Place,
  from = 0,
): Finding {
  const start = from > CONTEXT / 2 ? from - CONTEXT / 4 : 0;
  const shown = masked(place.raw.slice(0, 2000))
    .trim()
    .slice(start, start + CONTEXT * 2);
  const visible = shown.replace(UNSEEN, (mark) => `<U+${mark.codePointAt(0)?.toString(16).toUpperCase()}>`);
  const isMention = check === 'danger' && level === 'note';
  const text = bilingual((w) =>
    isMention ? w.finding.mention(w.finding.rules[rule]) : w.finding.rules[rule],
  );

  return { check, rule, level, text, file: place.file, line: place.line, context: oneLine(visible, CONTEXT) };
}

/** Keeps the first few findings of each rule and level, and counts the rest. */
export class Folded {
  private readonly groups = new Map<string, { kept: Finding[]; more: number }>();

  add(findings: Finding[]): void {
    for (const finding of findings) {
      const key = `${finding.rule} ${finding.level}`;
      const group = this.groups.get(key) ?? { kept: [], more: 0 };
      this.groups.set(key, group);

      if (this.isCovered(finding)) continue;
      if (group.kept.length < SHOWN[finding.level]) group.kept.push(finding);
      else group.more += 1;
    }
  }

  /** Whether this line was already reported under this rule, at least as gravely. */
  private isCovered({ rule, level, file, line }: Finding): boolean {
    return LEVELS.slice(0, LEVELS.indexOf(level) + 1).some((graver) =>
      this.groups.get(`${rule} ${graver}`)?.kept.some((old) => old.file === file && old.line === line),
    );
  }

  /** The gravest come first. */
  all(): Finding[] {
    return [...this.groups.values()]
      .flatMap(({ kept, more }) =>
        kept.map((one) => (more > 0 && one === kept.at(-1) ? counted(one, more) : one)),
      )
      .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  }
}

function counted(finding: Finding, more: number): Finding {
  const { zh, en } = bilingual((w) => w.finding.more(more));
  return { ...finding, text: { zh: finding.text.zh + zh, en: `${finding.text.en} ${en}` } };
}
