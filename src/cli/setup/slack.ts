import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { slack } from '../../contracts/config.ts';
import { checkPlatform } from '../doctor/platforms.ts';
import type { Draft } from './draft.ts';
import { putSlack } from './edits.ts';
import { tryLive } from './live.ts';
import { type Guide, runStep } from './step.ts';

const NEW_APP = 'https://api.slack.com/apps?new_app=1&manifest_json=';

export async function setUpSlack(guide: Guide): Promise<void> {
  if (await runStep(guide, (draft) => enter(guide, draft), checkPlatform('slack')))
    await tryLive(guide, 'slack');
}

async function enter({ ask, flags, home, w }: Guide, draft: Draft): Promise<boolean> {
  const { isUsableCommand, manifest } = await import('../../../adapters/slack/manifest.ts');

  const usable = slack.shape.command.refine(isUsableCommand, {
    error: ({ input }) => w.doctor.symptoms.slackCommand(String(input), 'slack'),
  });
  const usual = flags.slackCommand ?? draft.config.slack?.command ?? usable.parse(undefined);
  const command = await ask.text(w.setup.slack.command, usable, usual);

  const file = join(home.root, 'slack-manifest.yaml');
  writeFileSync(file, stringify(manifest(command)));
  ask.instruct(w.setup.slack.create(NEW_APP + encodeURIComponent(JSON.stringify(manifest(command))), file));

  putSlack(draft, {
    botToken: await ask.secret('Bot token (xoxb-…)'),
    appToken: await ask.secret('App-level token (xapp-…)'),
    command,
    apiUrl: flags.slackApiUrl,
  });
  return true;
}
