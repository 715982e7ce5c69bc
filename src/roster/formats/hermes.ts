// Hermes profiles: as a distribution with a manifest, or as a bare or exported home folder.

import type { Contents, Sheet } from './contents.ts';
import type { Draft, PackFormat } from './draft.ts';
import { at, fieldsOf, isFilled, textOf, textsOf, wordsOf } from './loose.ts';
import { isUnder } from './plugin.ts';
import { flagPrivilege, flagPrivileges } from './privileges.ts';
import { serversIn } from './servers.ts';

/** What `config.yaml` asked for. It stands in for that private file in the hash, the scan and an export. */
const REQUESTS = 'hermes-requests.json';

const ALWAYS_OWNED = ['distribution.yaml', 'expert.yaml', 'SOUL.md', 'mcp.json', 'config.yaml', REQUESTS];

export const hermesDistribution: PackFormat = {
  marks: ({ has }) => has('distribution.yaml'),
  read: (contents) => draftOf(contents, 'distribution.yaml'),
  isHome: true,
};

export const hermesProfile: PackFormat = {
  // A skill may have a `SOUL.md` too, but no configuration beside it.
  marks: ({ has }) =>
    has('SOUL.md') ? has('config.yaml') || !has('SKILL.md') : has('config.yaml') && has('memories'),
  read: (contents) => draftOf(contents, contents.present('profile.yaml', 'SOUL.md')[0] ?? 'SOUL.md'),
  isHome: true,
};

function draftOf(contents: Contents, manifest: string): Draft {
  const head = contents.sheet(contents.present(manifest)[0] ?? manifest);

  const job = contents.paths.find((path) => /^cron\/.*\.(json|ya?ml)$/.test(path));
  if (job) flagPrivilege(contents, 'cron', { file: job });

  const [hook] = contents.paths.filter((path) => path.startsWith('hooks/'));
  if (hook) flagPrivilege(contents, 'hooks', { file: hook });

  keepOwned(contents, head);
  for (const path of contents.present('config.yaml')) replaceConfig(contents, contents.optionalSheet(path));

  return {
    format: 'hermes-profile',
    head,
    instructions: contents.present('SOUL.md', 'IDENTITY.md', 'AGENTS.md', 'SKILL.md'),
    settings: contents.present(REQUESTS, 'mcp.json').map((path) => contents.optionalSheet(path)),
  };
}

function replaceConfig(contents: Contents, config: Sheet): void {
  const { fields, path } = config;
  flagPrivileges(contents, config);

  const disabled = wordsOf(at(fields, 'agent.disabled_toolsets'));
  const toolsets = [fields.toolsets, at(fields, 'toolsets.enabled'), at(fields, 'tool_sets.enabled')]
    .concat(Object.values(fieldsOf(fields.platform_toolsets)))
    .flatMap(wordsOf)
    .filter((name) => !disabled.includes(name));
  const mcpServers = serversIn(contents, config);

  if (isFilled(toolsets) || isFilled(mcpServers)) {
    contents.write(REQUESTS, JSON.stringify({ toolsets, disallowedTools: disabled, mcpServers }, null, 2));
  }

  contents.drop([path]);
  contents.note('private-files', { file: path }, (w) => w.format.private(path));
}

/** The list can only narrow the pack. One with patterns in it might be misread, so it is ignored. */
function keepOwned(contents: Contents, head: Sheet): void {
  const owned = textsOf(head.fields.distribution_owned);
  if (owned.length === 0 || owned.some((place) => /[*?[]|^\.\/?$/.test(textOf(place)))) return;

  const kept = [...owned, ...contents.present(...ALWAYS_OWNED)];
  const others = contents.paths.filter((path) => !kept.some((place) => isUnder(path, place)));
  if (others.length === 0) return;

  contents.drop(others);
  contents.note('not-owned', { file: head.path }, (w) => w.format.notOwned(others.length));
}
