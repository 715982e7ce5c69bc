// Turns the tools, keys and programs that a pack declares into this gateway's permissions and needs.

import { type Card, type Needs, NO_PERMISSIONS } from '../../contracts/expert.ts';
import { anyOf } from '../../contracts/text.ts';
import type { Contents, Sheet } from './contents.ts';
import type { Draft } from './draft.ts';
import { at, type Fields, fieldsOf, itemsOf, namesOf, textOf, textsOf, unique, wordsOf } from './loose.ts';
import { flagPrivilege, flagPrivileges } from './privileges.ts';
import { secretsIn, serversIn } from './servers.ts';
import { openClawOf } from './skill.ts';

type Power = 'shell' | 'network' | 'search';

const POWERS: [Power, RegExp][] = [
  [
    'shell',
    anyOf(/^(bash|shell|powershell|terminal|exec|process)(_tool)?$/, /^(code_execution|execute_\w+)$/),
  ],
  ['network', /^(web_?fetch|web_extract|fetch|web|browser\w*)$/i],
  ['search', /^(web_?search|web|search)$/i],
];
const ALL_TOOLS = /^(\*|all|hermes-[\w-]+)$/i;
const TOOL_KEYS = [
  'tools',
  'allowed-tools',
  'allowed_tools',
  'allowedTools',
  'toolsets',
  'metadata.hermes.requires_tools',
  'metadata.hermes.requires_toolsets',
];
const SYSTEMS = new Map([
  ['macos', 'darwin'],
  ['darwin', 'darwin'],
  ['linux', 'linux'],
  ['windows', 'win32'],
  ['win32', 'win32'],
]);

/** A child skill adds requests but no needs: the rest of the pack works without it. */
export function requestsOf(
  contents: Contents,
  draft: Draft,
  skills: Sheet[],
): Pick<Card, 'permissions' | 'needs' | 'servers'> {
  const { head, agents = [], settings = [] } = draft;
  const prompts = draft.instructions.map((path) => contents.optionalSheet(path));
  const all = [head, ...settings, ...prompts, ...agents, ...skills];
  const sheets = all.filter(({ path }, index) => all.findIndex((sheet) => sheet.path === path) === index);

  for (const sheet of sheets) flagPrivileges(contents, sheet);

  const isAgent = ({ path }: Sheet) => agents.some((agent) => agent.path === path);
  const powers = sheets.flatMap((sheet) => powersOf(contents, sheet, isAgent(sheet)));
  const servers = Object.fromEntries(sheets.flatMap((sheet) => Object.entries(serversIn(contents, sheet))));
  const borrowed = sheets.flatMap(({ fields }) => borrowedServers(fields));
  const variables = sheets.flatMap(({ fields }) => variablesOf(fields)).map(({ name }) => name);

  const permissions = {
    ...NO_PERMISSIONS,
    shell: powers.includes('shell'),
    network: powers.includes('network') ? ['*'] : [],
    tools: powers.includes('search') ? ['web_search'] : [],
    mcp: unique([...Object.keys(servers), ...borrowed]),
    secrets: unique([...variables, ...Object.values(servers).flatMap(secretsIn)]),
  };
  return { permissions, servers, needs: needsOf(head.fields) };
}

function powersOf(contents: Contents, { path, fields, lines }: Sheet, isAgent: boolean): Power[] {
  const tools = toolsOf(fields);
  const wantsAll = (isAgent && fields.tools === undefined) || tools.some((tool) => ALL_TOOLS.test(tool));
  if (wantsAll) flagPrivilege(contents, 'all-tools', { file: path, line: lines.get('tools') ?? 1 });

  const named = programsOf(fields).length > 0 ? [...tools, 'shell'] : tools;
  const refused = wordsOf(fields.disallowedTools);

  return POWERS.filter(([, names]) => wantsAll || named.some((tool) => names.test(tool)))
    .filter(([, names]) => !refused.some((tool) => names.test(tool)))
    .map(([power]) => power);
}

/** `Bash(git add:*) Read` names two tools. */
function toolsOf(fields: Fields): string[] {
  return TOOL_KEYS.map((key) => at(fields, key))
    .flatMap((value) => [...textsOf(value), ...switchedOn(value)])
    .flatMap((tools) => tools.replace(/\([^()]*\)/g, ' ').split(/[\s,，[\]"']+/));
}

function switchedOn(tools: unknown): string[] {
  return Object.entries(fieldsOf(tools)).flatMap(([name, on]) => (textOf(on) === 'true' ? [name] : []));
}

/** Servers that the pack names and does not define. The editor's own exists only in the editor. */
function borrowedServers(fields: Fields): string[] {
  const names = toolsOf(fields).flatMap((tool) =>
    tool.startsWith('mcp__') ? (tool.split('__')[1] ?? []) : [],
  );
  return [...names, ...textsOf(fields.mcpServers)].filter((name) => /^[\w-]+$/.test(name) && name !== 'ide');
}

function requirement(fields: Fields, key: string): unknown {
  return at(openClawOf(fields).requires ?? at(fields, 'metadata.requires') ?? fields.requires, key);
}

function programsOf(fields: Fields): string[][] {
  const each = namesOf(requirement(fields, 'bins')).map((program) => [program]);
  return [...each, namesOf(requirement(fields, 'anyBins'))].filter((choices) => choices.length > 0);
}

function variablesOf(fields: Fields): { name: string; required: boolean }[] {
  const { envVars, primaryEnv } = openClawOf(fields);
  const lists = [
    requirement(fields, 'env'),
    envVars,
    fields.env_requires,
    fields.required_environment_variables,
  ];

  const isRequired = (entry: unknown) =>
    at(entry, 'required') !== false && at(entry, 'required') !== 'false' && !textOf(at(entry, 'default'));

  return lists
    .flatMap(itemsOf)
    .flatMap((entry) => namesOf(entry).map((name) => ({ name, required: isRequired(entry) })))
    .concat(textsOf(primaryEnv).map((name) => ({ name, required: false })))
    .filter(({ name }) => /^[A-Za-z_]\w*$/.test(name));
}

/** A profile lists the keys of its own model and chat bot, which here are the gateway's business. */
const HOST_KEY = /^(OPENAI|OPENROUTER|ANTHROPIC|DEEPSEEK|NOUS|HERMES|TELEGRAM|DISCORD)_/;

function needsOf(fields: Fields): Needs {
  const systems = wordsOf(openClawOf(fields).os ?? fields.platforms);

  return {
    programs: programsOf(fields),
    secrets: unique(
      variablesOf(fields).flatMap(({ name, required }) => (required && !HOST_KEY.test(name) ? [name] : [])),
    ),
    systems: unique(systems.flatMap((system) => SYSTEMS.get(system.toLowerCase()) ?? [])),
  };
}
