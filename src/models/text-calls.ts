// Reads the tool calls that a model wrote as text, in the form that it was trained on.

import { z } from 'zod';
import { tryJson } from '../contracts/text.ts';
import { PREFIX, part } from './markup.ts';

/** `input` is a string where the arguments are JSON that is yet to be parsed. */
interface WrittenCall {
  tool: string;
  input: unknown;
}

/** Each has the tool's name, then its arguments. */
const CALLS = [
  // Anthropic, MiniMax and DeepSeek's DSML
  new RegExp(`<${PREFIX}invoke name=["']([^"']+)["']\\s*>([\\s\\S]*?)</${PREFIX}invoke>`, 'g'),
  // Qwen's coder models, and Llama
  /<function=([^>]+)>(.*?)<\/function>/gs,
  // DeepSeek V3 and R1, then V3.1
  /call▁begin[|｜]>function<[|｜]tool▁sep[|｜]>(\S+)\s*```(?:json)?(.*?)```\s*<[|｜]tool▁call▁end/gs,
  /call▁begin[|｜]>([^<]+)<[|｜]tool▁sep[|｜]>(.*?)<[|｜]tool▁call▁end/gs,
  // Kimi
  /call_begin\|>\s*(?:functions\.)?([\w-]+)[^<]*<\|tool_call_argument_begin\|>(.*?)<\|tool_call_end/gs,
  // GLM
  /<tool_call>\s*([\w.-]+)\s*((?:<arg_key>|\{).*?)?<\/tool_call>/gs,
];

const PARAMETERS = [
  new RegExp(`<${PREFIX}parameter name=["']([^"']+)["'][^>]*>([\\s\\S]*?)</${PREFIX}parameter>`, 'g'),
  /<parameter=([^>]+)>\n?(.*?)\n?<\/parameter>/gs,
  /<arg_key>(.*?)<\/arg_key>\s*<arg_value>(.*?)<\/arg_value>/gs,
];

/** Strict, since much ordinary JSON has a `name`. */
const jsonCall = z
  .strictObject({
    id: z.string().optional(),
    type: z.literal('function').optional(),
    name: z.string(),
    arguments: z.unknown().optional(),
    parameters: z.unknown().optional(),
  })
  .transform((call): WrittenCall => ({ tool: call.name, input: call.arguments ?? call.parameters ?? {} }));

/** The calls in one piece of markup. None where it cannot be read. */
export function callsInMarkup(markup: string): WrittenCall[] {
  // Qwen and Hermes put JSON between the tags. It goes first, since its strings may quote any other form.
  const json = callsInJson(markup.replace(/^<[^>]*>\s*(```\w*)?|(```)?\s*(<\/[^>]*>)?$/g, ''));
  if (json.length > 0) return json;

  return firstForm(CALLS, markup).map(([, tool = '', body = '']) => {
    const pairs = body.trim().startsWith('{') ? [] : firstForm(PARAMETERS, body);
    const input = Object.fromEntries(pairs.map(([, key, value]) => [key, value]));
    return { tool: tool.trim(), input: pairs.length > 0 ? input : body.trim() || {} };
  });
}

/** Calls that end a reply as bare JSON or in a code fence. They may be mere data, so each must name a tool. */
export function closingCalls(text: string, tools: string[]): { before: string; calls: WrittenCall[] } {
  for (const { index } of text.matchAll(/^(```|[[{])/gm)) {
    const tail = text.slice(index).replace(/^(```\w*|\[TOOL_CALLS\])\s*|```$/g, '');
    const tagged = tail.startsWith('<') ? part(tail, true) : undefined;
    const calls = tagged?.visible === '' ? tagged.calls.flatMap(callsInMarkup) : callsInJson(tail);

    if (calls.length > 0 && calls.every(({ tool }) => tools.includes(tool))) {
      return { before: text.slice(0, index).trim(), calls };
    }
  }
  return { before: text, calls: [] };
}

function callsInJson(text: string): WrittenCall[] {
  return jsonCall.array().safeParse([tryJson(text)].flat()).data ?? [];
}

function firstForm(forms: RegExp[], text: string): RegExpExecArray[] {
  return forms.map((form) => [...text.matchAll(form)]).find((found) => found.length > 0) ?? [];
}
