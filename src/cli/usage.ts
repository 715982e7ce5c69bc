// `skillmoe usage`: what the models have cost, and how each tier has done.

import { OPERATOR } from '../contracts/task.ts';
import { describeUsage } from '../models/describe.ts';
import { usageReport } from '../models/usage.ts';
import { WORDS } from '../outbox/wording.ts';
import { describeTrust } from '../tasks/tiers/describe.ts';
import { acceptSuggestion, trustReport } from '../tasks/tiers/trust.ts';
import { printJson, printMessage } from './output.ts';
import { withCore } from './setting.ts';

interface Options {
  days: number;
  tiers?: boolean;
  accept?: string;
  json?: boolean;
}

export function usage({ days, tiers, accept: expert, json }: Options) {
  const print = (data: object, text: string) => (json ? printJson(data) : printMessage({ text }));

  return withCore(async ({ store }, { config, language }) => {
    const w = WORDS[language];

    if (expert) {
      const limit = await store.transaction((tx) => acceptSuggestion(tx, expert, days, OPERATOR.author));
      return print({ expert, limit }, w.tiers.accepted(expert, limit));
    }
    if (tiers) {
      const experts = await trustReport(store.db, days);
      return print(
        { days, experts },
        describeTrust(experts, days, `skillmoe usage --days ${days} --accept`, w),
      );
    }

    const report = await usageReport(store.db, days, config.timezone);
    return print({ days, ...report }, describeUsage(report, days, w));
  });
}
