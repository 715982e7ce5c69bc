// How each known agent is started, and told its model. A new agent is one more entry here.

import type { McpServerStdio } from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { PresetName } from '../../contracts/agents.ts';
import type { Effort } from '../../contracts/tier.ts';

/** What is settled for one start of an agent. */
export interface Terms {
  /** Where it reaches its model, and with which key. Both are absent where it goes by its login. */
  baseUrl?: string;
  apiKey?: string;
  model?: string;
  effort: Effort;
  /** It may run commands with its own shell tool. Many agents do not ask, so otherwise the tool is switched off. */
  ownShell: boolean;
  /** It runs in the gateway's sandbox. */
  confined: boolean;
  /** The gateway's tools, for an agent that does not take them from the protocol. */
  toolServer: McpServerStdio;
}

export interface Setup {
  /** A variable with no value is left out. */
  env?: Record<string, string | undefined>;
  /** By their path in its home. Anything but text is written as JSON. */
  files?: Record<string, unknown>;
}

export interface Preset {
  title: string;
  command: [string, ...string[]];
  /** Other programs that it starts. */
  companions?: string[];
  /** The npm packages that install it. */
  packages?: string;
  /** Its maker's API. With `any`, it has none, and a key needs `baseUrl` and `model` beside it. */
  api?: string;
  /** What it reaches when it goes by a login. */
  hosts?: string[];
  /** The folder of its home that a login is copied to. */
  loginFolder?: string;
  /** The session mode in which it asks before it acts. */
  mode?: string;
  /** It runs commands without asking, and that cannot be switched off. */
  neverAsks?: boolean;
  /** Fits the `_meta` of an update which means that its next words are an error, and no answer. */
  failureSign?: z.ZodType;
  /** Fits a piece of its message that is its adapter's notice, and no answer. */
  notice?: RegExp;
  setUp?(terms: Terms): Setup;
}

/** Work in a worktree would be missing from the diff, and an agent that has ended its turn is never woken. */
const CLAUDE_DENIED = ['WebSearch', 'EnterWorktree', 'ExitWorktree', 'CronCreate', 'ScheduleWakeup'];

export const PRESETS: Record<PresetName, Preset> = {
  codex: {
    title: 'Codex',
    command: ['codex-acp'],
    packages: '@agentclientprotocol/codex-acp',
    api: 'https://api.openai.com/v1',
    hosts: ['chatgpt.com', 'auth.openai.com', 'api.openai.com'],
    loginFolder: '.codex',
    failureSign: z.object({
      codex: z.object({ threadStatus: z.object({ type: z.literal('systemError') }) }),
    }),
    setUp: ({ baseUrl, apiKey, model, effort, ownShell, confined }) => ({
      env: {
        NO_BROWSER: '1',
        // Its own sandbox would only hide the granted hosts from its commands.
        INITIAL_AGENT_MODE: confined ? 'agent-full-access' : 'workspace-write',
        MODEL_KEY: apiKey,
      },
      files: {
        '.codex/config.toml': toml({
          model,
          model_reasoning_effort: effort === 'minimal' ? 'low' : effort,
          web_search: 'disabled',
          'features.shell_tool': ownShell,
          ...(baseUrl && {
            model_provider: 'gateway',
            'model_providers.gateway.name': 'gateway',
            'model_providers.gateway.base_url': baseUrl,
            'model_providers.gateway.env_key': 'MODEL_KEY',
            'model_providers.gateway.wire_api': 'responses',
          }),
        }),
      },
    }),
  },

  claude: {
    title: 'Claude Code',
    command: ['claude-agent-acp'],
    packages: '@agentclientprotocol/claude-agent-acp',
    api: 'https://api.anthropic.com',
    hosts: ['api.anthropic.com', 'console.anthropic.com', 'platform.claude.com'],
    loginFolder: '.claude',
    mode: 'default',
    setUp: ({ baseUrl, apiKey, model, ownShell }) => ({
      env: {
        ANTHROPIC_BASE_URL: baseUrl,
        ANTHROPIC_API_KEY: apiKey,
        ANTHROPIC_MODEL: model,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      },
      files: {
        '.claude/settings.json': { permissions: { deny: [...CLAUDE_DENIED, ...(ownShell ? [] : ['Bash'])] } },
      },
    }),
  },

  opencode: {
    title: 'OpenCode',
    command: ['opencode', 'acp'],
    packages: 'opencode-ai',
    api: 'any',
    loginFolder: '.local/share/opencode',
    setUp: ({ baseUrl, apiKey, model = '', ownShell }) => ({
      env: {
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: baseUrl && '1',
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          model: baseUrl ? `gateway/${model}` : model || undefined,
          permission: { edit: 'ask', webfetch: 'ask', bash: ownShell ? 'ask' : 'deny' },
          provider: baseUrl && {
            gateway: {
              npm: '@ai-sdk/openai-compatible',
              options: { baseURL: baseUrl, apiKey },
              models: { [model]: {} },
            },
          },
        }),
      },
    }),
  },

  pi: {
    title: 'Pi',
    command: ['pi-acp'],
    companions: ['pi'],
    packages: 'pi-acp @earendil-works/pi-coding-agent',
    api: 'any',
    loginFolder: '.pi/agent',
    notice:
      /^(Retrying( \(attempt |\.\.\.$)|Retry finished, |Context nearing limit, |Automatic compaction finished;)/,
    neverAsks: true,
    setUp: ({ baseUrl, apiKey, model, toolServer: { name, command, args } }) => ({
      env: { PI_OFFLINE: '1' },
      files: {
        '.pi/agent/mcp.json': { mcpServers: { [name]: { command, args, exposure: 'direct' } } },
        '.pi/agent/settings.json': { defaultProvider: baseUrl && 'gateway', defaultModel: model },
        '.pi/agent/models.json': {
          providers: {
            gateway: baseUrl && { baseUrl, apiKey, api: 'openai-completions', models: [{ id: model }] },
          },
        },
      },
    }),
  },

  qoder: {
    title: 'Qoder',
    command: ['qodercli', '--acp'],
    packages: '@qoder-ai/qodercli',
    hosts: ['*.qoder.com', '*.qoder.sh'],
    loginFolder: '.qoder',
    setUp: ({ apiKey }) => ({ env: { QODER_PERSONAL_ACCESS_TOKEN: apiKey } }),
  },

  deepseek: {
    title: 'DeepSeek Harness',
    command: ['dsh', '--profile', 'acp'],
    packages: '@deepseek-ai/dsh',
    api: 'https://api.deepseek.com/anthropic',
    hosts: ['api.deepseek.com'],
    loginFolder: '.dsh',
    // It gives every call the kind "other", so a command cannot be told from the rest.
    neverAsks: true,
    setUp: ({ baseUrl, apiKey }) => ({ env: { DEEPSEEK_BASE_URL: baseUrl, DEEPSEEK_API_KEY: apiKey } }),
  },

  gemini: {
    title: 'Gemini CLI',
    command: ['gemini', '--acp'],
    packages: '@google/gemini-cli',
    api: 'https://generativelanguage.googleapis.com',
    hosts: ['cloudcode-pa.googleapis.com', 'oauth2.googleapis.com', 'www.googleapis.com'],
    loginFolder: '.gemini',
    mode: 'default',
    setUp: ({ baseUrl, apiKey, model, ownShell }) => ({
      env: {
        GOOGLE_GEMINI_BASE_URL: baseUrl,
        GEMINI_API_KEY: apiKey,
        GEMINI_MODEL: model,
        // It starts no MCP server in a folder that it does not trust.
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
      files: {
        '.gemini/settings.json': {
          security: { auth: { selectedType: apiKey ? 'gemini-api-key' : 'oauth-personal' } },
          privacy: { usageStatisticsEnabled: false },
          tools: { exclude: ['google_web_search', 'web_fetch', ...(ownShell ? [] : ['run_shell_command'])] },
        },
      },
    }),
  },

  qwen: {
    title: 'Qwen Code',
    command: ['qwen', '--acp'],
    packages: '@qwen-code/qwen-code',
    api: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    hosts: ['chat.qwen.ai', 'portal.qwen.ai'],
    loginFolder: '.qwen',
    mode: 'default',
    setUp: ({ baseUrl, apiKey, model, ownShell }) => ({
      env: {
        OPENAI_BASE_URL: baseUrl,
        OPENAI_API_KEY: apiKey,
        OPENAI_MODEL: model,
        QWEN_CODE_NO_RELAUNCH: 'true',
      },
      files: {
        '.qwen/settings.json': {
          security: { auth: { selectedType: apiKey ? 'openai' : 'qwen-oauth' } },
          privacy: { usageStatisticsEnabled: false },
          tools: { exclude: ['ask_user_question', 'web_search', ...(ownShell ? [] : ['run_shell_command'])] },
        },
      },
    }),
  },
};

/** A JSON string or boolean is also one in TOML. */
function toml(settings: Record<string, string | boolean | undefined>): string {
  return Object.entries(settings)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key} = ${JSON.stringify(value)}\n`))
    .join('');
}
