// `skillmoe memory`: the operator's view of every notebook.

import { spawnSync } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Core } from '../app/core.ts';
import { forgetPerson } from '../chat/memory/forget.ts';
import { readText } from '../config/yaml.ts';
import { OPERATOR } from '../contracts/task.ts';
import { dayOf, messageOf } from '../contracts/text.ts';
import {
  capacityOf,
  type Edit,
  editNotebook,
  type Note,
  type Notebook,
  nameOf,
  notebooks,
  readNotebook,
  replacing,
  sizeOf,
} from '../memory/notebook.ts';
import { fromText, toText } from '../memory/notebook-text.ts';
import { search } from '../memory/search.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import { checkMemorable } from '../review/memorable.ts';
import { Failure, printJson, printTable } from './output.ts';
import { withCore } from './setting.ts';

interface Options {
  user?: string;
  expert?: string;
  scope?: string;
  json?: boolean;
}

const MOST_FOUND = 20;

export function list({ json }: Options) {
  return withCore(async ({ store: { db } }) => {
    const all = [];
    for (const book of await notebooks(db)) all.push(summaryOf(book, await readNotebook(db, book)));

    if (json) printJson({ notebooks: all });
    else
      printTable(
        all.map(({ name, scope, expert, size, capacity }) => [
          name,
          scope,
          expert ?? '',
          `${size}/${capacity}`,
        ]),
      );
  });
}

export const show = (options: Options) => change(options, () => []);
export const add = (words: string[], options: Options) => change(options, () => [{ text: words.join(' ') }]);
export const clear = (options: Options) => change(options, (notes) => replacing(notes, []));

export function remove(number: number, options: Options) {
  return change(options, (notes) => {
    const note = notes[number - 1];
    if (!note) throw new Refusal((w) => w.memory.noEntry(number, notes.length));
    return [{ id: note.id }];
  });
}

export function exportTo(file: string | undefined, options: Options) {
  if (!file) return show(options);

  return withCore(async (core) => {
    await writeFile(file, toText(await readNotebook(core.store.db, notebookOf(core, options))), {
      mode: 0o600,
    });
    if (options.json) printJson({ file });
  });
}

export function importFrom(file: string, options: Options) {
  return change(options, async (notes) => {
    const texts = fromText(readText(await (file === '-' ? buffer(process.stdin) : readFile(file)), file));
    if (texts.length === 0)
      throw new Failure(`${file} has no entry. \`skillmoe memory clear\` empties a notebook.`);
    return replacing(notes, texts);
  });
}

export function edit(options: Options) {
  return withCore(async (core, { home }) => {
    const book = notebookOf(core, options);
    const notes = await readNotebook(core.store.db, book);
    const folder = await mkdtemp(join(home.root, 'edit-'));
    const file = join(folder, nameOf(book));
    await writeFile(file, toText(notes));

    // By custom, the variable may hold arguments too.
    const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
    const { status } = spawnSync('/bin/sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio: 'inherit' });

    try {
      if (status !== 0) throw new Failure(`${editor} ended with ${status}, so nothing was saved.`);
      await save(core, book, replacing(notes, fromText(readText(await readFile(file), file))), options);
    } catch (error) {
      throw new Failure(`${messageOf(error)}\nYour text is in ${file}.`);
    }
    await rm(folder, { recursive: true });
  });
}

export function find(words: string[], { scope = OPERATOR.scope, json }: Options) {
  return withCore(async ({ store }, { config }) => {
    const found = await search(store, subject(scope), words.join(' '), MOST_FOUND);

    if (json) printJson({ found });
    else
      printTable(
        found.map(({ at, kind, task, excerpt }) => [
          dayOf(at, config.timezone),
          task ? `#${task} ${kind}` : kind,
          excerpt,
        ]),
      );
  });
}

export function forget(person: string, { json }: Options) {
  return withCore(async (core, { home, config, language }) => {
    const counts = await forgetPerson({ ...core, home, timeZone: config.timezone }, subject(person));

    if (json) printJson(counts);
    else console.log(WORDS[language].memory.forgotten(counts));
  });
}

function change(options: Options, editsOf: (notes: Note[]) => Edit[] | Promise<Edit[]>) {
  return withCore(async (core) => {
    const book = notebookOf(core, options);
    await save(core, book, await editsOf(await readNotebook(core.store.db, book)), options);
  });
}

async function save(
  { store, redact }: Core,
  book: Notebook,
  edits: Edit[],
  { json }: Options,
): Promise<void> {
  checkMemorable(edits, redact);
  if (edits.length > 0)
    await store.transaction((tx) => editNotebook(tx, book, OPERATOR.author, edits), book.scope);

  const notes = await readNotebook(store.db, book);
  if (json) printJson(summaryOf(book, notes));
  else process.stdout.write(toText(notes));
}

function notebookOf({ roster }: Core, { user, expert, scope }: Options): Notebook {
  if (expert ? user : scope)
    throw new Failure('Give --user for a person, or --expert and --scope for an expert.');
  if (!expert) return { scope: subject(user ?? OPERATOR.author) };

  return { scope: subject(scope ?? OPERATOR.scope), expert: roster.named(expert).card.id };
}

function subject(given: string): string {
  if (!/^[a-z]+:\S+$/.test(given)) throw new Failure(`${given}: expected PLATFORM:ID, such as slack:U123.`);
  return given;
}

function summaryOf(book: Notebook, notes: Note[]) {
  const { scope, expert = null } = book;
  const entries = notes.map(({ text }) => text);
  return { name: nameOf(book), scope, expert, size: sizeOf(notes), capacity: capacityOf(book), entries };
}
