import type { ModelConfig } from '../contracts/config.ts';

const compatible = (baseUrl: string, model: string): ModelConfig => ({
  provider: 'openai-compatible',
  baseUrl,
  model,
});

/** What `SKILLMOE_MODEL=NAME` stands for. `NAME/MODEL` picks another model of the same provider. */
export const PRESETS = new Map<string, ModelConfig>([
  ['deepseek', compatible('https://api.deepseek.com', 'deepseek-flash')],
  ['openai', compatible('https://api.openai.com/v1', 'gpt-5-mini')],
  ['anthropic', { provider: 'anthropic', model: 'claude-sonnet-4-6' }],
  ['qwen', compatible('https://dashscope.aliyuncs.com/compatible-mode/v1', 'qwen-plus')],
  ['kimi', compatible('https://api.moonshot.cn/v1', 'kimi-k2.6')],
  ['glm', compatible('https://open.bigmodel.cn/api/paas/v4', 'glm-4.7')],
  ['openrouter', compatible('https://openrouter.ai/api/v1', 'openrouter/auto')],
  ['ollama', compatible('http://127.0.0.1:11434/v1', 'qwen3')],
]);

/** The one preset that runs on a server of one's own, and needs no key. */
export const KEYLESS = 'ollama';
