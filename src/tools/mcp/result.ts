// The one place where a server's result becomes text. What cannot be shown is saved in the workspace, and named.

import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { clip, messageOf } from '../../contracts/text.ts';
import type { ToolResult } from '../../contracts/tool.ts';
import { confine } from '../confine.ts';
import { errorIn } from '../dressed-error.ts';

/** Saves a file, and says where. */
type Save = (content: string | Buffer, extension: string) => Promise<string>;

const LONGEST_RESULT = 16_000;
const MOST_FILES = 20;

const EXTENSIONS = new Map([
  ['text/plain', 'txt'],
  ['text/markdown', 'md'],
  ['audio/mpeg', 'mp3'],
  ['image/svg+xml', 'svg'],
  ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'xlsx'],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', 'docx'],
]);

export async function resultOf(result: CallToolResult, tool: string, workspace: string): Promise<ToolResult> {
  const save: Save = (content, extension) => saveIn(workspace, tool, content, extension);
  const whole = await wholeText(result, save);
  const ok = !result.isError && !errorIn(whole);

  if (!whole)
    return { ok, text: ok ? 'It succeeded, and returned nothing.' : 'It failed, and gave no reason.' };
  if (whole.length <= LONGEST_RESULT) return { ok, text: whole };

  const rest = `[This is the start of ${whole.length} characters. The whole: ${await save(whole, 'txt')}]`;
  return { ok, text: `${clip(whole, LONGEST_RESULT)}\n${rest}` };
}

async function wholeText({ content, structuredContent }: CallToolResult, save: Save): Promise<string> {
  let files = 0;
  const saveFew: Save = async (...file) =>
    ++files > MOST_FILES ? 'not saved, as one of too many' : save(...file);
  const parts = await Promise.all(content.map((block) => textOf(block, saveFew)));

  // A server should repeat its structured result as text, but some give only a remark there.
  const repeated = content.some((block) => block.type === 'text' && /^\s*[[{]/.test(block.text));
  if (structuredContent !== undefined && !repeated && !isWrapped(structuredContent, parts)) {
    parts.push(JSON.stringify(structuredContent));
  }
  return parts.join('\n').trim();
}

/** Such as `{"result": "the same text"}`. */
function isWrapped(structured: unknown, parts: string[]): boolean {
  const values = Object.values(structured ?? {});
  return values.length === 1 && parts.includes(String(values[0]));
}

async function textOf(block: ContentBlock, save: Save): Promise<string> {
  if (block.type === 'text') return block.text;
  if (block.type === 'image' || block.type === 'audio') return binary(block.data, block.mimeType, save);

  if (block.type === 'resource_link') {
    return `[Link: ${[block.name, block.uri, block.description].filter(Boolean).join(', ')}]`;
  }

  const { resource } = block;
  const body = 'text' in resource ? resource.text : await binary(resource.blob, resource.mimeType, save);
  return `[Resource: ${resource.uri}]\n${body}`;
}

async function binary(base64: string, type: string | undefined, save: Save): Promise<string> {
  const bytes = Buffer.from(base64, 'base64');
  const extension = EXTENSIONS.get(type ?? '') ?? type?.match(/\/([a-z\d]{1,5})$/)?.[1] ?? 'bin';
  return `[${type ?? 'Binary data'}, ${bytes.length} bytes: ${await save(bytes, extension)}]`;
}

/**
 * The server is still running, and could swap any folder of the workspace for a link between a check and a write.
 * So the file is a new one, in no folder. A failure here must not make a call that took effect look failed.
 */
async function saveIn(
  workspace: string,
  tool: string,
  content: string | Buffer,
  extension: string,
): Promise<string> {
  const name = `${tool}-${randomBytes(4).toString('hex')}.${extension}`;

  try {
    await writeFile(await confine(workspace, name), content, { flag: 'wx' });
    return `saved in the workspace as ${name}`;
  } catch (error) {
    return `not saved (${messageOf(error)})`;
  }
}
