// The steps of a scripted expert. Each is expected to succeed, unless it is wrapped in `fails`.

export const use = (tool, input = {}) => ({ tool, input, ok: true });
export const fails = (step) => ({ ...step, ok: false });

export const read = (path) => use('read_file', { path });
export const write = (path, content) => use('write_file', { path, content });
export const edit = (path, old, replacement) => use('edit_file', { path, old, new: replacement });
export const sh = (command) => use('shell', { command });
export const search = (query) => use('web_search', { query });
export const query = (file, sql) => use('query_table', { files: [file], sql });

/** Only a page of the loopback site can be opened. */
export const open = (path) => use('fetch', { url: `{site}${path}` });
