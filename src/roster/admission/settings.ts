// Masks secrets that only their key gives away. It edits text in place, so that comments and layout survive.

import { anyOf } from '../../contracts/text.ts';

const CONFIG_FILE = /\.(json[c5]?|ya?ml|toml|ini|cfg|conf|properties|env)(\.(example|sample|template))?$/i;
/** Here a key such as `password` names a dependency, a label or a type. */
const NOT_SETTINGS = anyOf(/(^|\/)package(-lock)?\.json$/, /(^|\/)(locales?|i18n)\//, /schema\.\w+$/);

const SECRET_KEY = anyOf(
  /pass(word|wd|phrase)$/,
  /(^|[_.-])(pass|pwd)$/,
  /secret$/,
  /(?<!(max|bos|eos|pad|unk|page|next)_?)token$/,
  /(api|app|access|secret|private|encrypt|signing|aes)[_-]?key$/,
  /^authorization$/,
);
const PLACEHOLDER = anyOf(
  /^(|true|false|null|none|~|string|required|optional)$/,
  /\$\{|\{\{|^\$[a-z_]+$/,
  /^(bearer )?(<.*>|\[.*\]|\{\w+\}|%\w+%)$/,
  /(^|[ _-])your[ _-]/,
  /xxx|\*{3}|\.{3}|change.?me|placeholder/,
);
const VARIABLE_NAME = /^[A-Z]+(_[A-Z]+)+$/;

const KEY = /(?<![\w.-])([\w.-]{1,80})["']?[ \t]{0,20}[:=][ \t]{0,20}/.source;
const QUOTED = /"(?:[^"\\\n]|\\.){0,4000}"|'(?:[^'\n]|''){0,4000}'(?!')/.source;
/** It does not begin a YAML block, tag, anchor or collection, and it stops before a comment. */
const BARE = /[^\s"'|>!&*[{#](?:[^ \t\r\n]| (?! {0,40}#)){0,4000}/.source;

/** Each captures what stands before the value, the key, and the value. */
const ENTRIES = [
  `(${KEY})(${QUOTED})`,
  `([{,][ \\t]?["']?${KEY})([\\w+/=@.-]{1,4000})(?= ?[,}])`,
  `(^[ \\t#-]{0,80}(?:export )?${KEY})(${BARE})`,
  `(^[ \\t]{0,80}"${KEY})(\\d+)`,
].map((source) => new RegExp(source, 'gm'));

export function withoutSecretSettings(path: string, text: string): string {
  if (!CONFIG_FILE.test(path) || NOT_SETTINGS.test(path)) return text;
  return ENTRIES.reduce((rest, shape) => rest.replace(shape, maskedEntry), text);
}

function maskedEntry(entry: string, head: string, key: string, value: string): string {
  const inner = value.trim().replace(/^["']|["']$/g, '');
  const isSecret = SECRET_KEY.test(key) && !PLACEHOLDER.test(inner) && !VARIABLE_NAME.test(inner);

  // Bare stars would be an alias in YAML, and an error in JSON and TOML.
  return isSecret ? `${head}"***"` : entry;
}
