// The loopback Feishu with one Bitable, some documents and a wiki.

import { Feishu } from './feishu.js';

const ok = (data) => Response.json({ code: 0, msg: 'success', data });
const no = (code, msg, status = 200) => Response.json({ code, msg }, { status });

const BASE = 'bascnNotes000001';
const TABLE = `/open-apis/bitable/v1/apps/${BASE}/tables/tblNotes/records`;
const UUID_4 = /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/;

export class FeishuDrive extends Feishu {
  tableUrl = `https://acme.feishu.cn/base/${BASE}?table=tblNotes&view=vew1`;
  columns = ['内容', 'Scope', 'Author'];
  rows = [];
  /** By token. The app may read only those that are `shared`. */
  documents = {};
  wiki = { wikcnTable000001: { obj_type: 'bitable', obj_token: BASE, shared: true } };
  hasScopes = true;
  /** 'edit', 'none', or 'blind', as under advanced permissions: writes are taken and reads find nothing. */
  tableAccess = 'edit';
  #tokens = new Set();
  #writing = false;
  #count = 0;

  get config() {
    return { feishu: { ...super.config.feishu, bitable: { url: this.tableUrl, fields: { text: '内容' } } } };
  }

  addRow(fields) {
    const row = { record_id: `rec${++this.#count}`, created_time: Date.now(), fields };
    this.rows.push(row);
    return row;
  }

  route(request) {
    const { pathname, searchParams: query } = new URL(request.url);
    const line = `${request.method} ${pathname.replace(TABLE, '@')}`;

    const [name, pattern, handle] =
      [
        ['search rows', /^POST @\/search$/, (body) => this.#search(body, query)],
        ['get rows', /^POST @\/batch_get$/, (body) => this.#get(body)],
        ['delete rows', /^POST @\/batch_delete$/, (body) => this.#write(() => this.#delete(body))],
        ['create row', /^POST @$/, (body) => this.#write(() => this.#create(body, query))],
        ['update row', /^PUT @\/(\w+)$/, (body, id) => this.#write(() => this.#update(body, id))],
        ['wiki', /^GET \/open-apis\/wiki\/v2\/spaces\/get_node$/, () => this.#node(query.get('token'))],
        [
          'document',
          /^GET \/open-apis\/docx\/v1\/documents\/(\w+)\/raw_content$/,
          (_, id) => this.#document(id),
        ],
      ].find(([, pattern]) => pattern.test(line)) ?? [];
    if (!name) return super.route(request);

    const run = async () => {
      if (request.headers.get('authorization') !== `Bearer ${this.token}`)
        return no(99991663, 'invalid token', 400);

      const scope = { wiki: 'wiki:wiki:readonly', document: 'docx:document:readonly' }[name] ?? 'bitable:app';
      if (!this.hasScopes || !this.grants(scope))
        return no(99991672, 'Access denied. One of the following scopes is required', 400);
      if (line.includes('@') && this.tableAccess === 'none') return no(91403, 'Forbidden', 403);

      return handle(request.method === 'GET' ? undefined : await request.json(), pattern.exec(line)[1]);
    };
    return { name, run };
  }

  get #visible() {
    return this.tableAccess === 'blind' ? [] : this.rows;
  }

  #search({ filter, automatic_fields }, query) {
    const size = Number(query.get('page_size') ?? 20);
    if (size > 500) this.violate('a page holds 500 rows at most');
    if (filter.conditions.some(({ field_name }) => !this.columns.includes(field_name)))
      return no(1254018, 'InvalidFilter');

    const holds = (row) => (each) => each.operator === 'is' && row.fields[each.field_name] === each.value[0];
    const found = this.#visible.filter((row) =>
      filter.conditions[filter.conjunction === 'or' ? 'some' : 'every'](holds(row)),
    );
    const from = Number(query.get('page_token')?.replace('page', '') ?? 0);
    const has_more = from + size < found.length;

    const items = found.slice(from, from + size).map((row) => asRead(row, automatic_fields));
    return ok({
      items,
      has_more,
      total: found.length,
      ...(has_more && { page_token: `page${from + size}` }),
    });
  }

  #get({ record_ids }) {
    if (record_ids.length > 100) this.violate('100 rows can be read at once');
    const records = this.#visible.filter(({ record_id }) => record_ids.includes(record_id));
    return ok({ records: records.map((row) => asRead(row)) });
  }

  async #write(change) {
    if (this.#writing) {
      this.violate('two writes to one table at once');
      return no(1254291, 'Write conflict');
    }

    this.#writing = true;
    await new Promise((resolve) => setImmediate(resolve));
    this.#writing = false;
    return change();
  }

  #create({ fields }, query) {
    const token = query.get('client_token');
    if (!UUID_4.test(token)) this.violate(`client_token ${token} is no UUID of version 4`);
    if (this.#tokens.has(token)) return no(1255006, 'Client token conflict', 400);

    const fault = this.#faultIn(fields);
    if (fault) return fault;

    this.#tokens.add(token);
    return ok({ record: this.addRow(fields) });
  }

  #update({ fields }, id) {
    const row = this.rows.find(({ record_id }) => record_id === id);
    if (!row) return no(1254043, 'RecordIdNotFound');
    if (Object.entries(fields).every(([name, value]) => row.fields[name] === value))
      return no(1254608, 'ReqRecommited', 403);

    return (
      this.#faultIn(fields) ?? ok({ record: Object.assign(row, { fields: { ...row.fields, ...fields } }) })
    );
  }

  #delete({ records }) {
    if (records.length > 500) this.violate('500 rows can be deleted at once');
    if (records.some((id) => !this.rows.some((row) => row.record_id === id)))
      return no(1254043, 'RecordIdNotFound');

    this.rows = this.rows.filter(({ record_id }) => !records.includes(record_id));
    return ok({ records: records.map((record_id) => ({ record_id, deleted: true })) });
  }

  #faultIn(fields) {
    if (Object.keys(fields).some((name) => !this.columns.includes(name)))
      return no(1254045, 'FieldNameNotFound');
    return Object.values(fields).some((value) => typeof value !== 'string')
      ? no(1254060, 'TextFieldConvFail')
      : undefined;
  }

  #node(token) {
    const { shared, ...node } = this.wiki[token] ?? {};
    if (!node.obj_type) return no(131005, 'not found', 400);
    return shared ? ok({ node }) : no(131006, 'permission denied', 400);
  }

  #document(token) {
    const { content, shared } = this.documents[token] ?? {};
    if (!content) return no(1770002, 'not found', 404);
    return shared ? ok({ content }) : no(1770032, 'forbidden', 403);
  }
}

/** Text is read in pieces, such as a link and the words around it. */
function asRead({ record_id, created_time, fields }, withTimes) {
  const pieces = (text) =>
    text.split(/(https:\S+)/).map((text, at) => ({ type: at % 2 ? 'url' : 'text', text }));
  const read = Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, pieces(text)]));
  return { record_id, fields: read, ...(withTimes && { created_time }) };
}
