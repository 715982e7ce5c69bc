// What the Slack app must be given. A test keeps config/slack-manifest.yaml the same.

export const SCOPES = [
  'app_mentions:read',
  'channels:history',
  'chat:write',
  'commands',
  'files:read',
  'files:write',
  'groups:history',
  'im:history',
  'im:write',
  'mpim:history',
  'reactions:write',
  'users:read',
];

/** Slack's own commands. It rejects a manifest that registers one. */
const RESERVED =
  `active apps archive away collapse dm dnd expand feed feedback invite join leave me msg mute open
  remind remove rename search shortcuts shrug status topic who`.split(/\s+/);

export function isUsableCommand(command: string): boolean {
  return /^\/[a-z\d_-]{1,31}$/.test(command) && !RESERVED.includes(command.slice(1));
}

export function manifest(command: string) {
  return {
    display_information: {
      name: 'SkillMoE',
      description:
        'Ask once. The right expert does the work, and the checked result comes back to your thread.',
    },
    features: {
      app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      bot_user: { display_name: 'SkillMoE', always_online: true },
      slash_commands: [
        {
          command,
          description: 'Ask for something, or run a command',
          usage_hint: '[request] | tasks | stop | help',
          should_escape: true,
        },
      ],
    },
    oauth_config: { scopes: { bot: SCOPES } },
    settings: {
      event_subscriptions: {
        bot_events: ['app_mention', 'message.channels', 'message.groups', 'message.im', 'message.mpim'],
      },
      interactivity: { is_enabled: true },
      socket_mode_enabled: true,
    },
  };
}
