// Asks, for a pack that declares nothing, for what it is seen to use. Never for folders or host commands.

import { type Card, RISKS, type Risk } from '../../contracts/expert.ts';
import type { Conduct } from './conduct.ts';

export function withNeeds(card: Card, { acts, hosts, secrets }: Conduct, tools: string[]): Card {
  const asked = card.permissions;
  const shell = asked.shell || acts.has('shell');

  // With nothing to run it, code in a guide is only an illustration.
  const used = (places: Conduct['hosts']) =>
    [...places].filter(([, { setting }]) => shell || setting === 'prose').map(([name]) => name);

  const searches = acts.has('search') && tools.includes('web_search');
  const anyHost = acts.has('browse') || (acts.has('search') && !searches) || asked.network.includes('*');

  const permissions = {
    ...asked,
    shell,
    tools: merged(asked.tools, searches ? ['web_search'] : []),
    network: merged(asked.network, anyHost ? ['*'] : used(hosts)),
    secrets: merged(asked.secrets, [...card.needs.secrets, ...used(secrets)]),
  };

  const isGrave = acts.has('money') || acts.has('production');
  const withSecrets: Risk = isGrave ? 'high' : 'medium';
  const least = permissions.secrets.length > 0 ? withSecrets : 'low';
  return { ...card, permissions, risk: RISKS.indexOf(least) > RISKS.indexOf(card.risk) ? least : card.risk };
}

function merged(first: string[], second: string[]): string[] {
  return [...new Set([...first, ...second])];
}
