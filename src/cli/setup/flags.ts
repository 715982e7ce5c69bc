// Set-up for scripts. Every step that was given is tested, and either all are saved or none is.

import type { Home } from '../../config/home.ts';
import { redactor } from '../../config/secrets.ts';
import { chosenModel } from '../../config/variables.ts';
import { feishu, subjects } from '../../contracts/config.ts';
import { url } from '../../contracts/fields.ts';
import type { Words } from '../../outbox/wording.ts';
import { fail, ok, passed, type Result, warn } from '../doctor/check.ts';
import { isServed } from '../doctor/gateway.ts';
import { checkFirstModel } from '../doctor/models.ts';
import { checkPlatform } from '../doctor/platforms.ts';
import { type Row, report } from '../doctor/report.ts';
import { Draft } from './draft.ts';
import { putAdmin, putFeishu, putModel, putSlack } from './edits.ts';
import { install, serviceFor } from './service.ts';

export interface Flags {
  model?: string;
  apiKey?: string;
  baseUrl?: string;
  feishuAppId?: string;
  feishuAppSecret?: string;
  feishuDomain?: string;
  feishuAccounts?: string;
  slackBotToken?: string;
  slackAppToken?: string;
  slackCommand?: string;
  slackApiUrl?: string;
  admin?: string[];
  service?: boolean;
  check: boolean;
  json?: boolean;
}

const CHECKS = { model: checkFirstModel, feishu: checkPlatform('feishu'), slack: checkPlatform('slack') };
type Step = keyof typeof CHECKS;

/** The other flags either go with these, or are addresses, which the guided flow takes too. */
export function hasAnswers({ model, feishuAppId, slackBotToken, admin, service }: Flags): boolean {
  return Boolean(model || feishuAppId || slackBotToken || admin || service);
}

/** The flags that are empty, or missing beside their partner. */
export function lackingIn(flags: Flags): string[] {
  const together: Record<string, string | undefined>[] = [
    { '--feishu-app-id': flags.feishuAppId, '--feishu-app-secret': flags.feishuAppSecret },
    { '--slack-bot-token': flags.slackBotToken, '--slack-app-token': flags.slackAppToken },
    { '--model': flags.model, ...(flags.apiKey !== undefined && { '--api-key': flags.apiKey }) },
  ];

  return together
    .filter((group) => Object.values(group).some((value) => value !== undefined))
    .flatMap((group) => Object.keys(group).filter((flag) => !group[flag]));
}

/** Checked here, since a mistake that is found in the draft would be laid at config.yaml's door. */
export function mistakesIn(flags: Flags): string[] {
  const given = [
    ['--base-url', flags.baseUrl, url],
    ['--feishu-app-id', flags.feishuAppId, feishu.shape.appId],
    ['--feishu-domain', flags.feishuDomain, feishu.shape.domain],
    ['--slack-api-url', flags.slackApiUrl, url],
    ...(flags.admin ?? []).map((person) => ['--admin', [person], subjects] as const),
  ] as const;

  return given.flatMap(([flag, value, schema]) => {
    const mistake = value && schema.safeParse(value).error?.issues[0];
    return mistake ? [`${flag} ${value}: ${mistake.message}`] : [];
  });
}

export async function applyFlags(flags: Flags, home: Home, w: Words): Promise<void> {
  const draft = new Draft(home, process.env);
  const steps = edit(draft, flags);

  const { config } = draft;
  const redact = redactor(config);
  const named = (check: string, { status, message }: Result): Row => ({
    check,
    status,
    message: redact(message),
  });

  const tests = (flags.check ? steps : []).map(async (step) =>
    (await CHECKS[step]({ config, w })).map((result) => named(step, result)),
  );
  const rows = (await Promise.all(tests)).flat();
  if (!passed(rows)) return report([...rows, named('config', fail(w.setup.unsaved))], w.language, flags);

  draft.save();
  rows.push(named('config', ok(w.setup.saved(home.root))));

  if (flags.service) {
    rows.push(named('service', install(serviceFor(process.platform, home), home, w)));
    if (passed(rows)) rows.push(named('next', ok(w.setup.done)));
  } else {
    rows.push(isServed(home) ? named('gateway', warn(w.setup.restart)) : named('next', ok(w.setup.start)));
  }
  return report(rows, w.language, flags);
}

/** Gives the steps that it made. */
function edit(draft: Draft, flags: Flags): Step[] {
  const {
    feishuAppId: appId,
    feishuAppSecret: appSecret,
    slackBotToken: botToken,
    slackAppToken: appToken,
  } = flags;
  const steps: Step[] = [];

  const model = chosenModel(
    { choice: flags.model, apiKey: flags.apiKey, baseUrl: flags.baseUrl },
    { choice: '--model', apiKey: '--api-key', baseUrl: '--base-url' },
  );
  if (model) {
    putModel(draft, model);
    steps.push('model');
  }
  if (appId && appSecret) {
    putFeishu(draft, { appId, appSecret, domain: flags.feishuDomain });
    steps.push('feishu');
  }
  if (botToken && appToken) {
    putSlack(draft, { botToken, appToken, command: flags.slackCommand, apiUrl: flags.slackApiUrl });
    steps.push('slack');
  }

  for (const person of flags.admin ?? []) putAdmin(draft, person);
  return steps;
}
