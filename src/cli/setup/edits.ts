// What each step writes, whether its answers came from prompts or from flags.

import { isScalar, YAMLMap } from 'yaml';
import type { ModelConfig } from '../../contracts/config.ts';
import type { Draft, Path } from './draft.ts';

interface FeishuAnswers {
  appId: string;
  appSecret: string;
  domain?: string;
}

interface SlackAnswers {
  botToken: string;
  appToken: string;
  command?: string;
  apiUrl?: string;
}

const ECONOMY = ['models', 'economy'];

/** It goes first, and the others stay behind it. One that is there already keeps its other keys. */
export function putModel(draft: Draft, { provider, baseUrl, model, apiKey }: ModelConfig): void {
  draft.retire('SKILLMOE_MODEL');

  const { items } = draft.list(ECONOMY);
  const at = items.findIndex(
    (_, index) =>
      draft.get([...ECONOMY, index, 'model']) === model &&
      draft.get([...ECONOMY, index, 'baseUrl']) === baseUrl,
  );
  items.unshift(...(at === -1 ? [new YAMLMap()] : items.splice(at, 1)));

  setEach(draft, [...ECONOMY, 0], { provider, baseUrl, model });
  // Not a provider's own name for its key, which may be in the environment for some other program.
  if (apiKey) draft.setSecret([...ECONOMY, 0, 'apiKey'], 'MODEL_API_KEY', apiKey);
}

export function putFeishu(draft: Draft, { appId, appSecret, domain }: FeishuAnswers): void {
  setEach(draft, ['feishu'], { appId, domain });
  draft.setSecret(['feishu', 'appSecret'], 'FEISHU_APP_SECRET', appSecret);
}

export function putSlack(draft: Draft, { botToken, appToken, command, apiUrl }: SlackAnswers): void {
  draft.setSecret(['slack', 'botToken'], 'SLACK_BOT_TOKEN', botToken);
  draft.setSecret(['slack', 'appToken'], 'SLACK_APP_TOKEN', appToken);
  setEach(draft, ['slack'], { command, apiUrl });
}

export function putAdmin(draft: Draft, person: string): void {
  const admins = draft.list(['access', 'admins']);
  if (!admins.items.some((item) => (isScalar(item) ? item.value : item) === person)) admins.add(person);
}

function setEach(draft: Draft, path: Path, values: Record<string, string | undefined>): void {
  for (const [key, value] of Object.entries(values)) if (value) draft.set([...path, key], value);
}
