// A loopback model on aimock, scripted by role: the main agent, an expert, or the reviewer.

import { LLMock } from '@copilotkit/aimock';
import { onTestFinished } from 'vitest';

export const API_KEY = 'sk-dummy-model-key';

const ROLES = {
  agent: 'You are SkillMoE',
  reviewer: 'You review',
  writer: 'You write the card',
  keeper: 'You keep short notes',
  summariser: 'You summarise the earlier',
  dispatcher: 'You pass a person',
  compiler: 'You compile',
  observer: 'You look back',
  generaliser: 'You turn one team',
};

export const calls = (name, input = {}) => ({ toolCalls: [{ name, arguments: JSON.stringify(input) }] });
export const says = (content) => ({ content });

export const textOf = ({ content }) =>
  typeof content === 'string' ? content : JSON.stringify(content ?? '');

/** Judges every criterion the same way. */
export function judges(judgement, reason = '') {
  return ({ last }) =>
    says(
      JSON.stringify({
        criteria: JSON.parse(last).criteria.map(({ number }) => ({ number, judgement, reason })),
      }),
    );
}

/** Gives these replies, one for each call. */
export function inTurn(...replies) {
  return (request) => {
    const reply = replies.shift() ?? says('The script has run out.');
    return typeof reply === 'function' ? reply(request) : reply;
  };
}

/** Each script gets `{ system, messages, last, tools, all }` and returns a reply, or a promise of one. */
export async function startModel({ provider = 'openai-compatible', ...scripts } = {}) {
  const mock = new LLMock({ port: 0, host: '127.0.0.1', chunkSize: 500 });
  const model = {
    mock,
    agent: () => says('Hello.'),
    expert: () => says('Done.'),
    reviewer: judges('met'),
    keeper: () => says('{"edits": []}'),
    summariser: () => says('They talked.'),
    ...scripts,
  };
  model.requests = Object.fromEntries(['expert', ...Object.keys(ROLES)].map((role) => [role, []]));

  mock.on({ predicate: () => true }, ({ messages, tools = [] }) => {
    const system = textOf(messages[0]);
    const role = Object.keys(ROLES).find((name) => system.startsWith(ROLES[name])) ?? 'expert';
    const request = {
      system,
      messages,
      last: textOf(messages.at(-1)),
      tools: tools.map((tool) => tool.function.name),
      /** All that is sent, in JSON, which is a little more than a provider counts. */
      whole: JSON.stringify({ messages, tools }),
      all: JSON.stringify(messages),
    };

    model.requests[role].push(request);
    return model[role]?.(request) ?? says('{}');
  });

  await mock.start();
  onTestFinished(() => void mock.stop());

  model.entry = { provider, baseUrl: `${mock.url}/v1`, apiKey: API_KEY, model: 'test-model' };
  model.config = { models: { economy: [model.entry] } };
  return model;
}
