// Reads all that the checks need, once, so that each of them can be a pure function.

import type { Brief } from '../contracts/brief.ts';
import type { Check, Report } from '../contracts/report.ts';
import type { Entry } from '../contracts/tool.ts';
import { WORDS, type Words } from '../outbox/wording.ts';
import { filesUnder } from '../tools/confine.ts';
import type { ReadFile } from './files.ts';
import { editsFile, field } from './ledger/calls.ts';
import { type Source, sourcesOf } from './ledger/evidence.ts';
import { readable } from './readable.ts';
import type { Submission } from './submission.ts';
import { pattern, plain, words } from './text/prose.ts';
import { asksHowTo } from './text/requests.ts';
import { admissionsOf, assertionsOf } from './text/stance.ts';

export interface Dossier {
  report: Report;
  brief: Brief;
  w: Words['check'];
  ledger: Entry[];
  said: string[];
  sources: Source[];
  files: ReadFile[];
  attachments: ReadFile[];
  written: string[];
  /** The paths of all files in the workspace. */
  present: string[];
  /** The report with its risks, then each document that was written for it. */
  pieces: { file?: string; text: string }[];
  assertions: string[];
  admissions: string[];
  /** The pack's checks that passed just now, as command lines. */
  passedChecks: string[];
  /** The work was done by a program or an agent whose steps the host did not see. */
  opaque: boolean;
  /** The expert had material, or looked for some. Otherwise it wrote from what it knows. */
  researched: boolean;
  /** The report's text is itself the story, draft or translation, so its "I" is not the expert. */
  composed: boolean;
  /** The report tells the person how to do something, and the expert itself did nothing. */
  advises: boolean;
}

export type LedgerCheck = (dossier: Dossier) => Check[];

const LONGEST_PIECE = 100_000;
const MOST_ATTACHMENTS = 20;

const DOCUMENT = /\.(md|markdown|txt|rst|csv|tsv|html?|pdf|docx|xlsx)$/i;
const COMPOSE = words(`write draft compose make_up tell 写 起草 拟 编`);
const GENRE = words(`
  story poem haiku tale joke post article essay e-?mail letter message announcement notes? tweet speech
  copy
  故事 小说 诗 文章 博客 博文 邮件 信 文案 公告 通知 稿 周报 段子`);
const REWORD = words(`
  translate rewrite polish proofread rephrase reword paraphrase
  翻译 翻成 译成 改写 润色 校对 扩写 缩写成`);
const COMPOSITION = pattern`${COMPOSE}.{0,40}${GENRE}|${REWORD}`;

export async function dossierOf(
  submission: Submission,
  files: ReadFile[],
  passedChecks: string[],
): Promise<Dossier> {
  const { report, brief, ledger, written } = submission;
  const said = [...new Set([...submission.said, brief.request])];
  const attachments = await attachmentsOf(submission);
  const material = attachments.flatMap(({ text }) => text ?? []);

  const text = plain([report.text, ...report.risks].join('\n').slice(0, LONGEST_PIECE));
  const documents = files
    .filter(({ name, bytes }) => DOCUMENT.test(name) && !attachments.some((sent) => sent.bytes.equals(bytes)))
    .map(({ name, text = '' }) => ({ file: name, text: plain(text.slice(0, LONGEST_PIECE)) }));

  return {
    report,
    brief,
    w: WORDS[brief.language].check,
    ledger,
    said,
    sources: sourcesOf(ledger, said, material),
    files,
    attachments,
    written,
    present: await filesUnder(submission.workspace, (name) => /^(\.git|node_modules)$/.test(name)).catch(
      () => written,
    ),
    pieces: [{ text }, ...documents],
    assertions: assertionsOf(text),
    admissions: admissionsOf(text, brief.request),
    passedChecks,
    opaque: ledger.some(({ tool, selfReported }) => tool === 'command' || selfReported),
    researched: attachments.length > 0 || ledger.some(looksSomethingUp),
    composed: report.files.length === 0 && COMPOSITION.test(brief.request),
    advises:
      asksHowTo(brief.request) && ledger.every((entry) => entry.effect === 'read' || editsDocument(entry)),
  };
}

async function attachmentsOf({ attachments, signal }: Submission): Promise<ReadFile[]> {
  const files: ReadFile[] = [];

  for (const { name, read } of attachments.slice(-MOST_ATTACHMENTS)) {
    const bytes = await read();
    files.push({ name, bytes, text: await readable(name, bytes, signal) });
  }
  return files;
}

const editsDocument = (entry: Entry) => editsFile(entry) && DOCUMENT.test(field(entry, 'path'));

function looksSomethingUp(entry: Entry): boolean {
  return (
    !editsFile(entry) && !['read_skill', 'list_files', 'ask_user', 'report', 'command'].includes(entry.tool)
  );
}
