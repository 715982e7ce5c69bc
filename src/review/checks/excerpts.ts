// Lines that are shown as what a log or a command said occur in the evidence.

import { oneLine } from '../../contracts/text.ts';
import type { LedgerCheck } from '../dossier.ts';
import { naming, unconfirmed } from '../findings.ts';
import { editsFile, inputOf } from '../ledger/calls.ts';
import { found, lengthOf, sentencesOf, squeezed, words } from '../text/prose.ts';
import { ADVICE } from '../text/stance.ts';

const MOST_LINES = 40;

const CODE = /```(?<language>\w*)\n(?<block>[\s\S]*?)```|`(?<span>[^`\n]+)`/g;
const NO_LANGUAGE = /^(|text|txt|plain|plaintext|logs?|output|console)$/;
const WORD = /[a-z]+|\d+|[\u4e00-\u9fff]/;
const PROMPT = /^\s*[$#>] /;
const REMARK = /\s(#|←|<-|\/\/).*|[(（][^()（）]*[)）]\s*$|[×x] ?\d+\s*$/;

const SAYS = words(`
  shows? showed says? said reads printed prints reported reports returned logged (fail|exit|end)\\w*_with
  显示 报错 提示 写着 返回 打印`);
const OUTPUT = words(`
  logs? output errors? stderr stdout trace(back)? excerpt entry entries journal 日志 输出 错误 记录 堆栈 原文`);
const PROPOSED = words(`
  run use add fix will expected example usage format like now summary
  运行以下 执行以下 命令如下 示例 格式 预期 将会 改[为成] 现在 汇总`);

export const excerpts: LedgerCheck = ({ w, pieces, sources, ledger, researched }) => {
  if (!researched || ledger.some(({ tool }) => tool === 'command')) return [];

  const shown = linesShownIn(pieces[0]?.text ?? '').slice(0, MOST_LINES);
  if (shown.length === 0) return [];

  // Code that the expert wrote may be shown too, and confirms nothing.
  const texts = [
    ...sources.flatMap(({ text, planted }) => [text, ...planted]),
    ...ledger.filter(editsFile).map(inputOf),
  ];
  const whole = squeezed(texts.join(' '));
  const lines = texts.flatMap((text) => text.toLowerCase().split('\n'));

  const missing = shown
    .filter((line) => !whole.includes(squeezed(line)) && !isAbridged(line, lines))
    .map((line) => oneLine(line, 40));
  return naming(missing, (texts) => unconfirmed(w.quotesMissing(texts)));
};

function linesShownIn(text: string): string[] {
  return [...text.matchAll(CODE)]
    .flatMap(({ index, groups: { language = '', block, span = '' } = {} }) => {
      const lead = sentencesOf(text.slice(Math.max(0, index - 200), index)).at(-1) ?? '';
      if (ADVICE.test(lead) || PROPOSED.test(lead)) return [];
      if (block === undefined) return SAYS.test(lead.slice(-14)) ? [span] : [];

      const isOutput = NO_LANGUAGE.test(language) && (SAYS.test(lead) || OUTPUT.test(lead));
      return isOutput ? block.split('\n') : [];
    })
    .map((line) => line.replace(REMARK, ''))
    .filter((line) => !PROMPT.test(line) && lengthOf(line) >= 3);
}

/** Timestamps and columns may be left out, so long as one line has all the words that are left. */
function isAbridged(shown: string, lines: string[]): boolean {
  const kept = found(shown.toLowerCase(), WORD);
  return lines.some((line) => kept.every((word) => line.includes(word)));
}
