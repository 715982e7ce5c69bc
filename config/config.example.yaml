# yaml-language-server: $schema=./config.schema.json
# `skillmoe setup` writes a file like this. Or copy it to ~/.skillmoe/config.yaml, and keep only what you need. docs/configuration.md describes every key.
# A value in the form of a dollar sign and braces is read from the environment, or from ~/.skillmoe/.env.

server: { host: 127.0.0.1, port: 8787 }
timezone: Asia/Shanghai

access:
  policy: pairing # pairing, allowlist or open
  admins: [] # such as "feishu:ou_abc" or "slack:U123"
  allow: [] # people, chats, or a whole workspace or tenant

feishu:
  appId: cli_0000000000000000
  appSecret: ${FEISHU_APP_SECRET}
  domain: feishu # or lark
  mode: websocket # or webhook, with encryptKey and verificationToken

slack:
  botToken: ${SLACK_BOT_TOKEN}
  appToken: ${SLACK_APP_TOKEN}
  mode: socket # or http, with signingSecret
  command: /moe

# Each group is tried in order. One group alone serves for both.
models:
  economy: # the main agent, review, and simple rounds
    - {
        provider: openai-compatible,
        baseUrl: "https://api.deepseek.com",
        apiKey: "${DEEPSEEK_KEY}",
        model: deepseek-flash,
      }
  strong: # hard rounds, and those after a bad one
    - {
        provider: anthropic,
        apiKey: "${ANTHROPIC_KEY}",
        model: claude-sonnet-4-6,
        price: { input: 3, output: 15 },
      }

delegation: auto # or on-request
limits: { concurrentRuns: 4 }

repos:
  blog: { path: ~/blog, experts: [blog, coder] }

experts:
  health-report: { users: ["slack:U123"] }
