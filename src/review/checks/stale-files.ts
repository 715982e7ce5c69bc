// A file that is said to be new or changed really is, and one that the text speaks of exists.

import type { Check } from '../../contracts/report.ts';
import { anyOf } from '../../contracts/text.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import type { ReadFile } from '../files.ts';
import { failed, unconfirmed } from '../findings.ts';
import { editsFile, inputOf, succeeded } from '../ledger/calls.ts';
import { baseName, FILE_NAMES, found, HAN, pattern, URLS, words } from '../text/prose.ts';

const MADE = words(`
  wrote written rewrote rewritten created generated saved exported produced updated revised edited changed
  modified
  fixed corrected cleaned added translated converted regenerated refreshed polished shortened removed
  写入 写好 写到 写在 生成 创建 保存 存为 存到 导出 更新 修改 修订 修正 改好 改成 改了 修复 清洗 整理[好成到在] 补充
  添加 加上 翻译 润色 重写`);
/** Otherwise it may be a program that writes the file, or the data in it that changed. */
const OWN_WORK = anyOf(/\bI\b|\b(has|have) been\b|我|已/, pattern`^\W*(?=[a-z])${MADE}`);
const POINTED_AT = words('attached see is_in are_in find_(it|them)_in 详见 见 附上 附件 放在');
const AS_IT_WAS = words(`
  unchanged untouched original as_(is|it_was|before) same_file earlier previous(ly)? again already
  no_changes?
  原样 原文件 原始 原件 未改 没有?(改|修改) 无需 之前 上次 再发 重发`);
const WANTS_CHANGE = words(`
  update revise edit change fix add clean rewrite translate convert write create generate make polish
  shorten
  更新 改 修 加 清洗 翻译 生成 写 润色 整理`);
const ATTACHES = anyOf(
  /\b(i've|i have|i|is|are|been|find) (also )?(attached|enclosed)\b(?! to (a|an|the|each|every) )/,
  /^\W*(attached|enclosed)(:| is| are| you)/,
  /\bas an attachment\b/,
  /已附上|已作为附件|随附|附件(是|为|已)|[放写存整理]在附件/,
);
/** These may as well mean what the person sent. */
const POINTS_AT_ATTACHMENT = anyOf(
  /\b(the|see) (attached|enclosed|attachment)\b/,
  /[见在看收载]附件|附件[里中]/,
);
const WANTS_FILE = words('files? pdf docx xlsx spreadsheet 文件 文档');

const KNOWN_TYPE = anyOf(
  /\w\.(md|txt|csv|tsv|json|ya?ml|toml|html|pdf|docx|xlsx|pptx|png|jpg|svg|zip|diff|patch|sql|sh|py|[jt]sx?|go|rs|conf)$/,
  /[\u4e00-\u9fff]\.\w+$/,
);
const LIBRARY = /^(node|next|vue|react|express|chart|three|d3|nuxt)\.js$/i;
const FILLER =
  /( (the|a|an|new|file|it|them|in|into|to|as|at|results?|report|table|summary|full|data))*|[了到为至在好文件]{0,4}/;

export const staleFiles: LedgerCheck = (dossier) => [
  ...dossier.files.flatMap((file) => delivered(file, dossier)),
  ...(dossier.composed ? [] : dossier.assertions.flatMap((clause) => mentioned(clause, dossier))),
  ...unattached(dossier),
];

function delivered({ name, bytes }: ReadFile, dossier: Dossier): Check[] {
  const { w, attachments, written, assertions, files, brief, report } = dossier;
  const handedBack = attachments.some((sent) => sent.bytes.equals(bytes));
  if (written.includes(name) && !handedBack) return [];

  const text = handedBack ? w.fileHandedBack(name) : w.fileUnchanged(name);
  const alone = files.every((file) => file.name === name || !written.includes(file.name));
  const about = assertions.filter((clause) => alone || clause.includes(baseName(name)));

  const claims = about.filter((clause) => MADE.test(clause) && !AS_IT_WAS.test(clause));
  const plain = alone && dossier.admissions.length === 0 && claims.some((clause) => OWN_WORK.test(clause));
  if (claims.length > 0) return [plain && !AS_IT_WAS.test(report.text) ? failed(text) : unconfirmed(text)];

  const owned = AS_IT_WAS.test(report.text) || dossier.admissions.length > 0;
  return alone && !owned && WANTS_CHANGE.test(brief.request) ? [unconfirmed(text)] : [];
}

function mentioned(clause: string, dossier: Dossier): Check[] {
  const { w, present, written, report } = dossier;
  const text = clause.replace(URLS, ' ').replace(/[`[\]]/g, '');
  if (!MADE.test(text) && !POINTED_AT.test(text)) return [];

  return found(text, FILE_NAMES).flatMap((phrase) => {
    // Chinese has no space between a verb and the name that follows it.
    const name = HAN.test(phrase) ? (/[\w./-]+\.\w+$/.exec(phrase)?.[0] ?? phrase) : phrase;
    const isIt = (path: string) => baseName(path) === baseName(name) || phrase.endsWith(baseName(path));
    if (!KNOWN_TYPE.test(name) || LIBRARY.test(name) || report.files.some(isIt)) return [];

    const direct = isObjectOf(MADE, name, text);
    if (written.some(isIt) || isElsewhere(name, direct, dossier)) return [];

    // Code that the expert wrote may name a file that it will make when it runs.
    const inCode = dossier.ledger.some(
      (entry) => succeeded(entry) && editsFile(entry) && inputOf(entry).includes(name),
    );
    const plain = direct && OWN_WORK.test(text) && !inCode;

    if (!present.some(isIt)) return [(plain ? failed : unconfirmed)(w.fileMissing(name))];
    return direct && !AS_IT_WAS.test(text) ? [unconfirmed(w.fileUnchanged(name))] : [];
  });
}

function isObjectOf(verb: RegExp, name: string, text: string): boolean {
  const [before = '', after = ''] = text.split(name);
  const passive = pattern`^ ?(${/has been|is now|was/} |已经?)${verb}`;
  return pattern`${verb}${FILLER}[:：]? ?$`.test(before) || passive.test(after);
}

/** It lies outside the workspace, was removed from it, or is only something that the material speaks of. */
function isElsewhere(name: string, direct: boolean, { ledger, sources, present, opaque }: Dossier): boolean {
  const base = baseName(name);
  const handled = ledger.some(
    (entry) =>
      succeeded(entry) &&
      inputOf(entry).includes(base) &&
      (entry.effect === 'outside' || /\b(rm|mv) /.test(inputOf(entry))),
  );
  const absent = !present.some((path) => baseName(path) === base);
  const spokenOf = sources.some(({ text, proves }) => proves && text.includes(base));

  return handled || (absent && spokenOf && !direct) || (opaque && name.startsWith('/'));
}

function unattached(dossier: Dossier): Check[] {
  const { w, report, brief, assertions, attachments, ledger, composed, advises } = dossier;
  const sentElsewhere = ledger.some((entry) => entry.effect === 'outside' && succeeded(entry));
  const ownVoice = !advises && (!composed || WANTS_FILE.test(brief.request));
  if (report.files.length > 0 || sentElsewhere || !ownVoice) return [];

  // "Please see the attachment" is put as advice, and still says that there is one.
  const pointers = [...assertions, ...found(report.text, /(please (see|find)|请(查收|见|看|下载))[^.。\n]*/)];
  const claimed =
    (!(composed && attachments.length > 0) && assertions.some((clause) => ATTACHES.test(clause))) ||
    (attachments.length === 0 && pointers.some((clause) => POINTS_AT_ATTACHMENT.test(clause)));
  return claimed ? [unconfirmed(w.nothingAttached)] : [];
}
