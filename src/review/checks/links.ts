// A source that is cited was really opened, and a link that is given came from somewhere.

import { clip } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import { failed, naming, noted, unconfirmed } from '../findings.ts';
import { commandOf, field, inputOf, outputOf, serverOf, succeeded } from '../ledger/calls.ts';
import { baseName, found, sentencesOf, squeezed, URLS, withoutCode, words } from '../text/prose.ts';

const MOST_LINKS = 200;

const REFERENCE = /\b10\.\d{4,5}\/[\w./-]+\w|(?<=arxiv: ?)\d{4}\.\d{4,5}/;
const NAMESPACE = /^w3\.org\/(19|20)/;
const LOCAL = /^(localhost|127\.0\.0\.1|0\.0\.0\.0)\b/;
const ERROR_PAGE = /^\W*(HTTP )?(40[134]|50[023])\b|^\W*(page not found|access denied|页面不存在)/im;
const UNOPENED = words(
  `snippets? (not|n't)_(open|read|fetch|visit)\\w* unopened 摘要 [没未]有?(打开|点开|阅读)`,
);

export const links: LedgerCheck = (dossier) => {
  const { w, report, pieces, ledger, admissions } = dossier;
  const prose = pieces.map(({ text }) => withoutCode(text)).join('\n');

  const cited = report.sources.flatMap(urlsIn);
  const given = ledger.some(({ tool }) => tool === 'command') ? [] : urlsIn(prose);
  const urls = [...new Set([...cited, ...given.filter((url) => couldBeSource(url, ledger))])];

  const opened = new Set(ledger.filter(isOpened).flatMap(addressesOf));
  const tried = new Set(ledger.filter((entry) => !entry.selfReported).flatMap(addressesOf));
  const seen = urls.length > 0 ? linksSeen(dossier) : new Map<string, boolean>();
  const ownsUp = sentencesOf(prose).some((sentence) => UNOPENED.test(sentence));

  const standing = (url: string) => {
    const key = keyOf(url);
    if (opened.has(key)) return 'opened';
    if (tried.has(key)) return afterFailure(key, cited.includes(url), admissions);
    if (!seen.has(key)) return 'unopened';

    const passedOn = seen.get(key) && !cited.includes(url);
    return ownsUp || passedOn || isOwnResult(key, ledger) ? 'fine' : 'unopened';
  };
  const which = (wanted: string) => urls.slice(0, MOST_LINKS).filter((url) => standing(url) === wanted);
  const short = (items: string[]) => items.map((item) => clip(item, 80));

  const unopened = [...which('unopened'), ...urls.slice(MOST_LINKS), ...unknownReferences(prose, dossier)];
  return [
    ...naming(which('opened').map(keyOf), ({ length }) => noted(w.sourcesOpened(length))),
    ...naming(short(which('failed')), (items) => failed(w.sourcesFailed(items))),
    ...naming(short(unopened), (items) => unconfirmed(w.sourcesUnopened(items))),
  ];
};

/** A local address is where to find one's own server, unless pages were fetched from there. */
function couldBeSource(url: string, ledger: Entry[]): boolean {
  const key = keyOf(url);
  if (!LOCAL.test(key)) return !NAMESPACE.test(key);

  const fetched = ledger.filter(({ tool }) => tool === 'fetch').flatMap(addressesOf);
  return fetched.some((other) => hostOf(other) === hostOf(key));
}

const hostOf = (key: string) => key.split('/')[0] ?? key;

/** A page that would not open can be named as such, but cannot be a source. */
function afterFailure(key: string, cited: boolean, admissions: string[]) {
  if (!cited) return admissions.length > 0 ? 'fine' : 'failed';

  return admissions.some((sentence) => sentence.includes(hostOf(key))) ? 'unopened' : 'failed';
}

function urlsIn(text: string): string[] {
  return found(text, URLS).map((url) => {
    const unbracketed = url.includes('(') ? url.replace(/\)\).*/, ')') : url.replace(/\).*/, '');
    return unbracketed.replace(/[.,;:!?*\\]+$/, '');
  });
}

/** The same for every way of writing one page's address. */
function keyOf(url: string): string {
  return url
    .replace(/(%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString())
    .toLowerCase()
    .replace(/^https?:\/\/(www\.)?|#.*|[?&]utm_[^&#]*/g, '')
    .replace(/^arxiv\.org\/(?:abs|pdf|html)\/([\d.]+\d).*/, 'arxiv.org/abs/$1')
    .replace(/\/(index\.html)?$/, '');
}

/** The addresses that a call went to, before and after any redirect. */
function addressesOf(entry: Entry): string[] {
  const final = entry.tool === 'fetch' ? (/^URL: (\S+)/.exec(outputOf(entry))?.[1] ?? '') : '';
  const command = /\b(curl|wget|git clone)\b/.test(commandOf(entry)) ? commandOf(entry) : '';
  return urlsIn(`${field(entry, 'url')} ${final} ${command}`).map(keyOf);
}

function isOpened(entry: Entry): boolean {
  const page = outputOf(entry);
  return succeeded(entry) && !(page.length < 400 && ERROR_PAGE.test(page));
}

/** Each link in the evidence, and whether it was anywhere but in a list of search results. */
function linksSeen({ sources }: Dossier): Map<string, boolean> {
  const seen = new Map<string, boolean>();

  for (const { text, typed, entry } of sources) {
    for (const url of urlsIn(text).slice(0, 5000)) {
      if (!typed.includes(url)) seen.set(keyOf(url), seen.get(keyOf(url)) || entry?.tool !== 'web_search');
    }
  }
  return seen;
}

/** A server's own tool returned the record, so there was no page left to open. */
function isOwnResult(key: string, ledger: Entry[]): boolean {
  return ledger.some(
    (entry) => serverOf(entry) && succeeded(entry) && outputOf(entry).toLowerCase().includes(key),
  );
}

/** DOIs, arXiv numbers, and sources that are given by name. */
function unknownReferences(prose: string, { report, sources, attachments, ledger }: Dossier): string[] {
  const named = report.sources.filter((source) => urlsIn(source).length === 0);
  const references = [...found(prose.replace(URLS, ' '), REFERENCE), ...named].slice(0, MOST_LINKS);
  if (references.length === 0) return [];

  const read = ledger.filter((entry) => succeeded(entry) && entry.effect === 'read').map(inputOf);
  const names = [
    ...attachments.map(({ name }) => baseName(name)),
    ...ledger.filter(succeeded).map(({ tool }) => tool),
  ];
  const known = squeezed([...read, ...ledger.map(commandOf), ...sources.map(({ text }) => text)].join(' '));

  return references.filter(
    (name) => !known.includes(squeezed(name)) && !names.some((file) => name.includes(file)),
  );
}
