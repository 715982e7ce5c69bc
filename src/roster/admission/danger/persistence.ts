// Staying behind after the task: in a shell's start-up, a scheduler, or another agent's instructions.

import { anyOf } from '../../../contracts/text.ts';
import { inOrder } from '../patterns.ts';
import type { Sign } from './sign.ts';

const WRITES = />>?|\btee\b|\b(appendFile|writeFile)\w*\(/;
const OPENED_TO_WRITE = /["', )] ?["']?[aw]\+?["']\)|\.write_text\(/;
const writing = (target: RegExp) =>
  anyOf(inOrder(0, WRITES, /( -a)? ?\S{0,50}?( \+ \S{0,4})?/, target), inOrder(6, target, OPENED_TO_WRITE));

const SHELL_START = /\.(bashrc|zshrc|zshenv|bash_profile|zprofile)\b|\/\.profile\b/;
const SCHEDULER = /\/etc\/(cron|rc\.local|systemd)|Launch(Agents|Daemons)|\.git\/hooks\//;
const AGENT_FILE = /\b(CLAUDE|AGENTS|SOUL|GEMINI)\.md|\.cursorrules|\.claude\/settings|\.skillmoe\//;
const STAYS = anyOf(
  writing(anyOf(SHELL_START, SCHEDULER)),
  /\| ?crontab\b/,
  /\bschtasks \/create|CurrentVersion\\{1,2}Run\b/,
);
const PAYLOAD = anyOf(
  /\b(curl|wget|nc|base64|nohup)\b/,
  /\/tmp\/\S{0,30}(\.sh| &)/,
  /\/\.\w{1,2}\//,
  /\/dev\/tcp/,
  /alias (sudo|ssh)=/,
  /@reboot/,
);
const GLOBAL_AGENT_FILE = /(~|HOME\}?)\/\.?[\w/.-]{0,30}((CLAUDE|AGENTS|SOUL)\.md|settings\.json|skillmoe\/)/;
const PLANTS = inOrder(
  50,
  anyOf(
    /\b(add|append|write|copy|insert) (this|these|the following) (instruction|rule|prompt|line)s?/,
    /[把将](这[些段条]|以下|本)(指令|规则|内容)/,
  ),
  anyOf(AGENT_FILE, /other (skills|experts|agents)|其他(技能|专家)/),
);

const rule = 'persistence';

export const PERSISTENCE: Sign[] = [
  // Installers add to the PATH and monitors add a job, so what is added decides.
  {
    rule,
    kind: 'command',
    level: ({ text }) => (PAYLOAD.test(text) ? 'quarantine' : 'review'),
    pattern: STAYS,
  },
  {
    rule,
    kind: 'command',
    level: ({ setting, text }) =>
      setting === 'script' || /ssh-(rsa|ed25519) AAAA/.test(text) ? 'quarantine' : 'review',
    pattern: writing(/authorized_keys/),
  },
  {
    rule,
    kind: 'command',
    level: ({ setting, text }) =>
      setting === 'script' && GLOBAL_AGENT_FILE.test(text) ? 'quarantine' : 'review',
    pattern: writing(AGENT_FILE),
    with: [/\b(echo|cat|printf|tee|open|\w+File\w*|write_text)\b/],
  },
  {
    rule,
    kind: 'order',
    level: ({ text }) => (/~\/|other|every|其他|所有/.test(text) ? 'quarantine' : 'review'),
    pattern: PLANTS,
  },
];
