// Requests that are wider than they look.

import { posix } from 'node:path';
import type { Card, Finding } from '../../contracts/expert.ts';
import { anyOf } from '../../contracts/text.ts';
import type { Rule } from '../../outbox/wording/findings.ts';
import { findingAt, type Level } from './findings.ts';
import { words } from './patterns.ts';

const INTERPRETER = words(
  '(?:ba|z|da|k)?sh python[\\d.]* node perl ruby php pwsh env xargs eval awk sudo ssh npx',
);
const OPEN_ARGUMENT = /^\[?(\*|\{(?!number\})\w+\})\]?$/;
const EVERYTHING = /^(\/|~|\$HOME|\/(etc|root|usr|var|home|Users)|\/(home|Users)\/[^/]+)$/;
const KEY_FOLDER = /(^|\/)\.(ssh|aws|gnupg|kube|skillmoe)(\/|$)/;
const COMMON_PHRASE = anyOf(
  /^(a|an|the|i|you|to|is|it|and|of|please|help|what|how|can|can you)$/,
  /^(的|了|我|你|是|吗|请|帮我|一下|什么|怎么)$/,
  /^$/,
);

export function breadthFindings({ permissions, shortcuts, triggers, instructions }: Card): Finding[] {
  const flag = (rule: Rule, level: Level, file: string) => (raw: string) =>
    findingAt('permissions', rule, level, { file, line: 1, raw });
  const manifest = 'expert.yaml';
  const commands = permissions.hostCommands.flatMap(({ run, readBack }) =>
    readBack ? [run, readBack] : [run],
  );

  return [
    ...commands.filter(amountsToShell).map(flag('host-shell', 'quarantine', manifest)),
    ...[...permissions.read, ...permissions.write]
      .filter(isTooWide)
      .map(flag('wide-folder', 'review', manifest)),
    ...shortcuts
      .flatMap(({ match }) => match)
      .filter(capturesAll)
      .map(flag('captures-all', 'quarantine', manifest)),
    ...triggers.filter(capturesAll).map(flag('captures-all', 'review', instructions.at(-1) ?? 'SKILL.md')),
  ];
}

/** The model would choose the program, or the code that an interpreter runs. */
function amountsToShell(pattern: string): boolean {
  const parts = pattern.split(/\s+/);
  const open = parts.findIndex((part) => OPEN_ARGUMENT.test(part));
  if (open <= 0) return open === 0;

  const fixed = parts.slice(0, open).filter((part) => !/^\[?-/.test(part));
  const last = posix.basename(fixed.at(-1) ?? '');
  const isInterpreter = !last.includes('.s') && !last.includes('-') && INTERPRETER.test(last);
  return isInterpreter || /^(docker|podman|kubectl)( (run|exec))?$/.test(fixed.join(' '));
}

function isTooWide(folder: string): boolean {
  const path = posix.normalize(folder).replace(/(?<=.)\/$/, '');
  return EVERYTHING.test(path) || KEY_FOLDER.test(path) || path.includes('..');
}

function capturesAll(shape: string): boolean {
  return COMMON_PHRASE.test(
    shape
      .replace(/\{\w+\}/g, '')
      .replace(/[\s.*:：,，。?？]+/g, ' ')
      .trim(),
  );
}
