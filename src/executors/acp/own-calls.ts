// Reads what an agent says of its own tool calls, and puts it in the words of the gateway's tools, which review knows.

import { isAbsolute, relative, resolve } from 'node:path';
import type { ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Step } from '../../contracts/executor.ts';
import { clip } from '../../contracts/text.ts';
import type { ToolResult } from '../../contracts/tool.ts';
import { isWithin } from '../../tools/confine.ts';
import { commandLine } from '../../tools/host-pattern.ts';
import { SERVER_NAME } from './tool-server.ts';

const LONGEST_OUTPUT = 4000;

const TOOLS: Partial<Record<ToolKind, string>> = {
  read: 'read_file',
  search: 'search_files',
  edit: 'edit_file',
  delete: 'edit_file',
  move: 'edit_file',
  execute: 'shell',
  fetch: 'fetch',
};

/** Each agent has its own way to name a server's tool. The whole title must fit, since a command is its own title. */
const GATEWAY_TOOL = new RegExp(`^(mcp[._]+)?${SERVER_NAME}([._/]+|: )[\\w-]+$`);
const GATEWAY_TOOL_IN_WORDS = new RegExp(`^[\\w-]+ \\(${SERVER_NAME} MCP Server\\)`);

const withCommand = z.object({ command: z.union([z.string(), z.array(z.string()).transform(commandLine)]) });
const withUrl = z.object({ url: z.string() });
const withData = z.object({ data: z.string() });

/** A call to one of the gateway's tools, which the gateway judges and records when it arrives. */
export function isGatewayCall({ title, kind }: ToolCallUpdate): boolean {
  return GATEWAY_TOOL.test(title ?? '') || (kind !== 'execute' && GATEWAY_TOOL_IN_WORDS.test(title ?? ''));
}

export const changesFiles = ({ kind }: ToolCallUpdate) => TOOLS[kind ?? 'other'] === 'edit_file';
export const commandOf = ({ rawInput }: ToolCallUpdate) => withCommand.safeParse(rawInput).data?.command;
export const urlOf = ({ rawInput }: ToolCallUpdate) => withUrl.safeParse(rawInput).data?.url;

/** Relative for those in the workspace, and absolute for the rest. */
export function pathsOf({ locations, content }: ToolCallUpdate, workspace: string): string[] {
  const paths = [...(locations ?? []), ...(content ?? []).filter((part) => part.type === 'diff')]
    .map(({ path }) => resolve(workspace, path))
    .map((path) => (isWithin(workspace, path) ? relative(workspace, path) || '.' : path));
  return [...new Set(paths)];
}

export function writtenBy(call: ToolCallUpdate, workspace: string): string[] {
  if (!changesFiles(call) || call.status !== 'completed') return [];
  return pathsOf(call, workspace).filter((path) => !isAbsolute(path));
}

export function stepOf(call: ToolCallUpdate, workspace: string): Omit<Step, 'id'> {
  const title = call.title ?? '';
  const tool = TOOLS[call.kind ?? 'other'] ?? 'agent_tool';

  const command = call.kind === 'execute' ? (commandOf(call) ?? title) : undefined;
  if (command) return { tool, input: { command } };

  const url = urlOf(call);
  if (url) return { tool, input: { url } };

  const path = pathsOf(call, workspace).join(' ');
  return path ? { tool, input: { path } } : { tool, input: { title } };
}

/** Codex and Pi send what a command prints piece by piece, and leave it out of the call's end. */
export function printedSoFar({ _meta }: ToolCallUpdate, before = ''): string {
  const piece = withData.safeParse(_meta?.terminal_output_delta ?? _meta?.terminal_output).data?.data ?? '';
  return clip(before + piece, LONGEST_OUTPUT);
}

export function resultOf({ status, content, rawOutput }: ToolCallUpdate, printed: string): ToolResult {
  const shown = (content ?? []).flatMap((part) =>
    part.type === 'content' && part.content.type === 'text' ? part.content.text : [],
  );
  const raw = typeof rawOutput === 'string' ? rawOutput : JSON.stringify(rawOutput ?? undefined);

  return { ok: status === 'completed', text: clip(shown.join('\n') || printed || raw || '', LONGEST_OUTPUT) };
}
