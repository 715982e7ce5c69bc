// Tools for a model or a server that takes none: the list, the calls and the results all go as text.

import type { ModelMessage, UserContent } from 'ai';
import { schemaOf } from './arguments.ts';
import { callsIn, resultsIn, said, textIn } from './messages.ts';
import type { Prompt } from './provider.ts';

const HOW_TO_CALL = `# Tools

To call a tool, write this and end your reply. Its result comes in the next message.
<tool_call>{"name": "the_tool", "arguments": {"an_argument": "its value"}}</tool_call>

If you need no tool, answer in plain text. The tools are:`;

export function toolsAsText({ system, messages, tools = [] }: Prompt): Prompt {
  const list = tools.map(
    (tool) => `- ${tool.name}: ${tool.description} Arguments: ${JSON.stringify(schemaOf(tool))}`,
  );

  return {
    system: list.length > 0 ? `${system}\n\n${HOW_TO_CALL}\n${list.join('\n')}` : system,
    messages: alternate(messages.map(asText)),
  };
}

function asText(message: ModelMessage): ModelMessage {
  if (message.role === 'tool') {
    const results = resultsIn(message).map(
      ({ toolName, output }) =>
        `<tool_response name="${toolName}">\n${'value' in output && typeof output.value === 'string' ? output.value : JSON.stringify(output)}\n</tool_response>`,
    );
    return said(results.join('\n'));
  }
  if (message.role !== 'assistant') return message;

  const calls = callsIn(message).map(
    ({ toolName, input }) => `<tool_call>${JSON.stringify({ name: toolName, arguments: input })}</tool_call>`,
  );
  return { role: 'assistant', content: [textIn(message), ...calls].join('\n').trim() };
}

/** The chat templates that lack tools also tend to refuse two user messages in a row. */
function alternate(messages: ModelMessage[]): ModelMessage[] {
  const joined: ModelMessage[] = [];

  for (const message of messages) {
    const last = joined.at(-1);
    if (last?.role === 'user' && message.role === 'user') {
      joined[joined.length - 1] = { role: 'user', content: join(last.content, message.content) };
    } else joined.push(message);
  }
  return joined;
}

function join(first: UserContent, second: UserContent): UserContent {
  if (typeof first === 'string' && typeof second === 'string') return `${first}\n\n${second}`;
  return [first, second].flatMap(
    (text): Exclude<UserContent, string> => (typeof text === 'string' ? [{ type: 'text', text }] : text),
  );
}
