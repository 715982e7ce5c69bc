// What model providers refuse, in their own words. Each rule gives the refusal, or nothing.

const isJsonObject = (text) => {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
};

const tokensIn = (body) => Math.ceil(Buffer.byteLength(JSON.stringify([body.system, body.messages])) / 4);

export function openAiRefusal(body, { window, textOnly, noTools, reasoning }) {
  if (noTools && (body.tools || body.messages.some(({ role }) => role === 'tool'))) {
    return `${body.model} does not support tools`;
  }
  if (tokensIn(body) > window) {
    return `This model's maximum context length is ${window} tokens. However, your messages resulted in ${tokensIn(body)} tokens.`;
  }

  let open = [];
  for (const [index, message] of body.messages.entries()) {
    const { role, content, tool_calls: calls = [], reasoning_content: thought } = message;

    if (role === 'tool') {
      if (!open.includes(message.tool_call_id)) {
        return "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'";
      }
      open = open.filter((id) => id !== message.tool_call_id);
      continue;
    }
    if (open.length > 0) break;
    open = calls.map(({ id }) => id);

    if (!content?.length && calls.length === 0) return 'Invalid message: content or tool_calls must be set';
    if (open.some((id) => id.length > 40)) return "Invalid 'tool_calls[0].id': string too long";
    if (calls.some((call) => !isJsonObject(call.function.arguments))) {
      return 'The "function.arguments" parameter must be in JSON format.';
    }
    if (textOnly && Array.isArray(content)) return 'unknown variant `image_url`, expected `text`';
    if (noTools && role === body.messages[index - 1]?.role) return 'Conversation roles must alternate';
    if (reasoning === 'refused' && thought) return "property 'reasoning_content' is unsupported";
    if (reasoning === 'required' && calls.length > 0 && !thought) {
      return 'The `reasoning_content` in the thinking mode must be passed back to the API.';
    }
  }
  if (open.length > 0) return "An assistant message with 'tool_calls' must be followed by tool messages";
}

export function anthropicRefusal(body, { window }) {
  if (tokensIn(body) > window) return `prompt is too long: ${tokensIn(body)} tokens > ${window} maximum`;

  const used = new Set();
  let open = [];
  for (const { content } of body.messages) {
    const results = content.filter(({ type }) => type === 'tool_result').map((block) => block.tool_use_id);
    if (String(results.sort()) !== String(open.sort())) return 'each `tool_use` must have one `tool_result`';
    if (content.length === 0) return 'all messages must have non-empty content';

    open = [];
    for (const block of content) {
      if (block.type === 'text' && !block.text.trim()) return 'text content blocks must be non-empty';
      if (block.type === 'thinking' && block.signature !== `${body.model}:${block.thinking}`) {
        return 'Invalid `signature` in `thinking` block';
      }
      if (block.type !== 'tool_use') continue;

      if (!/^[\w-]+$/.test(block.id)) return "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'";
      if (used.has(block.id)) return '`tool_use` ids must be unique';
      if (block.input.constructor !== Object) return 'tool_use.input: Input should be a valid dictionary';
      used.add(block.id);
      open.push(block.id);
    }
  }
  if (open.length > 0) return 'each `tool_use` must have one `tool_result`';
}
