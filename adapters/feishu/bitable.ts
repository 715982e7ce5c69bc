// Notes as the rows of a Bitable. Each write is read back, since a table with advanced permissions may take a row and
// never show it again.

import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@larksuiteoapi/node-sdk';
import { z } from 'zod';
import type { BitableConfig, FeishuConfig } from '../../src/contracts/config.ts';
import type { Note, Shelf } from '../../src/contracts/knowledge.ts';
import { FeishuApi } from './api.ts';
import { nodeOf } from './documents.ts';
import { explain, is, isRefusal, restMs } from './errors.ts';

type Column = keyof BitableConfig['fields'];
type Row = Note & { scope: string };
type Path = { app_token: string; table_id: string };

/** Whoever edits the table can publish a row to every chat with this as its scope. */
const EVERY_CHAT = '*';
const PAGE = 500;
const TRIES = 4;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 10_000;

/** Text is written as a string, and comes back in pieces. */
const cell = z
  .union([
    z.string(),
    z.array(z.object({ text: z.string() })).transform((pieces) => pieces.map(({ text }) => text).join('')),
  ])
  .catch('');

export class Bitable implements Shelf {
  private readonly api: FeishuApi;
  private path?: Path;
  /** A table takes one write at a time. */
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    app: FeishuConfig,
    private readonly config: BitableConfig,
  ) {
    this.api = new FeishuApi(app, () => {});
  }

  add({ scope, author }: { scope: string; author: string }, key: string, text: string): Promise<void> {
    const { fields: names } = this.config;
    const fields = { [names.text]: text, [names.scope]: scope, [names.author]: author };
    const params = { client_token: uuidOf([key, scope, text].join('\n')) };

    // Feishu forgets a token after a while, so the row is looked for as well.
    const isThere = async () => (await this.rowsWith('scope', [scope])).some((row) => row.text === text);

    return this.write(async () => {
      if (await isThere()) return;

      const created = await this.call(({ bitable }, path) =>
        bitable.appTableRecord.create({ path, params, data: { fields } }).catch(unlessDone),
      );
      const id = created?.data?.record?.record_id;
      if (!(id ? (await this.row(id))?.text === text : await isThere())) throw new Error(UNSEEN);
    });
  }

  async notesOf(scope: string): Promise<Note[]> {
    const rows = await this.rowsWith('scope', [scope, EVERY_CHAT]);
    return rows.filter((row) => row.text && [scope, EVERY_CHAT].includes(row.scope));
  }

  update(scope: string, record_id: string, text: string): Promise<boolean> {
    const data = { fields: { [this.config.fields.text]: text } };

    return this.write(async () => {
      if ((await this.row(record_id))?.scope !== scope) return false;

      await this.call(({ bitable }, path) =>
        bitable.appTableRecord.update({ path: { ...path, record_id }, data }).catch(unlessDone),
      );
      if ((await this.row(record_id))?.text !== text) throw new Error(UNSEEN);
      return true;
    });
  }

  remove(scope: string, id: string): Promise<boolean> {
    return this.write(async () => {
      if ((await this.row(id))?.scope !== scope) return false;

      await this.delete([id]);
      if (await this.row(id)) throw new Error('The row is still in the table.');
      return true;
    });
  }

  removeAllBy(author: string): Promise<number> {
    return this.write(async () => {
      const ids = (await this.rowsWith('author', [author])).map(({ id }) => id);
      for (let at = 0; at < ids.length; at += PAGE) await this.delete(ids.slice(at, at + PAGE));

      if (ids.length > 0 && (await this.rowsWith('author', [author])).length > 0)
        throw new Error('Some rows are still in the table.');
      return ids.length;
    });
  }

  private async rowsWith(column: Column, values: string[]): Promise<Row[]> {
    const field_name = this.config.fields[column];
    const conditions = values.map((value) => ({ field_name, operator: 'is' as const, value: [value] }));
    const data = { automatic_fields: true, filter: { conjunction: 'or' as const, conditions } };

    const rows: Row[] = [];
    let page_token: string | undefined;

    do {
      const params = { page_size: PAGE, page_token };
      const page = (
        await this.call(({ bitable }, path) => bitable.appTableRecord.search({ path, params, data }))
      ).data;

      rows.push(...(page?.items ?? []).map((record) => this.rowOf(record)));
      page_token = page?.has_more ? page.page_token : undefined;
    } while (page_token);
    return rows;
  }

  private async row(id: string): Promise<Row | undefined> {
    if (!/^rec\w+$/.test(id)) return undefined;

    const data = { record_ids: [id] };
    const found = await this.call(({ bitable }, path) => bitable.appTableRecord.batchGet({ path, data }));
    return found.data?.records?.map((record) => this.rowOf(record))[0];
  }

  private async delete(records: string[]): Promise<void> {
    await this.call(({ bitable }, path) =>
      bitable.appTableRecord.batchDelete({ path, data: { records } }).catch(unlessDone),
    );
  }

  private rowOf(record: { record_id?: string; created_time?: number; fields: Record<string, unknown> }): Row {
    const read = (column: Column) => cell.parse(record.fields[this.config.fields[column]]).trim();
    return {
      id: record.record_id ?? '',
      text: read('text'),
      scope: read('scope'),
      at: record.created_time ?? 0,
    };
  }

  private write<T>(work: () => Promise<T>): Promise<T> {
    const done = this.writing.then(work);
    this.writing = done.catch(() => {});
    return done;
  }

  /** Every call is safe to repeat, so one whose fate is unknown is simply made again. */
  private async call<T>(request: (client: Client, path: Path) => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        const path = this.path ?? (await this.locate());
        return await this.api.call((client) => request(client, path));
      } catch (error) {
        const waitMs = restMs(error) || FIRST_RETRY_MS * 2 ** (tries - 1);
        const isHopeless = isRefusal(error) || waitMs > LONGEST_RETRY_MS;
        if (isHopeless || tries === TRIES) throw new Error(explain(error));
        await sleep(waitMs);
      }
    }
  }

  /** A base inside a wiki has a token of its own, which its address does not show. */
  private async locate(): Promise<Path> {
    const { pathname, searchParams } = new URL(this.config.url);
    const [, kind, token = ''] = pathname.split('/');

    const app_token = kind === 'wiki' ? (await nodeOf(this.api, token)).token : token;
    this.path = { app_token, table_id: searchParams.get('table') ?? '' };
    return this.path;
  }
}

const UNSEEN =
  'The row does not read back as it was written. If the table has advanced permissions, let the app manage it.';

/** The repeat of a write whose answer was lost is refused. Reading back then shows whether the first one worked. */
function unlessDone(error: unknown): undefined {
  if (!is(error, 'repeated') && !is(error, 'rowGone')) throw error;
}

/** Feishu takes only the shape of a random one. */
function uuidOf(text: string): string {
  const hex = createHash('sha256').update(text).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}
