// `skillmoe usage`: what the models have cost.

import { describeUsage } from '../models/describe.ts';
import { usageReport } from '../models/usage.ts';
import { WORDS } from '../outbox/wording.ts';
import { printJson, printMessage } from './output.ts';
import { withCore } from './setting.ts';

export function usage({ days, json }: { days: number; json?: boolean }) {
  return withCore(async ({ store }, { config, language }) => {
    const report = await usageReport(store.db, days, config.timezone);

    if (json) printJson({ days, ...report });
    else await printMessage({ text: describeUsage(report, days, WORDS[language]) });
  });
}
