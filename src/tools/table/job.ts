// What the child process is asked to do: load the files, then describe them or run the query.

import Database from 'better-sqlite3';
import { clip, messageOf, oneLine } from '../../contracts/text.ts';
import { describe, outline } from './describe.ts';
import { query } from './query.ts';
import { readSheets } from './sheets.ts';
import { loadTable, type Table } from './tables.ts';

export interface Named {
  /** As the model wrote it. */
  name: string;
  /** Its real place, known to be inside the workspace. */
  path: string;
}

export interface Job {
  files: Named[];
  sql?: string;
  saveAs?: Named;
  megabytes: number;
}

const LONGEST_DESCRIPTION = 20_000;
const LONGEST_NOTES = 5000;

export async function perform({ files, sql, saveAs }: Job): Promise<string> {
  const db = new Database(':memory:');
  db.pragma('temp_store = MEMORY');

  const tables: Table[] = [];
  for (const file of files) await loadFile(db, file, tables);
  db.pragma('query_only = ON');

  if (!sql) return describeAll(db, tables);

  try {
    return (
      query(db, sql, saveAs) +
      notesOn(tables.filter(({ name }) => sql.toLowerCase().includes(name.toLowerCase())))
    );
  } catch (error) {
    throw new Error(`${messageOf(error)}\nThe tables are:\n${outline(tables)}`);
  }
}

async function loadFile(db: Database.Database, file: Named, tables: Table[]): Promise<void> {
  try {
    const sheets = await readSheets(file);
    if (sheets.length === 0) throw new Error('it holds no data');

    for (const sheet of sheets) tables.push(loadTable(db, sheet, tables));
  } catch (error) {
    throw new Error(`${file.name} cannot be read: ${oneLine(messageOf(error), 500)}`);
  }
}

function describeAll(db: Database.Database, tables: Table[]): string {
  const whole = tables.map((table) => describe(db, table) + notesOn([table])).join('\n\n');
  if (whole.length <= LONGEST_DESCRIPTION) return whole;

  const rest =
    "[Cut. For the rest: SELECT name FROM sqlite_schema, and SELECT * FROM pragma_table_info('TABLE').]";
  return `${clip(whole, LONGEST_DESCRIPTION)}\n${rest}`;
}

/** They come with every result, since a model may never ask for the description. */
function notesOn(tables: Table[]): string {
  const lines = tables.flatMap(({ name, notes }) => notes.map((note) => `- ${name}: ${note}`));
  return lines.length > 0 ? `\n\nNotes:\n${clip(lines.join('\n'), LONGEST_NOTES)}` : '';
}
