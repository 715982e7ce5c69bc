// The MCP servers that a file defines. A key written into one is taken out, of the card and of the file.

import type { PackServer } from '../../contracts/expert.ts';
import { anyOf } from '../../contracts/text.ts';
import type { Contents, Sheet } from './contents.ts';
import { type Fields, fieldsOf, itemsOf, textOf, textsOf } from './loose.ts';

/** Gives the value back, or a reference to a secret in its place. */
type Hide = (label: string, value: string) => string;

const SECRET_LABEL = /(key|token|secret|password|passwd|credentials?|authorization|auth|cookie|[_-]pat)$/i;
const SECRET_VALUE = anyOf(/^(sk|pk|ghp|gho|github_pat|xox[abp])[-_][\w-]{12,}$/, /:\/\/[^/:@]+:[^/@]+@/);
const REFERENCE = /\$\{(\w+)(?::-[^}]{0,200})?\}/g;
const PACK_FOLDER = /\$\{?(CLAUDE_PLUGIN_ROOT|HERMES_HOME)\}?/g;
const NOT_SECRET = /^(HOME|PATH|PWD|USER|CLAUDE_\w+|workspaceFolder)$/;

export function serversIn(contents: Contents, { path, fields }: Sheet): Record<string, PackServer> {
  // A plugin's `.mcp.json` may leave out the key above its servers.
  const defined = fields.mcpServers ?? fields.mcp_servers ?? (path.endsWith('mcp.json') ? fields : {});
  const servers = new Map<string, PackServer>();

  for (const [name, value] of itemsOf(defined).flatMap((group) => Object.entries(fieldsOf(group)))) {
    const server = serverOf(fieldsOf(value), hider(contents, path, name));

    if (server) servers.set(name, server);
    else contents.note('bad-server', { file: path }, (w) => w.format.badServer(name));
  }
  return Object.fromEntries(servers);
}

export function secretsIn(server: PackServer): string[] {
  const names = [...JSON.stringify(server).matchAll(REFERENCE)].map(([, name = '']) => name);
  return names.filter((name) => !NOT_SECRET.test(name));
}

function serverOf(fields: Fields, hide: Hide): PackServer | undefined {
  const hideAll = (values: unknown) =>
    Object.fromEntries(
      Object.entries(fieldsOf(values)).map(([key, value]) => [key, hide(key, textOf(value))]),
    );
  const env = hideAll(fields.env);
  const headers = hideAll(fields.headers);

  const url = textOf(fields.url);
  if (url) return { url: hide('url', hideInPairs(url, hide)), headers };

  const words = [...textsOf(fields.command), ...textsOf(fields.args)];
  const [program, ...rest] = words.map((word, index) => {
    const flag = words[index - 1]?.match(/^--?([\w-]+)$/)?.[1];
    return hide(flag ?? 'argument', hideInPairs(word, hide));
  });
  return program ? { command: [program, ...rest], env } : undefined;
}

/** As in `?key=…`, `--token=…` and `Authorization: Bearer …`. */
function hideInPairs(text: string, hide: Hide): string {
  return text.replace(
    /(\w[\w-]{0,40})(=|: )([^&]+)/g,
    (_, label: string, sign: string, value: string) => label + sign + hide(label, value),
  );
}

function hider(contents: Contents, file: string, server: string): Hide {
  return (label, written) => {
    // An argument that begins with `./` is a file of the pack.
    const value = written.replace(PACK_FOLDER, '.').replace(/^\$(\w+)$/, '${$1}');
    const literal = value.replace(/^(Bearer|Basic|Token) /i, '');

    const isKey = SECRET_VALUE.test(literal) || (SECRET_LABEL.test(label) && literal.length >= 6);
    if (!isKey || literal.includes('${') || literal.startsWith('./'))
      return value.replace(REFERENCE, '${$1}');

    const name = (/^[A-Z][A-Z\d_]+$/.test(label) ? label : `${server}_${label}`)
      .toUpperCase()
      .replace(/\W/g, '_');
    const reference = () => `\${${name}}`;

    contents.write(file, contents.text(file).replaceAll(literal, reference));
    contents.note('literal-key', { file }, (w) => w.format.literalKey(name));
    return value.replace(literal, reference);
  };
}
