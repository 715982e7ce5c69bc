// `/memory`: see and change what the bot remembers here, search this chat's past, or be forgotten.

import type { Redact } from '../../config/secrets.ts';
import { readText } from '../../config/yaml.ts';
import {
  capacityOf,
  type Edit,
  editNotebook,
  type Notebook,
  nameOf,
  notebooks,
  ownNotebook,
  readNotebook,
  replacing,
  sizeOf,
} from '../../memory/notebook.ts';
import { fromText, toText } from '../../memory/notebook-text.ts';
import type { Recall } from '../../memory/recall.ts';
import { Refusal } from '../../outbox/wording.ts';
import { checkMemorable } from '../../review/memorable.ts';
import type { Roster } from '../../roster/roster.ts';
import { getBlob, putBlob } from '../../store/blobs.ts';
import type { Db } from '../../store/schema.ts';
import type { Attachments } from '../attachments.ts';
import { type Decision, notice } from '../decision.ts';
import type { Reader } from '../turn/reader.ts';
import type { Call, Command } from './command.ts';

interface Parts {
  db: Db;
  roster: Roster;
  reader: Reader;
  attachments: Attachments;
  redact: Redact;
  recall: Recall;
}

const USAGE = '[EXPERT] [add TEXT|edit N TEXT|remove N|clear|export|import]';
const VERBS = 'add|edit|remove|delete|clear|export|import|show';
const ARGS = new RegExp(
  `^(?:search\\s+(.+)|(?!(?:search|${VERBS})(?:\\s|$))(\\S+))?\\s*(?:(${VERBS})(?:\\s+(.+))?)?$`,
  'is',
);

export function memoryCommand({ db, roster, reader, attachments, redact, recall }: Parts): Command {
  async function listing(from: Db, book: Notebook, { w }: Call): Promise<string> {
    const notes = await readNotebook(from, book);
    const title = book.expert ? w.memory.ofExpert(roster.title(book.expert, w.language)) : w.memory.ofYou;
    const lines = notes.map(({ text }, at) => `${at + 1}. ${text}`);

    return `${w.memory.heading(title, sizeOf(notes), capacityOf(book))}\n\n${lines.join('\n') || w.memory.empty}`;
  }

  async function overview(call: Call): Promise<Decision> {
    const { message, w } = call;
    const own = ownNotebook(message.origin);
    const experts = (await notebooks(db, message.origin.scope)).flatMap(({ expert }) => expert ?? []);

    const parts = [
      own ? await listing(db, own, call) : w.memory.onlyInDm,
      experts.length > 0 && w.memory.expertsHere(experts),
      w.memory.howTo(`/memory ${USAGE}`),
    ];
    return notice(parts.filter(Boolean).join('\n\n'));
  }

  async function sentText({ message }: Call): Promise<string> {
    const file = (await attachments.fetch(await reader.read(message))).files.at(-1);
    if (!file) throw new Refusal((w) => w.memory.nothingToImport);
    return readText(await getBlob(db, file.hash), file.name);
  }

  async function editsFor(book: Notebook, verb: string, rest: string, call: Call): Promise<Edit[]> {
    const notes = await readNotebook(db, book);
    if (verb === 'clear') return replacing(notes, []);
    if (verb === 'add' && rest) return [{ text: rest }];

    if (verb === 'import') {
      const texts = fromText(rest || (await sentText(call)));
      if (texts.length === 0) throw new Refusal((w) => w.memory.nothingToImport);
      return replacing(notes, texts);
    }

    const [, number, text] = /^(\d+)[.、]?(?:\s+(.+))?$/s.exec(rest) ?? [];
    if (!number || (verb === 'edit') !== Boolean(text))
      throw new Refusal((w) => w.help.usage(`/memory ${USAGE}`));

    const note = notes[Number(number) - 1];
    if (!note) throw new Refusal((w) => w.memory.noEntry(Number(number), notes.length));
    return [{ id: note.id, text }];
  }

  async function exported(book: Notebook, call: Call): Promise<Decision> {
    const bytes = Buffer.from(toText(await readNotebook(db, book)));
    if (bytes.length === 0) return notice(call.w.memory.empty);

    const files = [{ name: nameOf(book), hash: await putBlob(db, bytes), size: bytes.length }];
    return { do: 'notice', text: call.w.memory.exported(nameOf(book)), files };
  }

  return {
    name: 'memory',
    usage: `${USAGE}|search WORDS`,
    args: ARGS,
    prose: /\b(?:add|edit)\s+(.+)$/is,

    async run(call) {
      const {
        message: { origin },
        args: [words, expert, typed = '', rest = ''],
        w,
      } = call;
      const verb = typed.toLowerCase();

      if (words) return notice((await recall(origin.scope, words, w)).join('\n') || w.memory.notFound(words));
      if (!expert && !verb) return overview(call);

      const book = expert
        ? { scope: origin.scope, expert: roster.named(expert).card.id }
        : ownNotebook(origin);
      if (!book) return notice(w.memory.onlyInDm);
      if (!verb || verb === 'show') return notice(await listing(db, book, call));
      if (verb === 'export') return exported(book, call);

      const edits = await editsFor(book, verb, rest, call);
      checkMemorable(edits, redact);

      return {
        do: 'write',
        async write(tx) {
          await editNotebook(tx, book, origin.author, edits);
          return notice(await listing(tx, book, call));
        },
      };
    },
  };
}
