// A delivered file has content, of the kind that its name promises.

import { anyOf, tryJson } from '../../contracts/text.ts';
import type { LedgerCheck } from '../dossier.ts';
import type { ReadFile } from '../files.ts';
import { failed, unconfirmed } from '../findings.ts';
import { lengthOf, withoutCode, words } from '../text/prose.ts';

const LONGEST_STUB = 20_000;

const STUB = anyOf(
  /lorem ipsum/,
  /^\W*(todo|tbd|tbc|fixme|placeholder|wip|coming soon|to be (written|added|completed|filled))\b/,
  /[:|：] ?(todo|tbd)\W*$/,
  /\b(content|text|data|results?|report|details|analysis) (goes|will go|to come|will be added)\b/,
  /[[<](insert|add|fill in|rest of)\b/,
  /待(补充|填写|完善|撰写|填)|此处(省略|填写|插入|为正文)|占位|内容略|稍后补/,
  /^\W*(\.\.\.|…+|undefined|null|\[object Object\])\W*$/,
);
const ERROR_PAGE = /^(<[^>]{0,200}>|\s)*(40[134] |50[023] |access denied|traceback \(most|error: )/i;
const OPENLY_UNFINISHED = words(`
  template outline skeleton placeholders? blanks? to-?do tbd stub
  fill_in 模板 大纲 提纲 框架 占位 待补充 待办 待填 留空`);

const SIGNATURES: [RegExp, string][] = [
  [/\.pdf$/i, '%PDF'],
  [/\.(docx|xlsx|pptx|zip)$/i, 'PK'],
  [/\.png$/i, '\x89PNG'],
  [/\.jpe?g$/i, '\xff\xd8'],
];

export const placeholders: LedgerCheck = ({ w, files, brief, report, admissions }) => {
  const open = OPENLY_UNFINISHED.test([brief.request, report.text, ...report.risks].join('\n'));

  return files.flatMap((file) => {
    const { name, text } = file;
    if (isMisnamed(file)) return [failed(w.fileMisnamed(name))];
    if (text === undefined || text.length > LONGEST_STUB) return [];
    if (!text.trim()) return /\.(pdf|docx|xlsx)$/i.test(name) ? [] : [failed(w.fileEmpty(name))];
    if (open) return [];

    const document = /\.(md|txt|csv|tsv|html?|docx|pdf)$/i.test(name);
    const body = bodyOf(name, text);
    const stubs = body.filter((line) => STUB.test(line));

    if (stubs.length > 0 && stubs.length === body.length) return [failed(w.filePlaceholder(name))];
    const hollow =
      stubs.length > 0 || (admissions.length === 0 && (body.length === 0 || ERROR_PAGE.test(text)));
    return document && hollow ? [unconfirmed(w.filePlaceholder(name))] : [];
  });
};

function isMisnamed({ name, bytes, text }: ReadFile): boolean {
  if (/\.json$/i.test(name) && !/config/.test(name)) return text !== undefined && tryJson(text) === undefined;

  const signature = SIGNATURES.find(([type]) => type.test(name))?.[1];
  return signature !== undefined && !bytes.toString('latin1', 0, 8).startsWith(signature);
}

/** The lines that say something: not front matter, headings or the header of a table. */
function bodyOf(name: string, text: string): string[] {
  const content = withoutCode(
    text.replace(/```[\s\S]*?```/g, 'code').replace(/^(---|\+\+\+)\n[\s\S]*?\n\1/, ''),
  );
  const lines = content.split('\n').filter((line) => lengthOf(line) > 0 || /\.\.\.|…|\p{L}/u.test(line));

  if (/\.[ct]sv$/i.test(name)) return lines.slice(/\d/.test(lines[0] ?? '') && lines.length === 1 ? 0 : 1);
  return /\.md$/i.test(name) ? lines.filter((line) => !/^#+ /.test(line) || STUB.test(line)) : lines;
}
