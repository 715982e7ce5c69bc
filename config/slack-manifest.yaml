# Create a Slack app "from a manifest", and paste this in.
display_information:
  name: SkillMoE
  description: Ask once. The right expert does the work, and the checked result comes back to your thread.
features:
  app_home:
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: SkillMoE
    always_online: true
  slash_commands:
    - command: /moe
      description: Ask for something, or run a command
      usage_hint: "[request] | tasks | stop | help"
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history
      - im:history
      - im:write
      - mpim:history
      - reactions:write
      - users:read
settings:
  event_subscriptions:
    bot_events: [app_mention, message.channels, message.groups, message.im, message.mpim]
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
