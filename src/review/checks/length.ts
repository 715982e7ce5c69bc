// A limit on length, in words or Chinese characters, is kept.

import { oneLine } from '../../contracts/text.ts';
import type { LedgerCheck } from '../dossier.ts';
import { failed } from '../findings.ts';
import { lengthOf, pattern, withoutBlocks, words } from '../text/prose.ts';

/** People count words in different ways. */
const LEEWAY = 0.15;

const AMOUNT = /(?<amount>\d[\d,]*)[ -]?(words?\b|个?字(?![节段符]))/;
export const AT_MOST = words(`
  at_most (no|not)_(more|longer)_than under within max(imum)? up_to
  (fewer|less)_than or_(fewer|less) exceed\\w* 不[得要能]?超过 以内 最多 之内 以下`);
export const AT_LEAST = words('at_least min(imum)? no_(fewer|less)_than or_more 至少 不少于 不低于 以上');
export const OF_A_PART = words(
  'each per every title summary_line paragraph abstract description 每 标题 摘要 段',
);
const LIMIT = pattern`[^,，。;；\n]{0,30}?${AMOUNT}[^,，。;；\n]{0,12}`;

export const length: LedgerCheck = ({ w, brief, pieces, report, admissions }) => {
  const documents = pieces.slice(1).map(({ text }) => text.replace(/^---\n[\s\S]*?\n---/, ''));
  const lengths = (documents.length > 0 ? documents : [report.text]).map((text) =>
    lengthOf(withoutBlocks(text)),
  );

  return [...brief.limits, ...brief.acceptance].flatMap((rule) => {
    const limit = LIMIT.exec(rule);
    const amount = Number(limit?.groups?.amount?.replaceAll(',', ''));
    if (!limit || OF_A_PART.test(limit[0])) return [];

    const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
    if (AT_LEAST.test(limit[0])) {
      const short = longest < amount * (1 - LEEWAY) && admissions.length === 0;
      return short ? [failed(w.wrongLength(oneLine(rule, 60), longest))] : [];
    }

    // The limit may be on the message, with the detail left to a file.
    const measured = /reply|message|answer|summary|回复|消息/i.test(rule)
      ? Math.min(shortest, lengthOf(report.text))
      : shortest;
    const long = AT_MOST.test(limit[0]) && measured > amount * (1 + LEEWAY);
    return long ? [failed(w.wrongLength(oneLine(rule, 60), measured))] : [];
  });
};
