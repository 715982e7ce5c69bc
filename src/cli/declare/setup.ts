import type { Command } from 'commander';
import { command, wholeNumber } from './parts.ts';

const trimmed = (value: string) => value.trim();

export function declareSetup(program: Command): void {
  command(program, 'setup', 'set up a model, platforms and a service; it asks, unless flags give the answers')
    .option('--model <name>', 'a preset, PRESET/MODEL, or with --base-url any OpenAI-compatible model')
    .option('--api-key <key>', "the model's key")
    .option('--base-url <url>', "the model's address")
    .option('--feishu-app-id <id>', 'cli_…', trimmed)
    .option('--feishu-app-secret <secret>', "the app's secret", trimmed)
    .option('--feishu-domain <domain>', 'feishu, lark or a URL')
    .option('--feishu-accounts <host>', "the host that makes an app by QR code, if not Feishu's own")
    .option('--slack-bot-token <token>', 'xoxb-…', trimmed)
    .option('--slack-app-token <token>', 'xapp-…', trimmed)
    .option('--slack-command <command>', 'the slash command')
    .option('--slack-api-url <url>', "the Web API's base URL")
    .option('--admin <person...>', 'add admins, such as slack:U123')
    .option('--service', 'install and start a systemd or launchd service')
    .option('--no-check', 'save without testing')
    .action(async (flags) => (await import('../setup/setup.ts')).setup(flags));

  command(program, 'doctor', 'check the configuration, the models, the platforms and the experts')
    .option('--live', 'also try a real message and a button click on each platform')
    .option('--wait <seconds>', 'how long to wait for each of those', wholeNumber, 120)
    .action(async (options) => (await import('../doctor/doctor.ts')).doctor(options));
}
