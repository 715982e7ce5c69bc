import { redactor } from '../../src/config/secrets.ts';
import { review } from '../../src/review/review.ts';
import { writeBrief } from '../../src/tasks/brief.ts';
import { folder } from '../support/gateway.js';

export const KEY = 'sk-dummy-model-key';

const EFFECTS = {
  shell: 'workspace',
  write_file: 'workspace',
  edit_file: 'workspace',
  host_change: 'outside',
};
const CARD = { acceptance: [], checks: [], risk: 'low' };
const approves = async () => ({ text: '{"criteria": [{"number": 1, "judgement": "met"}]}' });

export function call(tool, input, text = 'ok', { ok = true, ...rest } = {}) {
  const entry = { tool, input, effect: EFFECTS[tool] ?? 'read', result: { ok, text } };
  return { ...entry, refused: false, selfReported: false, earlier: false, ...rest };
}

export const shell = (command, text, rest) => call('shell', { command }, text, rest);
export const page = (text, url = 'https://a.example/p') => call('fetch', { url }, `URL: ${url}\n\n${text}`);
export const wrote = (path, content = 'x') => call('write_file', { path, content });

/** Reviews a report before a model that approves of everything. */
export function submit(text, ledger = [], extras = {}, ask = approves) {
  const {
    request = 'Look into it',
    files = {},
    attached = {},
    written = Object.keys(files),
    opened = Object.keys(attached),
    report,
    brief,
  } = extras;
  const reads = opened.map((path) => call('read_file', { path }, ''));

  return review(
    {
      report: { text, files: Object.keys(files), sources: [], risks: [], ...report },
      brief: writeBrief({ request, ...brief }, CARD, 'en'),
      card: CARD,
      ledger: [...reads, ...ledger],
      said: [request],
      attachments: Object.entries(attached).map(([name, text]) => ({
        name,
        read: async () => Buffer.from(text),
      })),
      written,
      workspace: folder(files),
      fileMegabytes: 10,
      redact: redactor({ apiKey: KEY }),
      signal: new AbortController().signal,
    },
    ask,
  );
}
