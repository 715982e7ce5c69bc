// The gateway's words suggest chat commands. In a shell, they are to suggest what can be typed there.

const COMMANDS: Record<string, string> = {
  tasks: 'task list',
  status: 'task status',
  result: 'task result',
  stop: 'task cancel',
  undo: 'task undo',
  more: 'task approve',
  experts: 'expert',
  route: 'route',
  team: 'team',
};

/** These have no command of their own, and are sent through the terminal's chat. */
const CHAT_ONLY = ['help', 'health', 'retry', 'repos', 'standing', 'schedules', 'undelivered', 'users'];

export function forShell(text: string): string {
  return text.replace(/`\/([a-z]+)( [^`\n]*)?`/g, (whole, name: string, rest = '') => {
    if (name === 'team' && !rest) return '`skillmoe team list`';
    if (name === 'experts' && /^ (NAME|名称)$/.test(rest)) return `\`skillmoe expert show${rest}\``;
    if (Object.hasOwn(COMMANDS, name)) return `\`skillmoe ${COMMANDS[name]}${rest}\``;
    return CHAT_ONLY.includes(name) ? `\`skillmoe chat /${name}${rest}\`` : whole;
  });
}
