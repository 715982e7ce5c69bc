// Claude Code plugins. The main agent gives the instructions; other agents and commands become skills.

import { basename, posix } from 'node:path';
import type { Contents } from './contents.ts';
import type { PackFormat } from './draft.ts';
import { textOf, textsOf } from './loose.ts';
import { flagPrivilege } from './privileges.ts';
import { isSkillEntry } from './skills.ts';
import { mayBeExpert } from './subagent.ts';

export const PLUGIN_MANIFEST = '.claude-plugin/plugin.json';

export const plugin: PackFormat = {
  marks: ({ has }) => has(PLUGIN_MANIFEST),

  read(contents) {
    const head = contents.sheet(contents.present(PLUGIN_MANIFEST)[0] ?? PLUGIN_MANIFEST);
    const { name, agents: moreAgents, commands: moreCommands, mcpServers } = head.fields;

    const agents = markdownUnder(contents, ['agents', ...textsOf(moreAgents)]);
    const commands = markdownUnder(contents, ['commands', ...textsOf(moreCommands)]);
    const skills = contents.paths.filter(isSkillEntry);

    const main =
      agents.find((path) => basename(path, '.md') === textOf(name)) ??
      contents.present('SKILL.md')[0] ??
      [agents, [...agents, ...skills], [...agents, ...skills, ...commands]].find(isSole)?.[0];

    for (const file of contents.present('hooks/hooks.json')) flagPrivilege(contents, 'hooks', { file });

    const serverFiles = contents.present('.mcp.json', ...textsOf(mcpServers).map(posix.normalize));
    return {
      format: 'claude-plugin',
      head,
      instructions: main ? [main] : [],
      extraSkills: [...agents, ...commands],
      agents: agents.map((path) => contents.optionalSheet(path)),
      settings: serverFiles.map((path) => contents.optionalSheet(path)),
    };
  },
};

function isSole(paths: string[]): boolean {
  return paths.length === 1;
}

export function isUnder(path: string, place: string): boolean {
  return `${path}/`.startsWith(posix.join(place, '/'));
}

function markdownUnder(contents: Contents, places: string[]): string[] {
  return contents.paths.filter(
    (path) => mayBeExpert(basename(path)) && places.some((place) => isUnder(path, place)),
  );
}
