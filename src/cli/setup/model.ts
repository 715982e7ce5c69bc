import { KEYLESS, PRESETS } from '../../config/presets.ts';
import type { ModelGroups } from '../../contracts/config.ts';
import { text, url } from '../../contracts/fields.ts';
import { checkFirstModel } from '../doctor/models.ts';
import type { Draft } from './draft.ts';
import { putModel } from './edits.ts';
import { type Guide, runStep } from './step.ts';

export async function setUpModel(guide: Guide, { economy, strong }: ModelGroups): Promise<void> {
  const { ask, w } = guide;
  const present = [...new Set([...economy, ...strong].map(({ model }) => model))].join(', ');
  if (present && !(await ask.confirm(w.setup.model.change(present), false))) return;

  await runStep(guide, (draft) => enter(guide, draft), checkFirstModel);
}

async function enter({ ask, flags, w }: Guide, draft: Draft): Promise<boolean> {
  const say = w.setup.model;
  const choice = await ask.choose(say.which, [
    ...[...PRESETS].map(([name, { model }]): [string, string, string] => [name, name, model]),
    ['other', say.other],
    ['skip', w.setup.skip],
  ]);
  if (choice === 'skip') return false;

  const preset = PRESETS.get(choice);
  const isHosted = preset !== undefined && choice !== KEYLESS;
  const usualUrl = flags.baseUrl ?? preset?.baseUrl;

  putModel(draft, {
    provider: preset?.provider ?? 'openai-compatible',
    baseUrl: isHosted ? usualUrl : await ask.text(say.url, url, usualUrl),
    model: await ask.text(say.name, text, preset?.model),
    apiKey: await ask.secret(isHosted ? say.key : say.optionalKey, !isHosted),
  });
  return true;
}
